#!/usr/bin/env bats
load ../support/common

@test "the notice's exercise" {
    expect 0 minterm recode @trio --to json
    json_is '[.terms, .literals, .codes, .proven]' '[4,6,24,true]'
    json_is '.ranking[-1] | [.terms, .literals]' '[5,10]'
    minterm recode @trio -o best.logic
    expect 0 minterm min best.logic --to json
    json_is '[.terms, .literals]' '[4,6]'
}

@test "rankings and programs agree with brute force, shared or not" {
    for case in '1 2' '2 3' '3 4' '4 5'; do
        # shellcheck disable=SC2086 # a seed and a number of outputs
        PATH=$ROOT/build:$PATH python3 -B "$ROOT/tests/support/recode_oracle.py" $case
    done
}

@test "rows where no output is 1 get a word of their own" {
    expect 0 minterm recode @trio --only V,X --to json
    json_is '.code | keys' '["(none)","V","X"]'
}

@test "past eight outputs a search finds a decoder's own code, and claims nothing" {
    awk 'BEGIN { print ".i 4\n.o 16"; for (n = 0; n < 16; n++) { row = n * 7 % 16
        for (b = 8; b >= 1; b /= 2) printf "%d", int(row / b) % 2
        printf " "; for (o = 0; o < 16; o++) printf "%d", o == n; print "" } }' >decoder.pla
    expect 0 "$PLAIN" recode decoder.pla --to json
    json_is '[.terms, .literals, .proven, .complete]' '[4,4,false,false]'
    expect 3 minterm recode decoder.pla --search-inputs
}

@test "outputs that are not one-hot are refused" {
    expect 2 minterm recode -e 'p = a & b; q = a'
    stderr_has "p and q are both 1 on row 11"
    expect 2 minterm recode -e 'p = a & b'
}
