load ../support/common

@test "every teaching case gets its stated minimum" {
    local count=0
    while IFS='|' read -r name variables on dont_care terms literals covers; do
        inputs=$(seq -s, -f 'x%g' "$variables")
        expect 0 minterm min -e "F($inputs) = m($on) + d($dont_care)" --all --to json
        echo "$name"
        json_is '[.terms, .literals, (.outputs[0].solutions | unique | length)]' \
            "[$terms,$literals,$covers]"
        json_is '[.proven, .literals_proven, .complete]' '[true,true,true]'
        count=$((count + 1))
    done < <(tail -n +2 "$DATA/cases.tsv" | tr '\t' '|')
    ((count > 0))
}

@test "the notice's equations come out minimal" {
    expect 0 minterm min "$DATA/notice-12.txt" --pick equations
    output_is "V = AC' + B'C" "X = A'B" "Y = ABC" "Z = A'B'C'"
}

@test "no benchmark has more terms than Espresso's, or a bound above a known cover" {
    local all_terms=0 all_literals=0 espresso_literals=0 proven=0
    while IFS='|' read -r name _ _ peer_terms peer_literals _ _ best is_minimum; do
        read -r terms literals bound < <("$PLAIN" min "$DATA/pla/$name.pla" --share --to json |
            jq -r '"\(.terms) \(.literals) \(.lower_bound)"')
        ((terms <= ${peer_terms:-$best})) || fail "$name has $terms terms"
        ((bound <= best)) || fail "$name has the bound $bound, above a cover of $best"
        [[ $is_minimum == no ]] || ((terms >= best)) || fail "$name is below its minimum"
        proven=$((proven + (terms == bound)))
        if [[ -n $peer_terms ]]; then
            all_terms=$((all_terms + terms))
            all_literals=$((all_literals + literals))
            espresso_literals=$((espresso_literals + peer_literals))
        fi
    done < <(tail -n +2 "$DATA/pla/targets.tsv" | tr '\t' '|')
    ((all_terms <= 20150)) || fail "$all_terms terms in all"
    ((all_literals <= espresso_literals)) || fail "$all_literals literals in all"
    ((proven >= 135)) || fail "only $proven are proven"
}

@test "wide benchmarks read back in each form, under the sanitizers" {
    for name in apex3 b4 newcwp o64 x2dn; do
        for flags in "--share" "--phase auto --effort 1"; do
            # shellcheck disable=SC2086 # the flags are several words
            expect 0 minterm min "$DATA/pla/$name.pla" $flags -o result.logic
            expect 0 "$PLAIN" equiv "$DATA/pla/$name.pla" result.logic
        done
    done
}
