load ../support/common
load ../support/hdl

# Minimises one table, checks the result's Verilog, and checks that Verilog against the table too.
check_table() {
    local name
    name=$(basename "$1" .pla)
    "$PLAIN" min --share "$1" --to pla -o "$name.pla"
    "$PLAIN" verilog "$name.pla" --optimise none -o "$name.v"
    "$PLAIN" check "$1" --design "$name.v"
    echo "$name" >>passed
}

small_tables() {
    awk '$1 == ".i" { if ($2 <= 10) print FILENAME; nextfile }' "$DATA"/pla/*.pla
}

@test "every table of up to 10 inputs goes through min --share and check" {
    export -f check_table
    export PLAIN
    # shellcheck disable=SC2016 # the inner shell expands it
    small_tables | xargs -d '\n' -P 2 -n 1 bash -ec 'echo "$1"; check_table "$1"' check
    (($(wc -l <passed) == $(small_tables | wc -l) && $(wc -l <passed) > 50))
}

@test "both readings of the notice pass check, and each fails the other's bench" {
    for reading in table equations; do
        expect 0 minterm check "$DATA/notice-12.txt" --pick "$reading" --keep "$reading"
        output_has 'PASS, 8 vectors'
    done
    expect 1 minterm check "$DATA/notice-12.txt" --pick table --design equations/design.v
    output_has 'with A=1 B=0 C=0'
    output_has 'with A=1 B=1 C=1'
    output_has '2 of 8'
}

@test "netlists in each format pass check and draw no warning" {
    for file in iscas85/c432.v iscas89/s298.blif iscas89/s344.bench epfl/ctrl.aig blif/dekoder.blif; do
        for goal in none area; do
            expect 0 "$PLAIN" check "$DATA/netlists/$file" --optimise "$goal" --keep kept
            is_warning_free kept/design.v
        done
    done
}
