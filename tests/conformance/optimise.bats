#!/usr/bin/env bats
# Public circuits, optimised: ABC must find each result equal, and must not do better itself.
load ../support/common

# In two-input gates, with free inverters.
abc_gates() {
    local library=$ROOT/tests/bench/two_input.genlib
    berkeley-abc -c "read_library $library; read $1; strash; dc2; dc2; dch; amap -m; print_stats" |
        sed -n 's/.*area *= *\([0-9]*\).*/\1/p'
}

# check_equal GOAL FILE
check_equal() {
    expect 0 "$PLAIN" convert "$2" --optimise "$1" --to bench -o result.bench
    [[ $stderr != *prove* ]] || fail "$stderr"
    expect 0 berkeley-abc -c "cec -n $2 result.bench"
    output_has 'Networks are equivalent'
}

check_area() {
    check_equal area "$1"
    expect 0 "$PLAIN" stats result.bench --to json
    json_is ".gates <= $(abc_gates "$1")" true || fail "$1: $output"
}

@test "netlists are equal and no larger than ABC's" {
    for name in iscas85/c432.bench iscas85/c1908.bench epfl/ctrl.aig epfl/router.aig; do
        check_area "$DATA/netlists/$name"
    done
}

@test "two-level files are equal and no larger than ABC's" {
    for name in 5xp1 9sym t481 cordic duke2; do
        check_area "$DATA/pla/$name.pla"
    done
}

@test "shallow results are equal" {
    for name in iscas85/c880.bench epfl/router.aig iscas89/s344.bench; do
        check_equal depth "$DATA/netlists/$name"
    done
}

@test "the 64-bit nim product is small, shallow and equal to its source" {
    local goal field limit
    while read -r goal field limit; do
        expect 0 "$PLAIN" convert @nim_product -p N=64 --optimise "$goal" -o result.bench
        expect 0 "$PLAIN" stats result.bench --to json
        json_is ".$field <= $limit" true
        expect 0 "$PLAIN" equiv @nim_product -p N=64 result.bench
    done <<<$'area gates 3569\ndepth depth 15'
}
