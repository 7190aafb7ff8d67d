# For tests that run Verilog and bitstreams in the outside tools.
# shellcheck disable=SC2034,SC2154 # bats sets $status and $output; tests use BENCHES

BENCHES=$ROOT/tests/support/benches

# silently COMMAND...: it must succeed and print nothing.
silently() {
    run "$@"
    [[ $status == 0 && -z $output ]] || fail "exit $status from: $*" "$output"
}

# is_warning_free FILE
is_warning_free() {
    silently iverilog -g2005 -Wall -t null "$1"
    silently verilator --lint-only -Wall "$1"
    silently yosys -q -p 'hierarchy -check -auto-top; proc; flatten; check -assert' "$1"
}

# run_bench IVERILOG_ARGUMENT...: leaves what the simulation printed in $output.
run_bench() {
    iverilog -o bench "$@"
    run vvp -n bench
}

# bench_passes IVERILOG_ARGUMENT...
bench_passes() {
    run_bench "$@"
    [[ $status == 0 && $output == *PASS* ]] || fail "the bench did not pass:" "$output"
}

# unpack BITSTREAM PACKAGE NAME=PIN...: writes chip.v, the module `chip` with those ports. The pins
# come from the test and not from pins.pcf, so wrong wiring cannot cancel out.
unpack() {
    iceunpack "$1" chip.asc
    printf '%s\n' "${@:3}" | sed 's/^/set_io /; s/=/ /' >chip.pcf
    icebox_vlog -s -c -d "$2" -p chip.pcf chip.asc >unpacked.v
    yosys -q -p 'read_verilog unpacked.v; proc; opt_clean; write_verilog -noattr chip.v' >/dev/null
}

# bus NAME PIN...: an argument for `unpack`, from the top bit down.
bus() {
    local name=$1 bit=$(($# - 1)) pin
    for pin in "${@:2}"; do
        echo "${name}[$((--bit))]=$pin"
    done
}

# press KEYS PARAMETER=VALUE...: runs chip.v in buttons_tb.
press() {
    local parameters=("${@:2}")
    echo "$1" >keys.txt
    run_bench "${parameters[@]/#/-Pbuttons_tb.}" "$BENCHES/buttons_tb.v" chip.v
}

# Yosys's models of the block RAM, for a bitstream that has some.
ice40_cells() {
    echo "$(dirname "$(readlink -f "$(command -v yosys)")")/../share/yosys/ice40/cells_sim.v"
}
