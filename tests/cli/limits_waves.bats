#!/usr/bin/env bats
# The limits of simulation and of dumps are reached, and one step past them is refused.
# shellcheck disable=SC2016,SC2034 # boundary expands its command, and the helpers read n
load ../support/common
load ../support/limits

WIRE='"$var wire 1 ! a $end"'

@test "sizes in a dump" {
    boundary $((1 << 23)) 'dump "\"\$var wire $n ! a \$end\"" "\"b1 !\"" --list'
    boundary 1000 'dump "\"\$scope module s \$end \" * n + $WIRE" "\"1!\"" --list'
    boundary 16384 'dump "\"\$var wire 1 ! %s \$end\" % (\"a\" * n)" "\"1!\"" --list'
    boundary 7 'dump "$WIRE" "\"1!\n#922337203685477580$n\"" --list' 2
    boundary $(((16 << 20) - 1)) 'dump "\"\$var string 1 ! a \$end\"" "\"s\" * n + \" !\"" --list'
}

@test "sizes of a WaveDrom diagram" {
    boundary 1024 'dump "$WIRE" "\"\".join(f\"{i % 2}!\n#{i + 1}\n\" for i in range(n))" --to wavedrom'
    boundary 20000 'dump "\"\".join(f\"\$var wire 1 s{i} s{i} \$end \" for i in range(20))" \
        "\"\".join(f\"#{i // 20}\n{i // 20 % 2}s{i % 20}\n\" for i in range(n))" --to wavedrom'
    stderr_has "20000 changes"
}

@test "sizes of a run" {
    boundary 256 'm sim -e "F = AB" --exhaustive --jobs $n' 2
    boundary 32 'begins sim -e "F = $(names " & ")" --exhaustive'
    boundary 4096 'circuit_of "input a[13], d; memory m[N][1]; next m[a] = d; output y = m[a]" \
        sim a=0 d=1 --cycles 2 --signals "m[*]" --to csv'
    boundary 1000000 'circuit_of "register r[20]; next r = add(r, 1); output y = r == N - 1" sim --until y --summary'
}

# 2^40 vectors take minutes, so the run is stopped once it shows its progress.
@test "the inputs of a summary" {
    n=40 && expect 130 interrupt_after "simulated" "$PLAIN" sim -e "F = $(names " & ")" --exhaustive --summary
    n=41 && expect 3 m sim -e "F = $(names " & ")" --exhaustive --summary
    stderr_has "40 with --summary"
}

# The period of the delays is a prime.
@test "times and delays" {
    boundary 1024 'm sim -e "F = !A" --random $n --period $((1 << 52))ps --vcd run.vcd'
    boundary 1024 'm sim -e "F = !A" --random $n --period $((1 << 52))ps --delay 1s'
    stderr_has "2^62 ps"
    boundary $(((1 << 31) - 1)) 'm sim -e "F = !A" --exhaustive --delay ${n}ps --period 2147483659ps'
    stderr_has "have in common"
}
