#!/usr/bin/env bats
load ../support/common

@test "every PLA benchmark loads with the ports that the targets list" {
    while read -r name inputs outputs _; do
        expect 0 minterm convert "$DATA/pla/$name.pla" --to pla
        output_has ".i $inputs"$'\n'".o $outputs"$'\n'
    done < <(tail -n +2 "$DATA/pla/targets.tsv")
}
