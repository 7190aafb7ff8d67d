// Checks the trio controller against the rules: from every state that can be reached, every input,
// and after that every code, which shows the phase that the input led to.
module trio_controller_tb;
    reg clk = 0, rst = 0, go = 0;
    reg [2:0] code = 0;
    wire V, X, Y, Z, illegal, won;

    trio_controller dut (.clk(clk), .rst(rst), .go(go), .A(code[2]), .B(code[1]), .C(code[0]),
                         .V(V), .X(X), .Y(Y), .Z(Z), .illegal(illegal), .won(won));

    // A state is {pieces placed, V, X, Y, Z, illegal, won}, and a move is {rst, go, code}.
    function [7:0] after(input [7:0] state, input [4:0] move);
        if (move[4]) after = 0;
        else if (!move[3]) after = state;
        else
            case ({state[0], state[7:6], move[2:0]})
                6'b0_00_001:              after = 8'b01_1000_00;
                6'b0_01_110:              after = 8'b10_1000_00;
                6'b0_01_010:              after = 8'b10_0100_00;
                6'b0_10_101, 6'b0_10_100: after = 8'b11_1000_00;
                6'b0_10_011:              after = 8'b11_0100_00;
                6'b0_10_111:              after = 8'b11_0010_01;
                6'b0_11_000:              after = 8'b11_0001_00;
                default:                  after = {state[7:6], 5'b0000_1, state[0]};
            endcase
    endfunction

    reg [7:0] model = 0;

    task play(input [4:0] move);
        begin
            {rst, go, code} = move;
            #1 if ({V, X, Y, Z, illegal, won} !== model[5:0]) begin
                $display("FAIL: outputs %b in state %b", {V, X, Y, Z, illegal, won}, model);
                $fatal;
            end
            clk = 1;
            #1 clk = 0;
            model = after(model, move);
        end
    endtask

    // A breadth-first search keeps, for each state, the moves that reach it after a reset.
    reg [7:0] found [0:255];
    reg [39:0] route [0:255];
    reg [255:0] is_found = 1;
    reg [39:0] rest;
    reg [7:0] next;
    integer count = 1, i, move, probe;

    initial begin
        {found[0], route[0]} = 0;
        play(0);
        for (i = 0; i < count; i = i + 1)
            for (move = 0; move < 32; move = move + 1) begin
                next = after(found[i], move);
                if (!is_found[next]) begin
                    is_found[next] = 1;
                    found[count] = next;
                    route[count] = route[i] << 5 | move;
                    count = count + 1;
                end
                for (probe = 0; probe < 8; probe = probe + 1) begin
                    play(5'b10000);
                    rest = route[i];
                    repeat (8) begin
                        if (rest[39:35] != 0) play(rest[39:35]);
                        rest = rest << 5;
                    end
                    play(move);
                    play(8 + probe);
                end
            end
        play(0);
        $display("PASS: %0d states, 32 inputs each", count);
    end
endmodule
