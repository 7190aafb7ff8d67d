// Receives bytes with no parity and one stop bit, sampling each bit in its middle. A byte that
// lacks its stop bit is dropped, and so is a line that stays low.
module minterm_uart_receiver #(
    parameter BIT_CYCLES = 104
) (
    input  wire       clk,
    input  wire       rx,
    output reg  [7:0] data = 0,
    output reg        valid = 0
);
    localparam WIDTH = $clog2(BIT_CYCLES);
    localparam [31:0] WHOLE_BIT = BIT_CYCLES - 1, HALF_BIT = BIT_CYCLES / 2 - 1;

    reg [2:0] line = 0;
    reg [WIDTH-1:0] timer = 0;
    reg [3:0] bits_left = 0;

    always @(posedge clk) begin
        line <= {line[1:0], rx};
        valid <= 0;
        if (bits_left == 0) begin
            timer <= HALF_BIT[WIDTH-1:0];
            if (line[2:1] == 2'b10) bits_left <= 10;
        end else if (timer != 0) begin
            timer <= timer - 1'b1;
        end else begin
            timer <= WHOLE_BIT[WIDTH-1:0];
            bits_left <= bits_left == 10 && line[1] ? 4'd0 : bits_left - 1'b1;
            if (bits_left == 1) valid <= line[1];
            else data <= {line[1], data[7:1]};
        end
    end
endmodule

// Sends `data` when `send` and `ready` are both 1.
module minterm_uart_transmitter #(
    parameter BIT_CYCLES = 104
) (
    input  wire       clk,
    input  wire [7:0] data,
    input  wire       send,
    output wire       ready,
    output reg        tx = 1
);
    localparam WIDTH = $clog2(BIT_CYCLES);
    localparam [31:0] WHOLE_BIT = BIT_CYCLES - 1;

    reg [7:0] rest = 0;
    reg [WIDTH-1:0] timer = 0;
    reg [3:0] bits_left = 0;

    assign ready = bits_left == 0;

    always @(posedge clk) begin
        timer <= ready || timer == 0 ? WHOLE_BIT[WIDTH-1:0] : timer - 1'b1;
        if (ready && send) begin
            {rest, tx} <= {data, 1'b0};
            bits_left <= 10;
        end else if (!ready && timer == 0) begin
            {rest, tx} <= {1'b1, rest};
            bits_left <= bits_left - 1'b1;
        end
    end
endmodule
