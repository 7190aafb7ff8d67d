// Checks the nim square, inverse and quotient against a product that nim_product_tb has checked.
// Up to 8 bits every `a` is tried. The modules have the library's names.
module nim_field_tb;
    parameter N = 8, SAMPLES = 50;

    reg  [N-1:0] a, b;
    wire [N-1:0] sum, square, inverse, quotient, a_times_a, a_times_inverse, quotient_times_b;

    nim_sum     adder    (.a(a), .b(b), .y(sum));
    nim_square  squarer  (.a(a), .y(square));
    nim_inverse inverter (.a(a), .y(inverse));
    nim_divide  divider  (.a(a), .b(b), .y(quotient));
    nim_product first    (.a(a), .b(a), .y(a_times_a));
    nim_product second   (.a(a), .b(inverse), .y(a_times_inverse));
    nim_product third    (.a(quotient), .b(b), .y(quotient_times_b));

    integer i, seed = 1;
    initial begin
        for (i = 0; i < (N <= 8 ? 4 << N : SAMPLES); i = i + 1) begin
            repeat ((N + 31) / 32) begin
                a = N <= 8 || i < 2 ? i : {a, $random(seed)};
                b = i % 16 == 3 ? 0 : {b, $random(seed)};
            end
            #1 if (sum !== (a ^ b) || ^square === 1'bx || square !== a_times_a
                   || (a == 0 ? inverse !== 0 : a_times_inverse !== 1)
                   || (b == 0 ? quotient !== 0 : quotient_times_b !== a)) begin
                $display("FAIL: at a=%0d b=%0d", a, b);
                $fatal;
            end
        end
        $display("PASS: %0d vectors", i);
    end
endmodule
