// Brings a pin into the clock's domain. A new level counts once it has held for DEBOUNCE_CYCLES.
// With TOGGLE each press flips the value; with PULSE each press makes it 1 for one enabled cycle.
module minterm_input #(
    parameter DEBOUNCE_CYCLES = 0,
    parameter TOGGLE = 0,
    parameter PULSE = 0
) (
    input  wire clk,
    input  wire enable,
    input  wire pin,
    output wire value
);
    localparam WIDTH = $clog2(DEBOUNCE_CYCLES + 2);
    localparam [WIDTH-1:0] SETTLED = DEBOUNCE_CYCLES[WIDTH-1:0];

    reg [1:0] synchroniser = 0;
    reg [WIDTH-1:0] held = 0;
    reg level = 0, toggled = 0, pending = 0;

    wire differs = synchroniser[1] != level;
    wire changes = differs && (DEBOUNCE_CYCLES == 0 || held == SETTLED);
    wire pressed = changes && !level;

    always @(posedge clk) begin
        synchroniser <= {synchroniser[0], pin};
        held <= differs && !changes ? held + 1'b1 : 0;
        level <= level ^ changes;
        toggled <= toggled ^ pressed;
        pending <= pressed || (pending && !enable);
    end

    assign value = TOGGLE ? toggled : PULSE ? pending : level;
endmodule
