#!/usr/bin/env bats
# --optimise lut4 and lut6, and what the outside tools make of the result.
load ../support/common
load ../support/hdl

PRODUCT='circuit product; input a[3], b[4]; output y[7]; y = multiply(a, b); end'

# luts ARGUMENT...: the count that `stats` gives.
luts() {
    "$PLAIN" stats "$@" --to json | jq .luts
}

# cells TYPE FILE COMMAND: how many the whole design has after that command of Yosys.
cells() {
    yosys -p "read_verilog $2; $3; stat" | awk -v type="$1" '$1 == type { n = $2 } $2 == type { n = $1 } END { print n }'
}

@test "Yosys keeps each LUT as one, and Icarus and Verilator take the Verilog" {
    for size in 4 6; do
        local source=(-e "$PRODUCT" --optimise "lut$size" --effort 2)
        "$PLAIN" verilog "${source[@]}" -o product.v --testbench bench.v
        is_warning_free product.v
        bench_passes product.v bench.v
        [[ $(cells "\$lut" product.v "synth -auto-top -flatten -lut $size") == $(luts "${source[@]}") ]]
    done
    expect 0 minterm equiv product.v -e "$PRODUCT"
}

@test "any function of eight inputs fits five LUTs of six" {
    python3 -c 'import random; print(format(random.Random(1).getrandbits(256), "0256b"))' >random.truth
    (($(luts random.truth --optimise lut6) <= 5))
}

@test "BLIF has a table for each LUT, and ABC agrees with it" {
    minterm convert -e "$PRODUCT" -o gates.blif
    minterm convert -e "$PRODUCT" --optimise lut4 --effort 1 -o luts.blif
    expect 0 berkeley-abc -c 'cec gates.blif luts.blif'
    output_has "Networks are equivalent"
    [[ $(grep -c '^\.names' luts.blif) == $(luts -e "$PRODUCT" --optimise lut4 --effort 1) ]]
    [[ -z $(awk '/^\.names/ && NF > 6' luts.blif) ]]
}

@test "registers, pipelines, kept gates and awkward names survive" {
    local names='circuit row; input rows, lut2, lut1, row_keep; output u_n1 = !rows, z = rows & lut2, w = z ^ lut1 ^ row_keep; end'
    minterm verilog -e "$names" --optimise lut4 -o names.v --testbench bench.v
    is_warning_free names.v
    bench_passes names.v bench.v
    expect 0 "$PLAIN" check @trio_controller --optimise lut4
    output_has "proven equal"
    expect 0 "$PLAIN" check @nim_product -p N=4 --optimise lut6 --pipeline 2
    expect 0 minterm verilog -e "keep K = AB + A'C + BC; F = K ^ D" --optimise lut4
    output_has "= B & C;"
}

@test "threads change no result, in a whole table or in windows" {
    for size in 4 16; do
        local source=(@nim_product -p N="$size" --optimise lut4 --effort 2)
        cmp <("$PLAIN" verilog "${source[@]}") <("$PLAIN" verilog "${source[@]}" --jobs 3)
    done
}

@test "Ctrl-C keeps the best LUTs so far" {
    expect 130 interrupt_after LUTs "$PLAIN" verilog -e "$PRODUCT" --optimise lut4 --effort 6 -o product.v
    expect 0 "$PLAIN" check -e "$PRODUCT" --design product.v
}

@test "RTL is not mapped" {
    expect 2 minterm verilog -e "$PRODUCT" --optimise lut4 --style rtl
    stderr_has "needs --style gates"
}

@test "fpga builds a table from the LUTs of the board's family, unless told otherwise" {
    "$PLAIN" table -e "${PRODUCT/4/2}" -o product.csv
    "$PLAIN" fpga product.csv --board icebreaker -o ice --no-build
    [[ $(cells SB_LUT4 ice/top.v 'synth_ice40 -top product_core') == $(luts product.csv --optimise lut4) ]]
    "$PLAIN" fpga product.csv --board basys3 -o xilinx --no-build
    grep -q 'lut5(' xilinx/top.v
    minterm fpga product.csv --board basys3 --optimise none -o plain --no-build
    minterm fpga -e "F = AB + C" --board basys3 -o equation --no-build
    run ! grep 'lut[0-9](' plain/top.v equation/top.v
}

@test "a module that is marked to keep its hierarchy is read like any other" {
    cat >kept.v <<'END'
(* keep_hierarchy *) module inner(input [1:0] a, output y); assign y = a + 1 > 2; endmodule
module outer(input [1:0] a, output y, z); inner one(a, y); (* keep_hierarchy *) inner two(~a, z); endmodule
END
    expect 0 minterm equiv kept.v -e "circuit c; input a[2]; output y = a[1], z = !a[1]; end"
}
