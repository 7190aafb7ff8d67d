#!/usr/bin/env bats
load ../support/common
load ../support/netlists

netlists() {
    find "$DATA/netlists" -name '*.bench' -o -name '*.blif' -o -name '*.aig' -o -name '*.v' | sort
}

@test "every netlist loads without Yosys" {
    local count=0
    for file in $(netlists); do
        read_directly "$file"
        count=$((count + 1))
    done
    ((count > 0))
}

@test "ABC finds each netlist equal to what we write of it" {
    for file in $(netlists | grep -v '\.v$'); do
        # ABC's cec cannot take .exdc, so both sides lose it.
        sed '/^\.exdc/,$d' "$file" >source.blif
        source=source.${file##*.}
        [[ $source == source.blif ]] || cp -f "$file" "$source"
        for extension in blif aig bench; do
            "$PLAIN" convert "$source" -o "out.$extension" 2>/dev/null
            berkeley-abc -q "read $source; strash; zero; write_aiger theirs.aig"
            berkeley-abc -q "read out.$extension; strash; zero; write_aiger ours.aig"
            # Registers keep their order, so cec may match them by position like ports.
            abc_agrees "&cec theirs.aig ours.aig" || fail "$file as $extension"
            rm theirs.aig ours.aig
        done
    done
}

@test "the forms of one circuit agree" {
    local count=0
    for file in $(netlists | grep -E '\.(v|blif)$'); do
        stem=${file%.*}
        for other in "$stem.bench" "${stem%_size_*}.aig"; do
            [[ -e $other ]] || continue
            # The ISCAS-85 Verilog has the ports in another order, and calls 241 N241_I or N241_O.
            if [[ $file == *iscas85* ]]; then
                ports=$("$PLAIN" stats "$file" --to json |
                    jq -r '.inputs, .outputs | map(gsub("[^0-9]"; "")) | join(",")')
                expect 0 "$PLAIN" equiv --by-position "$file" "$other" \
                    --inputs "$(head -1 <<<"$ports")" --only "$(tail -1 <<<"$ports")"
            else
                expect 0 "$PLAIN" equiv "$file" "$other"
            fi
            count=$((count + 1))
        done
    done
    ((count > 0))
}
