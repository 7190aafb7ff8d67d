load ../support/common

# reads_back SOURCE... -- FLAG...: the printed text is proven equal to its source.
reads_back() {
    local source=()
    while [[ $1 != -- ]]; do
        source+=("$1")
        shift
    done
    expect 0 minterm min "${source[@]}" "${@:2}" -o result.logic
    expect 0 minterm equiv "${source[@]}" result.logic
}

# joined SEPARATOR FORMAT COUNT
joined() {
    local text
    text=$(for ((i = 1; i <= $3; i++)); do printf '%s%s' "$1" "${2//#/$i}"; done)
    printf '%s' "${text#"$1"}"
}

@test "min prints one equation a line" {
    expect 0 minterm min @trio
    output_is "V = AC' + B'C" "X = A'B" "Y = ABC" "Z = A'B'C'"
}

@test "don't cares are used, in sums and in products" {
    expect 0 minterm min -e "F(A,B,C) = m(1,2,3,6) + d(4,5)"
    output_is "F = A'C + BC'"
    expect 0 minterm min -e "F = AB + AC" --form pos
    output_is "F = A(B + C)"
}

@test "constants, and inputs that no longer appear, keep their ports" {
    expect 0 minterm min -e "F = AB + AB'; G = A + A'; H = BB'"
    output_is "input A, B" "F = A" "G = 1" "H = 0"
    expect 0 minterm min -e "F = AB + AB'; G = A + A'; H = BB'" --form pos
    output_is "input A, B" "F = A" "G = 1" "H = 0"
    expect 0 minterm min -e "F = 1"
    output_is "F = 1"
}

@test "each notation, and LaTeX" {
    expect 0 minterm min -e "F = A'B' + C" --notation c
    output_is "F = ~A & ~B | C"
    expect 0 minterm min -e "F = A'B' + C" --notation bar
    output_is $'F = A\xCC\x85 B\xCC\x85 + C'
    expect 0 minterm min -e "F = A'B' + x1" --to latex
    output_is '\begin{align*}' '  F &= \overline{A}\,\overline{B} + x_{1}' '\end{align*}'
}

@test "LaTeX reads back with its inputs in order, used or not" {
    local text
    for text in 'input B, n[2], U; F = B n[0]' 'input C, B, A; F = A + BC; G = 0' \
        'input sel, "a b", data[11:10]; F = sel & "a b" | ~sel & data[10]'; do
        minterm min -e "$text" -o result.tex
        expect 0 minterm equiv -e "$text" result.tex
    done
}

@test "LaTeX reads back with keep, and with its outputs in order" {
    minterm min -e "G = AB + AB'; keep F = AB + A'C + BC; H = C" -o result.tex
    expect 0 minterm min result.tex
    output_is "G = A" "keep F = AB + A'C + BC" "H = C"
}

@test "a name that a PLA cannot spell draws a warning" {
    expect 0 minterm min -e '"a b" + c' --to pla
    stderr_has "'a b' become 'a_b'"
}

@test "LaTeX with odd names and long formulas compiles" {
    local text="\"a_b%\" = \"x&{\" ^ s_1 ^ c[2] ^ D ^ E"
    minterm min -e "$text" --to latex >sop.tex
    minterm min -e "$text" --to latex --form pos >pos.tex
    printf '%s\n' '\documentclass{article}\usepackage{amsmath}\begin{document}' \
        '\input{sop}\input{pos}\end{document}' >page.tex
    expect 0 pdflatex -halt-on-error page.tex
    output_lacks Overfull
}

@test "--all chains the alternatives, and says where they differ" {
    expect 0 minterm min -e "F(A,B,C) = m(0,1,3,4,6,7)" --all
    output_is "F = AB + A'C + B'C' = AC' + A'B' + BC"
    expect 0 minterm min -e "F(A,B) = m(3) + d(1,2)" --all
    output_is "input A, B" "F = A = B" "dontcare F: AB' + A'B"
    reads_back -e "F(A,B) = m(3) + d(1,2)" -- --all
}

@test "a list that is cut short says so" {
    expect 0 minterm min -e "F(A,B,C,D,E) = m(1-30)" --max-solutions 5
    output_has "# the list of solutions is cut short"
    expect 0 minterm min -e "F(A,B,C,D,E) = m(1-30)" --max-solutions 23 --to json
    json_is '[.complete, (.outputs[0].solutions | length)]' '[false,23]'
    expect 0 minterm min -e "F(A,B,C,D,E) = m(1-30)" --max-solutions 24 --to json
    json_is '[.complete, (.outputs[0].solutions | unique | length)]' '[true,24]'
}

@test "--share counts a term once" {
    local text="F = AB + A'C; G = AB + BC'"
    expect 0 minterm min -e "$text" --to json
    json_is '[.terms, .literals, .lower_bound, .proven]' '[4,8,4,true]'
    expect 0 minterm min -e "$text" --share --to json
    json_is '[.terms, .literals, .literals_proven]' '[3,6,true]'
    json_is '[.outputs[].solutions]' '[[["11-","0-1"]],[["11-","-10"]]]'
}

@test "a PLA of either form reads back" {
    for form in sop pos; do
        expect 0 minterm min @trio --share --form "$form" -o trio.pla
        expect 0 minterm equiv @trio trio.pla
    done
}

@test "--hazard-free adds the consensus term and keeps it" {
    expect 0 minterm min -e "F = AB + A'C" --hazard-free
    output_is "keep F = AB + A'C + BC"
    expect 0 minterm min -e "F = AB + A'C" --hazard-free --form pos
    output_is "keep F = (A' + B)(A + C)(B + C)"
}

@test "a kept output is not minimised back into a hazard" {
    expect 0 minterm min -e "keep F = AB + A'C + BC; G = AB + A'C + BC"
    output_is "keep F = AB + A'C + BC" "G = AB + A'C"
    expect 0 minterm min -e "keep F = AB + A'C + BC; G = AB" --share --to json
    json_is .terms 3
}

@test "--phase auto complements only where that is cheaper" {
    expect 0 minterm min -e "F = A + B + C; G = AB" --phase auto
    output_is "F' = A'B'C'" "G = AB"
    expect 0 minterm min -e "F = A + B + C; G = AB" --phase auto --to pla
    output_has ".ob F' G"
    expect 0 minterm min -e "F = A ^ B; G = (A ^ B)'" --phase auto --share --to json
    json_is '[.terms, ([.outputs[].complemented] | sort)]' '[2,[false,true]]'
    reads_back -e "F = $(joined '' '(a# + b#)' 30)" -- --phase auto
}

@test "--max-terms exits 1 past its limit, after the result" {
    expect 0 minterm min @trio --max-terms 2
    expect 1 minterm min @trio --max-terms 1
    stderr_has "'V' has 2 terms, more than the 1 allowed"
    output_has "V = AC' + B'C"
    expect 1 minterm min @trio --max-terms 4 --share
    stderr_has "the circuit has 5 terms"
}

@test "an output with the name of an input reads back" {
    printf '%s\n' '.i 2' '.o 2' '.ilb a b' '.ob a b' '1- 10' '00 01' >clash.pla
    expect 0 minterm min clash.pla -o result.logic
    expect 0 minterm equiv clash.pla result.logic --by-position
}

@test "wide functions whose complements explode are proven minimal" {
    expect 0 minterm min -e "F = $(joined ' + ' 'a# b#' 65)" --to json
    json_is '[.terms, .literals, .proven]' '[65,130,true]'
    expect 0 minterm min -e "F = ($(joined + a# 17))($(joined + 'b#c#d#e#f#' 17))" --to json
    json_is '[.terms, .literals, .proven]' '[289,1734,true]'
}

@test "the carry of an 8-bit adder has 511 terms" {
    for i in {0..7}; do
        echo "c$((i + 1)) = a$i b$i + (a$i ^ b$i) c$i"
    done >carry.logic
    expect 0 minterm min carry.logic --only c8 --exact --to json
    json_is '[.terms, .proven]' '[511,true]'
}

@test "a form that explodes is refused, with advice" {
    expect 3 "$PLAIN" min -e "F = $(joined ' ^ ' x# 40)"
    stderr_has "'F' is too large as a sum of products"
    stderr_has "--optimise area"
}

# Scattered rows of 60 inputs. With `planted`, the output is x0 x1' + x2 x3 x4, and otherwise random.
scattered() {
    awk -v planted="$1" 'BEGIN {
        print ".i 60\n.o 1\n.type fr"
        for (row = 0; row < 300; row++) {
            for (i = 0; i <= 60; i++) {
                state = (state * 75 + 74) % 65537
                x[i] = int(state / 128) % 2
                if (i < 60) printf "%d", x[i]
            }
            print " " (planted ? x[0] && !x[1] || x[2] && x[3] && x[4] : x[60])
        }
    }'
}

@test "a sparse table gives up the terms that made it" {
    scattered 1 >planted.pla
    expect 0 minterm min planted.pla --effort 1
    output_has "z0 = x0x1' + x2x3x4"
}

@test "an unproven result says so, and --exact exits 3" {
    scattered 0 >noise.pla
    expect 0 minterm min noise.pla --effort 1
    output_has "not proven minimal; at least"
    expect 3 "$PLAIN" min noise.pla --effort 1 --exact --to json
    json_is '[.proven, .lower_bound < .terms]' '[false,true]'
    stderr_has "the minimum is not proven"
}

@test "a terminal is shown progress, and Ctrl-C prints the best cover so far" {
    # Forty copies of a hard output, so that most of the work lies after the first progress line.
    scattered 0 | awk '/^\.o/ { $2 = 40 } /^[01]/ { for (i = 1; i < 40; i++) $(i + 2) = $2 } 1' >noise.pla
    expect 130 interrupt_after " terms" "$PLAIN" min noise.pla -o best.pla
    output_has "the best cover so far"
    expect 0 "$PLAIN" equiv noise.pla best.pla
}

@test "options are checked" {
    expect 2 minterm min @trio --effort 10
    stderr_has "--effort"
    expect 2 minterm min @trio --phase sometimes
}
