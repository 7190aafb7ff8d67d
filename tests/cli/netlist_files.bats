#!/usr/bin/env bats
# A Verilog or BLIF design in several files.
# shellcheck disable=SC2016 # Verilog's directives hold backticks
load ../support/common
load ../support/netlists

TOP='module top(input a, b, c, output s, k); wire t, u, v;
half first(a, b, t, u), second(t, c, s, v); assign k = u | v; endmodule'
HALF='module half(input x, y, output s, c); xor #2 (s, x, y); both g(x, y, c); endmodule'
BOTH='module both(input x, y, output c); assign c = x & y; endmodule'
SUM='module both(input x, y, output c); wire [1:0] n = x + y; assign c = n[1]; endmodule'
BENCH='module bench; reg a = 0; wire s, k; top dut(a, a, a, s, k); always #5 a = ~a;
initial begin $dumpvars; $display("endmodule"); #20 $finish; end endmodule'

is_adder() {
    same_circuit -e 's = a ^ b ^ c; k = a b + a c + b c' "$@"
}

@test "--with takes files and folders, with or without Yosys" {
    mkdir 'my parts' own
    echo "$TOP" >own/top.v
    echo "$HALF" >'my parts/h.v'
    for both in "$BOTH" "$SUM"; do
        echo "$both" >'my parts/b.v'
        is_adder own/top.v --with 'my parts/h.v' --with 'my parts/b.v' --with ./own/top.v
        icarus_agrees top own/top.v 'my parts'/*.v -- own/top.v --with 'my parts'
    done
    is_adder 'my parts/b.v' --with own/top.v --with 'my parts/h.v'
    expect 2 minterm stats own/top.v
    stderr_has "own/top.v:2:1: error: own/top.v defines no module named 'half'"
    expect 2 minterm stats own/top.v --with absent.v
    stderr_has "cannot read absent.v"
    expect 2 minterm verilog own/top.v --with 'my parts' -o 'my parts/h.v'
    stderr_has "is an input"
}

@test "a missing module is sought beside the source, and must be in one file only" {
    echo "$TOP" >top.v
    printf '%s\n' "$HALF" "$BENCH" | iconv -t UTF-16 >parts.v
    echo "$BOTH" >gate.sv
    echo 'module broken(input a; /*' >broken.v
    is_adder top.v
    stderr_has "the module 'half' is taken from parts.v"
    read_directly top.v
    expect 0 minterm verilog top.v -o broken.v
    echo "$SUM" >copy.v
    expect 2 minterm stats top.v
    stderr_has "both copy.v and gate.sv define the module 'both'"
    is_adder top.v --with copy.v
    expect 2 minterm stats top.v --with copy.v --with gate.sv
    stderr_has "gate.sv:1:8: error: the module 'both' is defined twice"
    stderr_has "copy.v:1"
}

@test "includes and conditionals are followed, and keep a netlist's delays" {
    mkdir lib
    printf '%s\n' '`ifndef BOTH' '`define BOTH' "$BOTH" '`endif' >lib/both.vh
    printf '%s\n' '`include "both.vh"' "$HALF" >lib/half.vh
    printf '%s\n' '`include "lib\half.vh"' '`include "lib/both.vh"' '`ifdef OTHER' '`include "none"' \
        '`elsif BOTH' "$TOP" '`else' "$SUM" '`endif' >top.v
    is_adder top.v
    expect 0 minterm convert top.v --to logic
    output_has 'after 2'
    echo 'module both(input x, y, output c); assign c = x &; endmodule' >lib/both.vh
    refused top.v '`include "lib/half.vh"' "lib/both.vh:1:50: error"
    refused top.v '`include "top.v"' "does a file include itself?"
    refused top.v "$TOP\n"'`include "none.vh"' "top.v:3:10: error: cannot read none.vh"
    refused top.v '`ifdef A\n'"$TOP" 'no `endif'
}

@test "macros and fragments come from headers, and may name modules" {
    mkdir headers
    echo 'localparam W = 2;' >headers/width.vh
    printf '%s\n' "\`define ADD(p, q) \\" '  ((p) + (q))' '`define CELL both' \
        '`define GATE(kind, out) kind g(a[0], a[1], out);' >macros.vh
    printf '%s\n' "$BOTH" 'module one(input x, y, output c); assign c = x ^ y; endmodule' \
        'module m(a, y, k, j);' '`include "width.vh"' 'input [W-1:0] a; output [W:0] y; output k, j;' \
        'assign y = `ADD(a, 3); `CELL u(a[0], a[1], k); `GATE(one, j) endmodule' >m.v
    ln -s headers/width.vh .
    icarus_agrees m macros.vh m.v -- m.v --with macros.vh
    rm width.vh
    expect 0 minterm stats m.v --with macros.vh --with headers
}

@test "a test bench is left out, and two other top modules are an error" {
    for both in "$BOTH" "$SUM"; do
        printf '%s\n' "$BENCH" "$TOP" "$HALF" "$both" '(* note *) module idle(); endmodule' >all.v
        is_adder all.v
        stderr_has "the module 'bench' has no ports, and is left out"
        echo 'module spare(input [1:0] a, output [1:0] y); assign y = a + 1; endmodule' >>all.v
        expect 2 minterm stats all.v
        stderr_has "pick one with --top: top or spare"
        is_adder all.v --top top
    done
    refused bench.v "$BENCH" "if it is a test bench"
}

@test "BLIF's .search, wherever it stands" {
    mkdir parts
    printf '.search not.blif\n.model nand\n.inputs p q\n.outputs r\n.names p q t#and\n11 1#\n.subckt not i=t o=r\n' \
        >parts/nand.blif
    printf '.model not\n.inputs i\n.outputs o\n.names i o\n0 1\n.end\n.search ../top.blif\n' >parts/not.blif
    local body=(.model\ top '.inputs a b' '.outputs y' '.subckt nand p=a q=b r=y' .end)
    for place in 0 4 5; do
        printf '%s\n' "${body[@]:0:place}" '.search parts/nand.blif' '.search parts/not.blif' \
            "${body[@]:place}" >top.blif
        same_circuit top.blif -e 'y = !(a & b)'
    done
    printf '%s\n' "${body[@]}" >top.blif
    same_circuit top.blif --with parts/nand.blif -e 'y = !(a & b)'
    refused top.blif '.model top\n.search none.blif' "top.blif:2:9: error: cannot read none.blif"
}

@test "bench's MUX says that ABC reads it the other way round" {
    printf 'INPUT(s)\nINPUT(p)\nINPUT(q)\nOUTPUT(y)\ny = MUX(s, p, q)\n' >m.bench
    same_circuit m.bench -e 'y = !s & p | s & q'
    stderr_has "m.bench:5:5: warning"
}

@test "pasted text may have no-break spaces, but a typographic quote is named" {
    for format in bench blif; do
        minterm convert @trio --to $format | sed '5,$s/ /\xc2\xa0/g' >pasted.$format
        same_circuit pasted.$format @trio
    done
    printf '%s\n' "$TOP" "$HALF" "$SUM" | sed 's/ /\xc2\xa0/g' >pasted.v
    is_adder pasted.v
    refused m.v 'module m(output y); assign y = 1\xe2\x80\x99b1; endmodule' "typographic quote"
}
