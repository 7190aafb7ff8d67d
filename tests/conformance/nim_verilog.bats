load ../support/common
load ../support/hdl

# Runs in Icarus every published value of one operation that fits in the width.
# values_hold OPERATION CIRCUIT WIDTH GOAL
values_hold() {
    "$PLAIN" verilog "@$2" -p "N=$3" --optimise "$4" --module dut -o dut.v
    awk -F '\t' -v operation="$1" -v width="$3" '
        $1 == operation && (width == 64 || ($2 < 2 ^ width && $3 + 0 < 2 ^ width)) {
            second = $3 == "-" ? "" : ", .b(b)"
            steps = steps sprintf("a = 64\047d%s; b = 64\047d%s; #1 if (y !== 64\047d%s) $fatal;\n",
                                  $2, $3 == "-" ? 0 : $3, $4)
        }
        END {
            if (steps == "") exit 1
            printf "module bench; reg [%d:0] a, b; wire [%d:0] y;\n", width - 1, width - 1
            printf "dut dut (.a(a)%s, .y(y));\n", second
            printf "initial begin\n%s$display(\"PASS\"); end endmodule\n", steps
        }' "$DATA/nim-vectors.tsv" >bench.v
    bench_passes bench.v dut.v
}

@test "the product's Verilog gives the published values" {
    values_hold mul nim_product 64 area
    values_hold mul nim_product 16 depth
    values_hold mul nim_product 8 none
}

@test "the Verilog of the sum, square and inverse gives the published values" {
    values_hold add nim_sum 64 area
    values_hold sqr nim_square 64 area
    values_hold inv nim_inverse 16 area
    values_hold inv nim_inverse 8 none
}
