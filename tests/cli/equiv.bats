#!/usr/bin/env bats
load ../support/common

# A counter of N bits as a .bench netlist; its output is the AND of the bits in `watched`.
counter() {
    local bits=$1 watched=$2 carry=en
    echo "INPUT(en)"
    echo "OUTPUT(y)"
    for ((i = 0; i < bits; i++)); do
        echo "q$i = DFF(d$i)"
        echo "d$i = XOR(q$i, $carry)"
        echo "c$i = AND(q$i, $carry)"
        carry=c$i
    done
    echo "y = AND($watched)"
}

@test "the consensus theorem is proven" {
    expect 0 minterm equiv -e "AB + A'C + BC" -e "AB + A'C"
    output_has "equal"
}

@test "the rows that differ are listed" {
    expect 1 minterm equiv -e "A + B" -e "A ^ B + A'B'"
    output_is "different on 2 of 4 rows (first vs second):" \
        "  row 00: A=0 B=0  ->  F: 0 vs 1" "  row 11: A=1 B=1  ->  F: 1 vs 0"
    expect 1 minterm equiv -e "A + B" -e "A ^ B" --to json
    json_is '[.equal, .differences[].inputs]' '[false,{"A":"1","B":"1"}]'
}

@test "only the first source's don't cares are free" {
    expect 0 minterm equiv -e "F(A,B) = m(2) + d(3)" -e "A"
    expect 1 minterm equiv -e "A" -e "F(A,B) = m(2) + d(3)"
    output_has "A=1 B=1  ->  F: 1 vs x"
}

@test "ports match by name, or by position on request" {
    expect 0 minterm equiv -e "F(A,B) = AB'" -e "F(B,A) = AB'"
    expect 1 minterm equiv --by-position -e "F(A,B) = AB'" -e "F(B,A) = AB'"
    expect 0 minterm equiv --by-position -e "F = AB'" -e "G = XY'"
    expect 0 minterm equiv -e "A" -e "AB + AB'"
    stderr_has "only the second source has the input B"
    expect 2 minterm equiv -e "F = A" -e "F = A; G = A"
    stderr_has "has no output 'G'"
}

@test "a source option applies to both sources, or to the one that it follows" {
    expect 0 minterm equiv --only F -e "F = A; G = B" -e "F = A; G = B'"
    expect 0 minterm equiv -e "F = A; G = B" --only F -e "F = A"
    expect 2 minterm equiv -e "F = A; G = B" -e "F = A" --only F
}

@test "a difference on one input in 2^64 is found" {
    term=$(for i in {0..63}; do ((i % 3)) && echo -n "x$i " || echo -n "x$i' "; done)
    expect 1 minterm equiv -e "F = x1 ^ x2" -e "F = x1 ^ x2 ^ ($term)" --to json
    json_is '.differences[0].inputs | [length, ([.[] | tonumber] | add), .x0, .x63, .x62]' \
        '[64,42,"0","0","1"]'
}

@test "circuits with registers get a shortest failing sequence" {
    counter 3 "q0, q1, q2" >first.bench
    counter 3 "q1, q2" >second.bench
    expect 1 minterm equiv first.bench second.bench --to json
    json_is '.differences[0] | [.cycle, ([.sequence[:6][].en] | add), .first.y]' '[6,"111111","0"]'
}

@test "wide counters are proven by induction, and a difference out of reach stays undecided" {
    counter 40 "q38, q39" >first.bench
    counter 40 "q39, q38, q39" >same.bench
    counter 40 "q37, q39" >other.bench
    expect 0 minterm equiv first.bench same.bench --effort 1
    output_has induction
    expect 3 minterm equiv first.bench other.bench --effort 1 --to json
    json_is .equal null
}
