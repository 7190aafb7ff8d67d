#!/usr/bin/env bats
# The limits of the other commands are reached, and one step past them is refused.
# shellcheck disable=SC2016 # boundary expands its command
load ../support/common
load ../support/limits

@test "tables, canonical forms and pipelines" {
    boundary 24 'begins table -e "F = $(names " & ")"'
    boundary 64 'begins table -p N=$n -e "circuit c(N); input a[24]; output y[N] = resize(a, N); end"'
    stderr_has "2^30 cells"
    boundary 16 'm min -e "F = $(names " & ")" --form minterms'
    boundary 1000 'm verilog -e "F = AB" --pipeline $n' 2
}

@test "maps, explanations and hazards" {
    boundary 6 'm kmap -e "F = $(names " + ")"'
    boundary 8 'm explain -e "F = $(names " + ")" --method qm'
    boundary 6 'm explain -e "F = $(names " + ")" --method kmap'
    boundary 20 'm hazards -e "F = $(names " + ")"'
}

@test "marking" {
    boundary 12 'printf "name,F\nAda,%s\n" "$(names " + ")" >answers.csv; m grade -e "F = $(names " + ")" answers.csv'
    boundary 20000 'text "\"name,F\nAda,\" + \"A\".ljust(n - 2) + \"+A\n\"" >long.csv
        m grade -e "F = A" long.csv --to csv; grep -q ,correct result' 1
    mkdir class
    boundary $((16 << 20)) 'text "\"F = A\n#\".ljust(n)" >class/ada.logic
        m grade -e "F = A" class --to csv; ! grep -q unreadable result' 1
    rm class/ada.logic && mkdir class/{ada,bob} && echo "F = A" | tee class/ada/a.logic >class/bob/b.logic
    boundary 4096 'seq -f class/ada/%.0f.bin 2 $n | xargs touch; m grade -e "F = A" class --to csv; grep -q ^ada.*,correct result' 1
    grep -q "4096 files" result
}

@test "worksheets" {
    boundary 5000 'm worksheet --count $n' 2
    boundary 26 'circuit_of "register r[2]; next r = add(r, 1); output y[N - 2] = resize(r, N - 2)" \
        worksheet --topic counter --flipflop d'
    stderr_has "26 questions"
    for topic in counter timing; do
        boundary 6 "circuit_of 'register r[N]; next r = add(r, 1); output y = r[N - 1]' worksheet --topic $topic"
    done
    boundary 16 'ring 1 1 $n >ring.kiss; m worksheet ring.kiss --topic state-reduction'
    boundary 3 'ring $n 1 4 >ring.kiss; m worksheet ring.kiss --topic state-reduction'
}

# draw.bats has the inputs, select lines and terms of the realisations.
@test "drawings" {
    boundary 400 'm draw -p N=$n -e "circuit c(N); input a[N], b[N]; output y = a & b; end"'
    boundary 2000 'circuit_of "input a[999]; output y[N - 1998] = repeat(all(a), N - 1998)" draw' # 999 ports and 999 gate inputs
    stderr_has "2000 pins"
    boundary 64 'ring 1 1 $n | m draw - --from kiss --as states'
    for form in mux decoder rom pla; do
        boundary 16 "circuit_of 'input a[3]; output y[N] = repeat(parity(a), N)' draw --as $form"
        stderr_has "16 outputs"
    done
    boundary 198 'circuit_of "input a[8], b[8]; output y[8]; var t = a ^ b
        for i in 1..N; t = add(t, 1); end; y = t" draw --as blocks' # four blocks, and two for each sum
}

# Each gate reads the three before it, and one wire goes to the output.
@test "the wires of a block diagram" {
    boundary 333 'circuit_of "input a[8], b[8], c[8]; output y[8]; var t = [a, b, c]
        for i in 3..N + 2; t = t + [t[i - 1] & t[i - 2] & t[i - 3]]; end; y = t[N + 2]" draw --as blocks'
    stderr_has "1000 wires"
}

@test "games" {
    boundary $(((1 << 21) - 1)) 'm game --take 1,2 --size $n'
    boundary $((1 << 20)) 'm game --coins ruler --size $n'
    boundary 3 'm game --coins "$(yes 1 | head -n $n | paste -sd,)" --size "$(yes 2 | head -n $n | paste -sd,)"' 2
    boundary 32 'm game --coins any --size $n'
    boundary 23 'm game --coins 22 --size $n' # 22 powers of two, their sum, and then 2^22
}

# Amounts up to n give 1 + 2 + ... + n moves from heaps up to n.
@test "the moves of a subtraction game" {
    boundary 8191 'm game --take "$(seq -s, $n)" --size $n'
    stderr_has "33554432 moves"
}

@test "coin players" {
    boundary 64 'm game --coins 2 --size $n --to logic'
    boundary 16 'm game --coins 1,1,1 --size $n,16,16 --to logic'
    boundary 19 'm game --coins any --size $n --to logic' # the last coin is worth 2^(n - 1)
}

@test "recode" {
    boundary 16 'm recode -e "P = $(names " & "); Q = !x1"'
    boundary 64 'm recode --list 1 -p N=$n -e "circuit c(N); input a[7]; output y = decode(a, N - 1); end"'
}

@test "boards and pin files" {
    boundary 1000 'text "\"minterm-board 1\npart hx1k tq144\n\" + \"\".join(\"led %d L%d\n\" % (i + 1, i) for i in range(n))" >many.board
        rm -rf result; m fpga -e "F = 1" --board many.board --no-build'
    boundary 1000 'text "\"\".join(f\"set_io p{i} {i + 1}\n\" for i in range(n))" >many.pcf
        rm -rf result; m fpga -e "F = 1" --board icestick --pcf many.pcf --no-build'
}
