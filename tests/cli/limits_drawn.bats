#!/usr/bin/env bats
# The limits of drawn circuits are reached, and one step past them is refused.
# shellcheck disable=SC2016 # boundary expands its command
load ../support/common
load ../support/limits
load ../support/digital
load ../support/logisim

# 0.dig has a pad with a two-way pin, and each further file holds the one before.
pads_within() {
    local i
    printf '%s\n' "file 0.dig" "PinControl 0,0" "In 0,0 Label=wr" "In 1,-1 Label=oe" "Out 2,1 Label=rd" \
        "In 3,0 Label=pin InDefault=Z"
    for ((i = 1; i <= $1; i++)); do
        printf '%s\n' "file $i.dig" "$((i - 1)).dig 0,0" "In 0,0 Label=wr" "In 0,1 Label=oe" \
            "In 0,2 Label=pin InDefault=Z" "Out 3,1 Label=rd"
    done
    printf '%s\n' test "| wr oe pin pin_out rd" "| 1 1 Z 1 1" "| 0 0 1 1 1"
}

# The same with a plain wire.
wires_within() {
    local i
    printf '%s\n' "file 0.dig" "In 0,0 Label=A" "Out 0,0 Label=Y"
    for ((i = 1; i <= $1; i++)); do
        printf '%s\n' "file $i.dig" "$((i - 1)).dig 0,0" "In 0,0 Label=A" "Out 3,0 Label=Y"
    done
}

@test "the bits of all pins" {
    boundary 65536 '{ input A 10,10 64; output Y 10,10 64; yes "$(part Tunnel 10,10 label=t width=64)" | head -n $((n - 2)); } |
        save 3.8.0; m stats a.circ'
    stderr_has "4194304 bits"
}

@test "subcircuits within each other" {
    boundary 16 'pads_within $n | sketch; m test $n.dig'
    stderr_has "two-way pin"
    boundary 200 'wires_within $((n - 1)) | sketch; m stats $((n - 1)).dig'
    stderr_has "200 within each other"
}

# The limit is 1,024 + 4 * 24 steps, or 62 turns, and a few more for the simulator's own bits.
@test "the steps in which feedback settles" {
    between 62 65 race 1
    grep -q oscillates result
}

@test "the words that memories start with" {
    boundary $((1 << 24)) 'printf "%s\n" "file a.dig" "ROM 0,0 AddrBits=24 Bits=8 Data=$((n - 1))*1" "In 0,0 Label=A Bits=24" \
        "ROM 0,10 AddrBits=2 Bits=8 Data=1" "In 0,10 Label=B Bits=2" "In 0,2 Label=s" "wire 0,2 0,12" "Out 3,1 Label=D Bits=8" |
        sketch; m sim a.dig A=5 B=0 s=1'
    stderr_has "16777216 words"
    boundary $((1 << 24)) '{ part ROM 500,10 addrWidth=24 "contents=$(printf "addr/data: 24 8\n%d*1" $((n - 1)))"
        part ROM 500,500 addrWidth=2 "contents=$(printf "addr/data: 2 8\n1")"; input A 10,10; output Y 10,10; } |
        save 3.8.0; m sim a.circ A=1'
    stderr_has "16777216 words"
}

@test "the folders in which a subcircuit is sought" {
    { half_adder | sed 's|half.dig|1/&|'; printf '%s\n' "file top.dig" "half.dig 0,0" "In 0,0 Label=A" "In 0,1 Label=B" "Out 3,0 Label=S"; } | sketch
    boundary 2000 'seq $n | xargs mkdir -p; m stats top.dig' 2
    stderr_has "2000 folders"
}
