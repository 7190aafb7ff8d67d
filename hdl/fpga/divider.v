// Raises `tick` for one cycle in every CYCLES.
module minterm_divider #(
    parameter WIDTH = 2,
    parameter [WIDTH-1:0] CYCLES = 2
) (
    input  wire clk,
    output reg  tick = 0
);
    reg [WIDTH-1:0] count = 0;
    wire wraps = count == CYCLES - 1'b1;

    always @(posedge clk) begin
        count <= wraps ? 0 : count + 1'b1;
        tick <= wraps;
    end
endmodule
