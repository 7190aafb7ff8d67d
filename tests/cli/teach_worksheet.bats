load ../support/common
load ../support/teach

# The minimal answers of each exercise, as `min` finds them from the key.
answers() {
    minterm worksheet "$@" -o sheet.tex --key key.tex && minterm min key.tex --all --to json
}

@test "worksheet: a seed fixes the sheet" {
    minterm worksheet --seed 5 >first.tex
    minterm worksheet --seed 5 | cmp - first.tex
    minterm worksheet --seed 6 >second.tex
    expect 1 cmp first.tex second.tex
}

@test "worksheet: exercises are distinct, until none is left" {
    minterm worksheet --variables 2 --count 14 --key key.tex >sheet.tex
    [[ $(awk '$3 == "question" { print $5 }' key.tex | sort -u | grep -c '0.*1\|1.*0') == 14 ]]
    expect 3 minterm worksheet --variables 2 --count 15
    stderr_has "no new function for exercise 15"
}

@test "worksheet: size and don't cares" {
    expect 0 answers --variables 5 --count 4 --terms 3 --dont-cares 5
    json_is '[.outputs[].solutions[0] | length]' '[3,3,3,3]'
    [[ $(awk '$3 == "question" { print gsub(/x/, "", $5) }' key.tex | paste -sd' ') == "5 5 5 5" ]]
}

@test "worksheet: each trap is there" {
    expect 0 answers --traps corners
    json_is 'all(.outputs[].solutions[]; index("-0-0"))' true
    expect 0 answers --traps wrap
    json_is 'all(.outputs[].solutions[]; any(test("^(-0..|..-0)$")))' true
    expect 0 answers --traps several
    json_is 'all(.outputs[]; .solutions | length > 1)' true
    expect 0 answers --traps no-essential --variables 5
    expect 0 loops key.tex --groups essential
    output_is Q1 Q2 Q3 Q4 Q5 Q6
    expect 0 answers --traps redundant-largest --count 1
    local json=$output
    expect 0 loops key.tex --groups primes
    jq -e --arg primes "${output#Q1 }" '($primes | split(" ") | group_by(gsub("[01]"; "")) | last)
        - (.outputs[0].solutions | flatten) | length > 0' <<<"$json"
    expect 2 minterm worksheet --traps corner
    expect 2 minterm worksheet --traps corners --variables 3
}

@test "worksheet: the key lists every answer, and the sheet none" {
    expect 0 answers --traps several
    [[ $(grep -c 'hangindent' key.tex) == $(jq '[.outputs[].solutions[]] | length' <<<"$output") ]]
    expect 1 grep -q 'minterm-key\|hangindent' sheet.tex
}

@test "worksheet: each student is marked against their own sheet, in its form" {
    printf 'name,group\nÉloïse --> <i>,1\n李 & co,2\n' >class.csv
    minterm worksheet --students class.csv --count 1 --form pos -o sheets.html --key key.html
    is_well_formed sheets.html
    is_well_formed key.html
    local answer
    answer=$(minterm min key.html --form pos | sed -n 's/^"Q1@李 & co" = //p')
    printf 'name,Q1\n李  &  CO,%s\nÉloïse --> <i>,%s\nNobody,A\n' "$answer" "$answer" >answers.csv
    expect 0 minterm grade key.html answers.csv --to csv
    [[ $(cut -d, -f3 <<<"$output" | paste -sd' ') == "verdict minimal wrong unreadable" ]]
}

@test "worksheet: the LaTeX compiles" {
    printf 'name\nÉloïse \\x_1\n李 & co\n' >class.csv
    minterm worksheet --students class.csv --count 1 --given table --title '50% {' --lang fr -o all.tex
    compiles all.tex
}

@test "worksheet: large exercises stay within their pages" {
    minterm worksheet --variables 6 --count 2 --given table -o all.tex
    compiles all.tex
    expect 1 grep Overfull latex.log
}

@test "worksheet: the key's extension chooses its form" {
    minterm worksheet --count 1 -o sheet.tex --key key.html
    is_well_formed key.html
}

@test "worksheet: a damaged key is refused" {
    printf '%% minterm-key form sop\n%% minterm-key inputs A B\n%% minterm-key question Q1 011\n' >key.tex
    expect 2 minterm table key.tex
    stderr_has "key.tex:3:1"
}

@test "worksheet: a sheet is found under a name spelt loosely, if only one could be meant" {
    printf 'Nom;Prénom\nRoy;Léa\nMartin;Thomas\nThomas;Martin\n' >class.csv
    minterm worksheet --students class.csv --count 1 -o sheets.html --key key.html
    printf 'name,Q1\nROY lea,0\nMartin Thomas,0\nmartin thomas,0\n' >answers.csv
    expect 0 minterm grade key.html answers.csv --to csv
    [[ $(cut -d, -f3 <<<"$output" | paste -sd' ') == "verdict wrong wrong unreadable" ]]
    stderr_has "answers.csv:4:1: warning: the key has no sheet"
}
