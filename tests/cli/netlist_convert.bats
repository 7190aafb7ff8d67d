#!/usr/bin/env bats
# Each format is read by the tool that it is meant for, and compared there with that tool's own
# reading of the source.
load ../support/common
load ../support/netlists

write_sources() {
    cat >comb.v <<'END'
module comb(input [13:0] a, input s, output [2:1] y, output odd, zero, one, same, twin, echo);
  assign y = s ? a[1:0] : ~(a[3:2] | a[5:4]);
  assign odd = ~^a, zero = 0, one = 1, same = ~&{a, a[0]}, twin = same, echo = s;
endmodule
END
    cat >clocked.v <<'END'
module clocked(input clk, enable, input [1:0] d, output reg [2:0] q = 5, output reg p = 1, output y);
  always @(posedge clk) if (enable) begin q <= {q[1:0], q[2]} ^ d; p <= ~p; end
  assign y = ^q & p;
endmodule
END
    yosys_reference 'read_verilog comb.v' comb_reference.blif
    yosys_reference 'read_verilog clocked.v' clocked_reference.blif
    sed -e 's/ re clk//' -e '/^.inputs/s/ clk//' clocked_reference.blif >unclocked_reference.blif
}

@test "ABC proves blif, aiger, bench, eqn and pla" {
    write_sources
    for extension in blif aig bench eqn pla; do
        expect 0 minterm convert comb.v -o "out.$extension"
        abc_agrees "cec comb_reference.blif out.$extension"
    done
}

@test "ABC proves circuits with registers, which keep their initial values" {
    write_sources
    minterm convert clocked.v -o out.blif
    minterm convert clocked.v -o out.aig
    minterm convert clocked.v -o out.bench
    abc_agrees "dsec unclocked_reference.blif out.blif"
    abc_agrees "dsec unclocked_reference.blif out.aig"
    abc_agrees "read out.bench; init -z; dsec unclocked_reference.blif"
}

@test "ABC reads the don't cares of .exdc" {
    minterm convert -e 'F(A,B,C) = m(1,7) + d(2,3); G = A ^ C' -o out.blif
    printf 'INORDER = A B C;\nOUTORDER = F G;\nF = !A * B;\nG = 0;\n' >free.eqn
    abc_agrees "read out.blif; exdc_get; cec free.eqn"
}

@test "Yosys proves its JSON, and reads blif and ASCII aiger" {
    write_sources
    for name in comb clocked; do
        minterm convert $name.v -o out.json
        yosys -q -p "read_json out.json; rename $name ours; read_verilog $name.v; proc; check -assert
            miter -equiv -flatten -make_assert $name ours miter; sat -verify -tempinduct -prove-asserts miter"
    done
    minterm convert comb.v -o out.blif
    minterm convert comb.v -o out.aag
    [[ $(head -c 3 out.aag) == aag ]]
    for reading in 'read_blif out.blif' 'read_aiger out.aag'; do
        yosys_reference "$reading" back.blif
        abc_agrees "cec comb_reference.blif back.blif"
    done
}

@test "GHDL synthesises the VHDL to the same circuit" {
    minterm convert -e 'y = a ^ b | c; z = !(a & c)' -o circuit.vhd
    ghdl --synth --out=verilog circuit.vhd -e circuit >back.v
    yosys_reference 'read_verilog back.v' back.blif
    printf 'INORDER = a b c;\nOUTORDER = y z;\ny = a*!b + !a*b + c;\nz = !(a*c);\n' >wanted.eqn
    abc_agrees "cec wanted.eqn back.blif"
}

@test "Graphviz finds every wire, and shows names as they are" {
    printf '%s\n' 'INPUT(a"\N)' 'INPUT(&lt;)' 'OUTPUT(y)' 't = NAND(a"\N, q)' 'y = XOR(t, &lt;)' 'q = DFF(y)' >odd.bench
    minterm convert odd.bench -o odd.dot
    expect 0 dot -Tjson odd.dot
    # shellcheck disable=SC2016 # a variable of jq's
    json_is '[.objects[] | [._ldraw_[]?.text // empty] | join(" ")] as $n | [.edges[] | $n[.tail] + ">" + $n[.head]] | sort' \
        '["&lt;>xor y","a\"\\N>nand t","nand t>xor y","register = 0 q>nand t","xor y>register = 0 q","xor y>y"]'
}

@test "--gates leaves one kind of gate, and --optimise fewer" {
    write_sources
    for kind in nand nor; do
        minterm convert @trio --gates $kind -o out.bench
        [[ $(grep -o '= [A-Z]*' out.bench | sort -u) == "= ${kind^^}" ]]
        minterm convert comb.v --optimise area --gates $kind -o out.blif
        abc_agrees "cec comb_reference.blif out.blif"
    done
    expect 0 minterm convert -e 'y = a & b | a & !b & c | a & c' --optimise area --to bench
    [[ $(grep -c -E 'AND|OR' <<<"$output") == 2 ]]
}

@test "logic keeps buses, registers, don't cares and keep marks" {
    write_sources
    for name in comb clocked; do
        minterm convert $name.v -o out.logic
        same_circuit out.logic ${name}_reference.blif
    done
    grep -q 'output q\[3\]' out.logic
    expect 0 minterm convert -e "keep y = a & b | !a & c | b & c; dontcare y: a & !c" --to logic
    output_is 'input a, b, c' 'output y' 'keep y = a & b | !a & c | b & c' 'dontcare y: a & !c'
}

@test "logic keeps delays, unless rise and fall differ" {
    echo 'module m(input a, b, output y); nand #2.5 (y, a, p); not #10 (p, b); endmodule' >slow.v
    expect 0 minterm convert slow.v -o slow.logic
    stderr_is_empty
    grep -q 'y = a nand p after 2.5$' slow.logic
    grep -q 'p = !b after 10$' slow.logic
    same_circuit slow.v slow.logic
    sed -i 's/#10/#(1, 2)/' slow.v
    expect 0 minterm convert slow.v --to logic
    stderr_has "delays are left out"
}

@test "a port that a format cannot spell is renamed, without displacing another" {
    expect 0 minterm convert -e 'input "a b", a_b, "1(x)"; y = "a b" & !a_b | "1(x)"' -o out.eqn
    stderr_has "'a b' is 'a_b_2'"
    printf 'INORDER = a_b_2 a_b n1_x_;\nOUTORDER = y;\ny = a_b_2 * !a_b + n1_x_;\n' >wanted.eqn
    abc_agrees "cec wanted.eqn out.eqn"
}

@test "what a format cannot hold is refused or reported" {
    write_sources
    expect 2 minterm convert clocked.v -o out.eqn
    expect 2 minterm convert clocked.v -o out.pla
    [[ ! -e out.eqn && ! -e out.pla ]]
    printf 'INPUT(s)\nINPUT(r)\nOUTPUT(q)\nq = NAND(s, p)\np = NAND(r, q)\n' >latch.bench
    expect 2 minterm convert latch.bench --to aag
    stderr_has "combinational loop"
    expect 2 minterm convert latch.bench --to logic
    expect 0 minterm convert latch.bench --to bench
    output_has 'p = NAND(r, q)'
    expect 0 minterm convert -e 'F(A,B) = m(1) + d(2)' --to bench
    stderr_has "don't cares take fixed values"
    expect 0 minterm convert -e 'module m(input a, output y); not #3 (y, a); endmodule' --to blif
    stderr_has "delays"
    expect 2 minterm convert comb.v
    stderr_has "needs --to"
}
