#!/usr/bin/env bats
# The limits of state machines are reached, and one step past them is refused.
# shellcheck disable=SC2016 # boundary expands its command
load ../support/common
load ../support/limits

@test "sizes of a state table" {
    boundary 1024 'ring 1 1 $n | m stats - --from kiss'
    boundary 256 'ring $n 1 2 | m stats - --from kiss'
    boundary 256 'ring 1 $n 2 | m stats - --from kiss'
    boundary 4096 'text "\".i 13\n.o 1\n\" + \"\".join(f\"{i:013b} a a {i % 2}\n\" for i in range(n))" | m stats - --from kiss'
    boundary $((4 << 20)) 'text "(\"State,x,Next,z\nA,0,A,0\nA,1,B,0\nB,0,A,1\nB,1,B,1\" + \"\n\".ljust(1000) * 5000)[:n]" >a.csv
        m stats a.csv' 2
    expect 0 m stats a.csv --from states
}

# Each row tests one input and gives one output, so they cut the inputs into 2^n parts.
@test "overlapping rows" {
    boundary 16 'text "f\".i {n}\n.o {n}\n\" + \"\".join(\"{0} a * {0}\n\".format((\"-\" * i + \"1\").ljust(n, \"-\"))
        for i in range(n))" | m stats - --from kiss'
    stderr_has "65536 ways"
}

@test "the machine of any source" {
    boundary 1024 'circuit_of "register r[11]; next r = r == N - 1 ? 0 : add(r, 1); output y = r == 0" stats --reduce'
    boundary 12 'circuit_of "input a[N]; register r[4]; next r = add(r, parity(a)); output y = r == 0" stats --reduce'
    stderr_has "65536 transitions"
    boundary 256 'circuit_of "input a[N]; register r; next r = r ^ a[0]; output y = r" stats --reduce'
    boundary 256 'circuit_of "input a; register r; next r = r ^ a; output y[N] = repeat(r, N)" stats --reduce'
}

# A Johnson counter of 512 flip-flops has 1,024 states, and with its inverter 513 gate inputs.
@test "the work of listing states" {
    boundary $(((1 << 18) - 513)) 'text "\"OUTPUT(y)\nq0 = DFF(t)\nt = NOT(q511)\n\" +
        \"\".join(f\"q{i + 1} = DFF(q{i})\n\" for i in range(511)) +
        \"y = AND(%s)\n\" % \",\".join(f\"q{i % 512}\" for i in range(n))" >a.bench; m stats a.bench --reduce'
    stderr_has "$((1 << 28)) gate inputs"
}

@test "explain leaves out the sections of a machine that are too large" {
    boundary 16 'ring 1 1 $n | m explain - --from kiss --reduce && grep -q "implication table has a cell" result' 1
    grep -q "implication table is too large" result
    local counter='input a[N]; register r[3]; next r = r == 4 ? 0 : add(r, a[0]); output y = all(a), z = r[2]'
    boundary 5 "circuit_of '$counter' explain && grep -q 'The unused states' result" 1
    boundary 5 "circuit_of '$counter' explain && ! grep -q 'too long to show' result" 1
    grep -q "With 9 bits of state and input" result
}
