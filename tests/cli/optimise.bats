#!/usr/bin/env bats
# The optimiser as a user meets it. Sizes are known minima, or those of textbook circuits.
load ../support/common

# table INPUTS OUTPUTS FORMULA: a PLA whose output word in row `n` is the Python expression.
table() {
    python3 -c "
print('.i $1\n.o $2\n.type fr')
for n in range(1 << $1):
    ones = bin(n).count('1')
    print(format(n, '0$1b'), format(int($3), '0$2b'))"
}

# at_most FIELD LIMIT ARGUMENT...: a figure of `stats`.
at_most() {
    expect 0 "$PLAIN" stats "${@:3}" --to json
    stderr_lacks_proof_note
    json_is ".$1 <= $2" true || fail "$output"
}

stderr_lacks_proof_note() {
    [[ $stderr != *prove* ]] || fail "$stderr"
}

# ripple BITS: an adder as a chain of sums of products.
ripple() {
    local i
    echo "module adder(input [$1-1:0] a, b, output [$1:0] s); wire [$1:0] c; assign c[0] = 0;"
    for ((i = 0; i < $1; i++)); do
        echo "assign s[$i] = a[$i] ^ b[$i] ^ c[$i];"
        echo "assign c[$i+1] = a[$i] & b[$i] | a[$i] & c[$i] | b[$i] & c[$i];"
    done
    echo "assign s[$1] = c[$1]; endmodule"
}

@test "a full adder's table becomes the textbook's five gates" {
    table 3 2 ones >adder.pla
    expect 0 minterm stats adder.pla --optimise area --to json
    json_is '[.gates, .depth]' '[5,3]'
    expect 0 minterm verilog adder.pla
    output_lacks '~'
}

@test "a 16-input parity table becomes 15 gates in 4 levels" {
    table 16 1 'ones % 2' >parity.pla
    at_most gates 15 parity.pla --optimise area
    at_most depth 4 parity.pla --optimise depth
}

@test "tables of arithmetic come down to their textbook circuits" {
    table 8 5 '(n >> 4) + n % 16' >sum.pla
    at_most gates 17 sum.pla --optimise area
    table 7 3 ones >count.pla
    at_most gates 20 count.pla --optimise area
    table 10 1 'n >> 5 < n % 32' >less.pla
    at_most gates 17 less.pla --optimise area
}

@test "a sorter's table becomes a counter and a decoder, and ABC agrees" {
    # Nine full adders count twelve bits, and each output then takes at most two gates.
    table 12 12 '(1 << ones) - 1' >sorter.pla
    expect 0 "$PLAIN" convert sorter.pla --optimise area -o sorter.blif
    at_most gates $((9 * 5 + 12 * 2)) sorter.blif
    expect 0 berkeley-abc -c 'cec -n sorter.pla sorter.blif'
    output_has 'Networks are equivalent'
}

@test "a table with no structure gives one circuit for each seed, whatever the jobs" {
    table 7 2 'pow(n, 77, 131) % 4' >noise.pla
    "$PLAIN" verilog noise.pla --effort 4 -o alone.v --module noise
    minterm verilog noise.pla --effort 4 --jobs 3 -o together.v --module noise
    "$PLAIN" verilog noise.pla --effort 4 --seed 2 -o other.v --module noise
    expect 0 diff <(grep -v // alone.v) <(grep -v // together.v)
    expect 1 diff <(grep -v // alone.v) <(grep -v // other.v)
    expect 0 "$PLAIN" equiv noise.pla other.v
}

@test "more effort finds fewer gates" {
    table 7 2 'pow(n, 77, 131) % 4' >noise.pla
    expect 0 "$PLAIN" stats noise.pla --optimise area --effort 1 --to json
    at_most gates $(($(jq .gates <<<"$output") - 1)) noise.pla --optimise area --effort 6
}

@test "a terminal is shown a progress bar, and Ctrl-C keeps the best circuit so far" {
    table 9 4 'pow(n, 77, 521) % 16' >noise.pla
    expect 130 interrupt_after "[#" "$PLAIN" convert noise.pla --optimise area --effort 7 -j 2 -o best.blif
    output_has "the best circuit so far"
    expect 0 "$PLAIN" equiv noise.pla best.blif
    expect 0 "$PLAIN" stats noise.pla --to json
    at_most gates $(($(jq .gates <<<"$output") / 2)) best.blif
}

@test "the trio stays as its minimal equations" {
    expect 0 minterm verilog -e "V = A'B'C + ABC' + AB'C + AB'C'; X = A'BC' + A'BC; Y = ABC; Z = A'B'C'"
    output_has 'V = (A & ~C) | (~B & C);'
    output_has 'X = ~A & B;'
    output_has 'Y = A & B & C;'
    output_has 'Z = ~A & ~B & ~C;'
}

@test "a sum is factored where that saves much" {
    at_most gates 5 -e 'F = AD + AE + AG + BD + BE + BG + CD + CE + CG' --optimise area
}

@test "a sum of many inputs is factored too" {
    local terms=() i j
    for i in {1..10}; do for j in {1..10}; do terms+=("a$i b$j"); done; done
    at_most gates 19 -e "F = $(IFS=+ && echo "${terms[*]}")" --optimise area
}

@test "don't cares are used" {
    at_most gates 0 -e 'F(A,B,C,D) = m(1,3,5,7,9) + d(10-15)' --optimise area
    at_most gates 1 -e "F = ABC + A'BD; dontcare C xor D" --optimise area
}

@test "a kept signal keeps its consensus term" {
    at_most gates 3 -e "F = AB + A'C + BC" --optimise area
    expect 0 minterm stats -e "keep F = AB + A'C + BC" --optimise area --to json
    json_is .gates 5
}

@test "a signal that survives keeps its name" {
    cat >named.v <<'END'
module named(input a, b, c, d, output y, z);
    wire both = a & b & (a | c);
    assign y = both ^ c, z = both ^ d;
endmodule
END
    expect 0 minterm verilog named.v
    output_has 'wire both = a & b;'
}

@test "a ripple adder gets five gates a bit, or a logarithmic depth" {
    ripple 32 >adder.v
    at_most gates 157 adder.v --optimise area
    at_most depth 12 adder.v --optimise depth
}

@test "a chain of XORs or of ANDs becomes a balanced tree" {
    local operator chain i
    for operator in '^' '&'; do
        chain=x0
        for i in {1..63}; do chain="($chain $operator x$i)"; done
        at_most depth 6 -e "F = $chain" --optimise depth
    done
}

@test "ABC finds the results equal to a source too wide to enumerate" {
    ripple 24 >adder.v
    minterm convert adder.v --to blif -o source.blif
    for goal in area depth; do
        "$PLAIN" convert adder.v --optimise "$goal" --to blif -o result.blif
        expect 0 berkeley-abc -c 'cec source.blif result.blif'
        output_has 'Networks are equivalent'
    done
}

@test "a latch is left as written, with a note" {
    printf '%s\n' 'INPUT(s)' 'INPUT(r)' 'OUTPUT(q)' 'q = NOR(r, p)' 'p = NOR(s, q)' >latch.bench
    expect 0 minterm stats latch.bench --optimise area --to json
    json_is .gates 2
    stderr_has 'left as written'
}

@test "a table maps to NAND-NAND from its sum and to NOR-NOR from its product" {
    table 3 1 'ones >= 2' >majority.pla
    for kind in nand nor; do
        expect 0 minterm convert majority.pla --gates "$kind" --to bench
        [[ $(grep -c ' = ' <<<"$output") == 4 ]] || fail "$output"
        [[ $(grep -c " = ${kind^^}(" <<<"$output") == 4 ]] || fail "$output"
    done
}

@test "a pipeline is cut where the fewest registers are needed" {
    # Eight levels. Either side of the cut could take the ORs, and only after them is it narrow.
    expect 0 minterm verilog --optimise none --pipeline 2 -o piped.v \
        -e 'F = ((((((((a ^ b) & c) ^ d) & e) ^ a) & b) ^ c) & (p | q | r | s))'
    expect 0 minterm stats piped.v --to json
    json_is '[.depth, .registers]' '[4,6]'
}

@test "only a combinational circuit can be pipelined" {
    printf '%s\n' 'INPUT(d)' 'OUTPUT(q)' 'q = DFF(d)' >stored.bench
    expect 2 minterm verilog stored.bench --pipeline 2
    stderr_has 'registers'
}

@test "the nim products are no larger and no deeper than the best known before" {
    local widths=(4 8 16 32) gates=(29 102 345 1050) levels=(5 7 9 12) i
    for i in "${!widths[@]}"; do
        at_most gates "${gates[i]}" @nim_product -p "N=${widths[i]}" --optimise area
        at_most depth "${levels[i]}" @nim_product -p "N=${widths[i]}" --optimise depth
    done
}

@test "a product by interpolation is as shallow as Karatsuba's when depth is the goal" {
    at_most depth 8 @nim_product --top by_interpolation -p N=16 --optimise depth --effort 2
}

@test "the 8-bit nim inverse is within Canright's 96 gates" {
    at_most gates 96 @nim_inverse -p N=8 --optimise area
}

@test "two copies of one function that look nothing alike are merged" {
    cat >twice.v <<'END'
module twice(input [19:0] a, b, output y, z);
    wire [19:0] apart = a ^ b;
    wire [20:0] first, second;
    assign first[0] = 0, second[0] = 0;
END
    for i in {0..19}; do
        echo "assign first[$i+1] = a[$i] & ~b[$i] | (a[$i] | ~b[$i]) & first[$i];"
        echo "assign second[$i+1] = apart[$i] ? a[$i] : second[$i];"
    done >>twice.v
    echo 'assign y = first[20], z = second[20]; endmodule' >>twice.v
    at_most gates 77 twice.v --optimise area
}

@test "a large hierarchy is improved part by part" {
    cat >many.logic <<'END'
circuit many
  input a[1200], b[1200]
  output s[1500]
  for i in 0..299
    s[5*i+4:5*i] = adder(a[4*i+3:4*i], b[4*i+3:4*i])
  end
end

circuit adder
  input a[4], b[4]
  output s[5]
  var carry = 0
  for i in 0..3
    s[i] = a[i] ^ b[i] ^ carry
    carry = a[i] & b[i] | a[i] & carry | b[i] & carry
  end
  s[4] = carry
end
END
    at_most gates $((300 * 17)) many.logic --top many --optimise area
}
