#!/usr/bin/env bats
# One full adder as each tool writes it, and the JR01 booklet's notice on the trio game.
load ../support/common

adder_rows() {
    for row in {0..7}; do
        local ones=$(((row >> 2) + (row >> 1 & 1) + (row & 1)))
        echo "$((row >> 2)),$((row >> 1 & 1)),$((row & 1)),,$((ones >> $1 & 1)),$((ones >> $2 & 1))"
    done
}

@test "every file is the full adder" {
    local count=0 wanted
    for file in "$DATA"/tables/*.*; do
        if [[ $file == */bus-* ]]; then
            wanted=$(echo 'In[2],In[1],In[0],,Sum[1],Sum[0]' && adder_rows 1 0)
        else
            wanted=$(echo A,B,Cin,,S,Cout && adder_rows 0 1)
        fi
        expect 0 minterm table "$file" --to csv
        output_is "$wanted" || fail "in $file"
        expect 0 minterm table - --to csv <"$file"
        output_is "$wanted" || fail "in $file, without its name"
        count=$((count + 1))
    done
    ((count >= 19))
}

@test "the notice's equations give its own simplification" {
    expect 0 minterm min "$DATA/notice-12.txt" --pick equations
    for equation in "V = AC' + B'C" "X = A'B" "Y = ABC" "Z = A'B'C'"; do
        output_has "$equation"
    done
}

@test "the notice's table and equations disagree at two rows" {
    expect 2 minterm min "$DATA/notice-12.txt"
    stderr_has "disagree at rows 100 and 111"
    stderr_has "--pick"
}

@test "both readings of the notice pass in Icarus" {
    expect 0 minterm check "$DATA/notice-12.txt" --pick table
    expect 0 minterm check "$DATA/notice-12.txt" --pick equations
}
