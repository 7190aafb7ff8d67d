#!/usr/bin/env bats
load ../support/common

within() {
    echo "circuit c; input a[4], b[4], s; output y[4]; $1; end"
}

# refused BODY MESSAGE [STATUS]
refused() {
    expect "${3:-2}" minterm stats -e "$(within "$1")"
    stderr_has "$2"
}

# cycles TEXT COLUMN VALUE...: simulates a cycle for each value of one input.
cycles() {
    expect 0 minterm sim -e "$1" --vectors <(printf '%s\n' "${@:2}") --to csv
}

@test "faults of wiring point at their place" {
    refused "y = a & s" "1:54: error: this has 1 bit where 4 are expected"
    refused "y = 16" "16 does not fit in 4 bits"
    refused "y[2:0] = a[2:0]" "1:40: error: 'y[3]' is never assigned"
    refused "y = a; y[1] = s" "1:53: error: 'y[1]' is already assigned"
    refused "wire t[4]; t = y; y = t & a" "1:64: error: this closes a combinational loop"
    refused "y = a[4]" "there is no bit 4"
    refused "y = a[0:3]" "top bit first"
    refused "y = {a[1:0], 2}" "known width"
    refused "y = ab" "'ab' is not declared"
    refused "y = a; wire s" "'s' is already declared"
    refused "y = a; s = 1" "is an input"
    refused "y[a[1:0]] = s" "must be a constant"
    refused "register r[4]; y = r" "has no \`next\`"
    refused "register y; y = a" "assigned with \`next\`"
    refused "if s; y = a; end" "this is a signal"
}

@test "what would be misread is refused" {
    refused "y = a + b" "write add(a, b)"
    refused "y = a - b" "only with constants"
    refused "y = 0101" "0b0101"
    for text in "a & b == 0" "a << 1 | b" "s | s and s" "not s & s" "s nand s nand s" "3 ^ 1 + 1"; do
        refused "y = a; wire t = $text" "add parentheses"
    done
    expect 0 minterm stats -e "$(within "y = 2^3")"
    stderr_has "a power is written"
    expect 0 minterm stats -e "$(within "input clk; register y; next y = a")"
    stderr_has "this is an ordinary input"
}

@test "syntax errors say what was expected" {
    refused "y = a &" "expected an expression, but found ';'"
    refused $'y = a &\nend\n' "expected an expression, but the line ends"
    refused "y <= a" "expected '='"
    refused "y = (a" "1:50: error: this bracket is never closed"
    refused "if 1; y = a; elif 0" "write \`else if\`"
    refused "s a | y" "starts with \`table\`"
    refused "if 1; y = a" "1:1: error: expected \`end\`"
}

@test "faults in a call" {
    refused "y = nim_prodct(a, b)" "did you mean nim_product?"
    refused "y = nim_product(a)" "nothing for 'b'"
    refused "y = nim_product(a, b, s)" "one argument too many"
    refused "y = nim_product(a, b, M = 1)" "'M'"
    refused "y = nim_product(a[2:0], b[2:0])" "N must be a power of two"
    stderr_has "1:50: note: in this call of nim_product(N = 3)"
    refused "y = trio(s, s, s)" "several outputs"
    refused "y = a(b)" "AND is written &"
}

@test "runaway work is refused" {
    refused "y = c(a, b, s)" "1:50: error: calls are nested more than 200 deep" 3
    refused "var x = [0]; for i in 0..99; x = x + x; end" "a list has at most" 3
    refused "var x = [0]; for i in 0..99; x = [x, x]; end; const K = x" "a constant has at most" 3
    refused "y = multiply(repeat(a, 9999), repeat(b, 9999))" "more than 8000000 gates" 3
    refused "y = 2**63" "more than 63 bits" 3
    refused "y = a$(printf "'%.0s" {1..5000})" "nested more than" 3
    expect 3 minterm stats -e "function f(n) = f(n + 1); circuit c; output y = f(0); end"
    expect 3 minterm stats @nim_product -p N=1048576
    expect 3 "$PLAIN" stats -e "$(within "for i in 0..9999; for j in 0..999999; end; end")"
}

@test "keywords can name signals, and lines carry on" {
    cat >c.logic <<'END'
/* a comment
   first */
circuit c
  input in, end, "or"
  output next, table[1]
  next = in end' +   # textbook factors
         "or"
  table[0] = (in
    ^ end)
    & in
end
END
    expect 0 minterm equiv c.logic -e 'next = in & !end | "or"; table[0] = in & !end'
}

@test "parameters, and the choice of the top circuit" {
    cat >two.logic <<'END'
const BASE = 10
circuit first(K = [1, 2], N = length(K)); output y = BASE * N + sum(K); end
circuit second; output y = first(K = [5]); end
circuit third; output y = 3; end
END
    expect 2 minterm sim two.logic --exhaustive
    stderr_has "--top picks one of first, second, third"
    expect 0 minterm sim two.logic --top second --exhaustive --to csv
    output_is y 15
    expect 0 minterm sim two.logic --top first -p K=4,5,6 --exhaustive --to csv
    output_is y 45
    expect 2 minterm stats two.logic --top first -p M=1
    stderr_has "it has K, N"
    expect 0 minterm list --to json
    json_is '.circuits[] | select(.name == "nim_product") | .parameters' '{"N":8}'
}

@test "labels of bits, and variables" {
    expect 0 minterm sim -e "function low(x) = x[0]
        circuit c; input a[7:4], b[0:3]; var v = 4'b0000; v[2] = a[4]
        output y = {v, b[3], b[0], low(b)}; end" a=1 b=1
    output_is "y = 37"
}

@test "a circuit is one module for each set of parameters" {
    expect 0 minterm verilog @nim_product --optimise none
    [[ $(grep -c '^module nim_product' <<<"$output") == 4 ]]
}

@test "feedback through an instance is a loop only if it is one inside" {
    local inner="circuit inner; input d, e; output q, r; register q = 1; next q = d; r = !e; end"
    cycles "$inner; circuit c; input x; output y; wire i = inner(y ^ x, x); y = i.q; end" x 0 1 0 1 0
    output_is x,y 0,1 1,1 0,0 1,0 0,1
    expect 2 minterm stats -e "$inner; circuit c; input x; output y; y = inner(x, y).r; end"
    stderr_has "combinational loop"
}

@test "don't cares, keep and delays reach the design" {
    expect 0 minterm table --to csv -e "circuit c; input a, b; output y = a, z = b; dontcare z: a b; dontcare !a !b; end"
    output_is a,b,,y,z 0,0,,x,x 0,1,,0,1 1,0,,1,0 1,1,,1,x
    for text in "circuit c; input a, b, s; output y; keep y = s a + s' b + a b; end" "keep y = sa + s'b + ab"; do
        expect 0 minterm stats --optimise area --to json -e "$text"
        json_is .gates 5
    done
    expect 0 minterm sim -e "circuit c; input a; output y = !a after 2.5; end" --exhaustive --delay 1 --period 10 --vcd d.vcd
    grep -Eq '^#125(00)?$' d.vcd
}

@test "tables" {
    expect 0 minterm table --to csv -e $'circuit c; input a[2]; output y[2], z\ntable a | y z\n0- | 2 -\n3 | -1 0\nelse | 001\nend\nend'
    output_is "a[1],a[0],,y[1],y[0],z" 0,0,,1,0,x 0,1,,1,0,x 1,0,,0,0,1 1,1,,x,1,0
    cycles "circuit c; input t; output q; register q; table t q | next q; 0 0 | 0; 1 1 | 0; else | 1; end; end" t 1 0 1 0
    output_is t,q 1,0 0,1 1,1 0,0
    refused "table s | y; 0 | 3; end" "no row at s=1"
    refused $'table s a | y\n1 0000 | 7\n0 ---- | 3\n- 1--- | 4\nelse | 0\nend' "4:1: error: this row overlaps the one on line 3"
    refused "table s | y; - | 10; end" "expected 4 of 0, 1 and -"
    refused "table s | y; 0 1 | 3; end" "2 values for 1 column"
}

@test "a machine's faults are reported" {
    refused "y = a; machine m; p -> q when s; p -> p when a[0]; q -> p; end" "this transition overlaps"
    refused "y = a; machine m; states p; p -> q; end" "no state 'q'"
    refused "machine m; p -> p; end; y = m == q ? a : b" "no state 'q'"
    expect 0 minterm stats -e "$(within "y = a; machine m; p -> q when s; q -> r when s & !s; q -> p otherwise; r -> p; end")"
    stderr_has "a transition from p is missing at s=0"
    stderr_has "the state r is unreachable"
    [[ $stderr != *"from q"* ]]
    expect 0 minterm stats -e "$(within "y = a; machine m; p -> q when s; q -> p; otherwise stay; end")"
    stderr_is_empty
}

@test "codes of states" {
    ring() {
        echo "circuit c; input x; output m[$1]; machine m $2; $3; p -> q; q -> r; r -> p; end; end"
    }
    cycles "$(ring 2 gray "")" x 0 0 0 0
    output_is x,m 0,0 0,1 0,3 0,0
    cycles "$(ring 3 onehot "")" x 0 0 0
    output_is x,m 0,1 0,2 0,4
    cycles "$(ring 2 "" "states q = 2, r = 0, p = 3")" x 0 0 0
    output_is x,m 0,2 0,0 0,3
    expect 0 minterm sim -e "$(ring 2 "" "")" --codes p=11,q=00,r=10 --cycles 3 x=0 --to csv
    output_is x,m 0,3 0,0 0,2
    for codes in p=00,q=01 p=00,q=00,r=01 p=00,q=1,r=11 p=00,q=01,r=10,z=11 p=2; do
        expect 2 minterm stats -e "$(ring 2 "" "")" --codes $codes
    done
}

@test "the nim product by interpolation equals Karatsuba's, with 7 ANDs for every 9" {
    minterm convert @nim_product --top by_interpolation -p N=16 -o toom.bench
    [[ $(grep -c '= AND(' toom.bench) == 63 ]]
    expect 0 minterm equiv @nim_product -p N=16 toom.bench
    minterm convert @nim_product -p N=32 -o toom.bench
    [[ $(grep -c '= AND(' toom.bench) == 189 ]]
    expect 0 minterm equiv toom.bench -e "circuit c; input a[32], b[32]; wire low = nim_product(a[15:0], b[15:0])
        output y = {nim_product(a[31:16] ^ a[15:0], b[31:16] ^ b[15:0]) ^ low,
                    low ^ nim_product.times_half(nim_product(a[31:16], b[31:16]))}; end"
}

@test "up to 16 bits the nim product is Karatsuba's, gate for gate" {
    for size in 4:30 8:111 16:384; do
        expect 0 minterm stats @nim_product -p "N=${size%:*}" --to json
        json_is .gates "${size#*:}"
    done
}

@test "a loop with a delay is a latch" {
    local latch="circuit c; input s, r; output q; wire p; q = s nand p after 1; p = r nand q; end"
    expect 0 minterm sim -e "$latch" --vectors <(printf '%s\n' s,r 0,1 1,1 1,0 1,1) --delay 1 --to csv
    output_is s,r,q 0,1,1 1,1,1 1,0,0 1,1,0
    expect 2 minterm table -e "$latch"
    expect 2 minterm sim -e "${latch/ after 1/}" --exhaustive --delay 1
}

@test "a complete machine has no gates for staying" {
    expect 0 minterm verilog --optimise none -e "circuit c; input x; output m
        machine m; p -> q when x; p -> p when !x; q -> p when x; q -> q when !x; end; end"
    output_lacks "| 1'b0"
}
