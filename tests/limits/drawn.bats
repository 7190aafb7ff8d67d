#!/usr/bin/env bats
# The limits of drawn circuits that take seconds to reach.
# shellcheck disable=SC2016 # boundary expands its command
load ../support/common
load ../support/limits
load ../support/digital
load ../support/logisim

# A gate of 64 inputs has 65 pins. They stand in two circuits, as one has a limit of its own.
many_pins() {
    local gates=$((($1 - 2) / 65)) gate
    gate=$(part "AND Gate" %.0f00,1000 inputs=64)
    {
        { input A 10,10 && output Y 10,10 && library='' part a 100,100 && library='' part b 200,200; } | circuit main
        { seq -f "$gate" $((gates / 2)) && yes "$(part Tunnel 10,10)" | head -n $((($1 - 2) % 65)); } | circuit a
        seq -f "$gate" $((gates - gates / 2)) | circuit b
    } | project 3.8.0 >a.circ
}

many_subcircuits() {
    seq "$1" | awk '{ print "file " $1 ".dig\nIn 0,0 Label=A\nOut 0,0 Label=Y" }'
    printf '%s\n' "file top.dig" "In 3,0 Label=A" "Out $((3 * $1 + 3)),0 Label=Y"
    seq "$1" | awk '{ print $1 ".dig " 3 * $1 ",0" }'
}

@test "the pins of Logisim's parts" {
    boundary 8000000 'many_pins $n; m stats a.circ'
    stderr_has "8000000 pins"
}

@test "different subcircuits" {
    boundary 10000 'many_subcircuits $n | sketch; m stats top.dig'
    stderr_has "10000 circuits"
}

@test "inputs with X in one row" {
    boundary 24 '{ echo file a.dig; seq $n | sed "s/.*/In 0,& Label=x&/"; echo "Out 0,0 Label=Y"; echo "VDD 0,0"
        printf "%s\n" test "| $(names " ") Y" "| $(yes X | head -n $n | xargs) 1"; } | sketch
        m test a.dig && grep -q "$((1 << n)) checks" result'
    stderr_has "24 inputs"
}

# 131,072 steps are 7,281 turns. The 33,792 delayed bits would allow 7,567.
@test "the most steps in which feedback settles" {
    between 7275 7290 'race "$(printf "%s\n" "In 0,20 Label=a Bits=64" "Delay "{0,2}",20 Bits=64 delayTime=256" \
        "Delay 4,20 Bits=64 delayTime=16" "Out 6,20 Label=b Bits=64")"' 1
    grep -q oscillates result
}
