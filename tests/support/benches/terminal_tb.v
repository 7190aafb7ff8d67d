// Types the file keys.txt into a chip's serial line with no pause, and prints what comes back.
// The terminal's own clock is 2% slow.
module terminal_tb;
    parameter BIT_CYCLES = 104;
    localparam CYCLE = 100, BIT = BIT_CYCLES * 102, QUIET_BITS = 50;

    reg clk = 0, rx = 1;
    wire tx;
    chip dut (.clk(clk), .rx(rx), .tx(tx));
    always #(CYCLE / 2) clk = !clk;

    integer keys, key, i;
    time last_heard = 0;
    initial begin
        keys = $fopen("keys.txt", "r");
        #BIT;
        for (key = $fgetc(keys); key >= 0; key = $fgetc(keys))
            for (i = 0; i < 10; i = i + 1) begin
                rx = {1'b1, key[7:0], 1'b0} >> i;
                #BIT;
            end
        last_heard = $time;
        while ($time < last_heard + QUIET_BITS * BIT) #BIT;
        $finish(0);
    end

    reg [7:0] heard;
    always begin
        @(negedge tx) #(BIT / 2) if (tx === 0) begin
            repeat (8) #BIT heard = {tx, heard[7:1]};
            #BIT $write("%c", tx === 1 ? heard : "!");
            last_heard = $time;
        end
    end
endmodule
