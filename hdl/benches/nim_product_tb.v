// Checks an N-bit nim product against the mathematics, with nothing taken from the generator:
//     iverilog -P nim_product_tb.N=8 -D PRODUCT=nim_product_8 nim_product_tb.v nim_product_8.v
// Up to 8 bits every pair is held to the definition: a*b is the least number that is no
// a'*b + a*b' + a'*b' with a' < a and b' < b, where + is XOR. Wider ones are sampled for the laws.
`ifndef PRODUCT
`define PRODUCT nim_product
`endif

module nim_product_tb;
    parameter N = 8, SAMPLES = 100;
    localparam SIZE = N <= 8 ? 1 << N : 1, SPELLED_OUT = 16;

    reg  [N-1:0] a, b;
    wire [N-1:0] y;
    `PRODUCT dut (.a(a), .b(b), .y(y));

    task multiply(input [N-1:0] left, right, output [N-1:0] result);
        begin
            {a, b} = {left, right};
            #1 result = y;
        end
    endtask

    task fail(input [8*24-1:0] law, input [N-1:0] left, right);
        begin
            $display("FAIL: %0s, at %0d and %0d", law, left, right);
            $fatal;
        end
    endtask

    reg [N-1:0] product [0:SIZE*SIZE-1];
    integer i, j;

    task check_definition(input integer p, q);
        reg [SIZE-1:0] options;
        integer u, v;
        begin
            options = 0;
            for (u = 0; u < p; u = u + 1)
                for (v = 0; v < q; v = v + 1)
                    options[product[u*SIZE+q] ^ product[p*SIZE+v] ^ product[u*SIZE+v]] = 1;
            for (u = 0; u < SIZE && options[u]; u = u + 1);
            if (u !== product[p*SIZE+q]) fail("the definition", p, q);
        end
    endtask

    // Spelling out every option of every 8-bit pair takes 10^9 steps, so the sets are built whole.
    // In a table that is commutative and distributive, an option is a*b + (a + a')*(b + b'). As a'
    // runs below a, a + a' runs over below[a], the numbers whose top bit is a bit of a. So a*b is
    // the least non-option exactly when below[a] * below[b] lacks 0 and holds all of below[a*b].
    reg [SIZE-1:0] below [0:SIZE-1];
    reg [SIZE-1:0] reached [0:SIZE*SIZE-1]; // below[a] * below[b]
    integer top [0:SIZE-1];
    reg [N-1:0] entry;

    task check_by_sets;
        begin
            {top[0], below[0]} = 0;
            for (i = 1; i < SIZE; i = i + 1) begin
                top[i] = i == 1 ? 1 : 2 * top[i/2];
                below[i] = below[i-top[i]] | ~({SIZE{1'b1}} << top[i]) << top[i];
            end
            for (i = 0; i < SIZE * SIZE; i = i + 1) reached[i] = 0;
            for (i = 0; i < SIZE; i = i + 1)
                for (j = 0; j < SIZE; j = j + 1) begin
                    entry = product[i*SIZE+j];
                    if (entry !== product[j*SIZE+i]) fail("commutativity", i, j);
                    if (entry !== (product[top[i]*SIZE+j] ^ product[(i-top[i])*SIZE+j]))
                        fail("distributivity", i, j);
                    if (i > 0 && j > 0) reached[top[i]*SIZE+top[j]][entry] = 1;
                end
            for (i = 1; i < SIZE; i = i + 1)
                for (j = 1; j < SIZE; j = j + 1) begin
                    if (i != top[i])
                        reached[i*SIZE+j] = reached[top[i]*SIZE+j] | reached[(i-top[i])*SIZE+j];
                    else
                        reached[i*SIZE+j] = reached[i*SIZE+top[j]] | reached[i*SIZE+j-top[j]];
                    if (reached[i*SIZE+j][0] || (below[product[i*SIZE+j]] & ~reached[i*SIZE+j]))
                        fail("the definition", i, j);
                end
        end
    endtask

    integer seed = 1;
    reg [N-1:0] p, q, r, pq, qr, pr, left, right;

    task draw(output [N-1:0] number);
        repeat ((N + 31) / 32) number = {number, $random(seed)};
    endtask

    // With the field laws, the two rules for F = 2^(2^u) leave only one product.
    task check_laws;
        begin
            draw(p);
            draw(q);
            draw(r);
            multiply(p, q, pq);
            multiply(p, r, pr);
            multiply(q, r, qr);
            multiply(q, p, left);
            if (^pq === 1'bx || left !== pq) fail("commutativity", p, q);
            multiply(p, q ^ r, left);
            if (left !== (pq ^ pr)) fail("distributivity", p, q);
            multiply(pq, r, left);
            multiply(p, qr, right);
            if (left !== right) fail("associativity", p, q);
            multiply(p, 1, left);
            if (left !== p) fail("the unit", p, 1);
            for (i = 1; i < N; i = 2 * i) begin
                q = 1 << i;
                multiply(q, p % q, left);
                if (left !== p % q << i) fail("F * x = F x", q, p % q);
                multiply(q, q, left);
                if (left !== q + q / 2) fail("F * F = 3F/2", q, q);
            end
        end
    endtask

    initial begin
        repeat (SAMPLES) check_laws;
        if (N <= 8) begin
            for (i = 0; i < SIZE * SIZE; i = i + 1) multiply(i / SIZE, i % SIZE, product[i]);
            for (i = 0; i < SIZE && i < SPELLED_OUT; i = i + 1)
                for (j = 0; j < SIZE && j < SPELLED_OUT; j = j + 1) check_definition(i, j);
            check_by_sets;
            $display("PASS: the definition, on all %0d pairs", SIZE * SIZE);
        end else begin
            $display("PASS: the field laws, on %0d samples", SAMPLES);
        end
    end
endmodule
