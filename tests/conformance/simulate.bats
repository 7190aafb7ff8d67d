#!/usr/bin/env bats
# The engines on the public benchmarks.
load ../support/common

@test "the engines and their paths agree on every ISCAS circuit" {
    local file options
    for file in "$DATA"/netlists/iscas8[59]/*.bench; do
        "$PLAIN" sim "$file" --random 300 -o expected.csv
        for options in --portable "--engine cycle" "--engine event" "--delay 1"; do
            # shellcheck disable=SC2086
            "$PLAIN" sim "$file" --random 300 --to csv $options | cmp - expected.csv
        done
    done
}

@test "the EPFL multiplier multiplies and the adder adds" {
    python3 -c 'import random
random.seed(1)
print("a,b,f")
for a, b in ((random.getrandbits(64), random.getrandbits(64)) for _ in range(5000)):
    print(a, b, a * b, sep=",")' >products.csv
    expect 0 minterm sim "$DATA/netlists/epfl/multiplier.aig" --vectors products.csv --summary
    stderr_has "5000 vectors passed"
    expect 0 minterm sim "$DATA/netlists/epfl/adder.aig" a=0xffffffffffffffffffffffffffffffff b=3
    output_is "f = 2" "cOut = 1"
}
