#!/usr/bin/env bats
# Tables and equations inside LaTeX and Markdown. Most are F = AB'.
# shellcheck disable=SC2016 # the dollars and backticks belong to the documents
load ../support/common

TABULAR='\begin{tabular}{cc|c} A & B & F \\ \hline 0 & - & 0 \\ 1 & 0 & 1 \\ 1 & 1 & 0 \end{tabular}'
PIPES=$'| A | B | F |\n|---|---|---|\n| 0 | 0 | 0 |\n| 0 | 1 | 0 |\n| 1 | 0 | 1 |\n| 1 | 1 | 0 |\n'

# is_inhibit [FLAG...]: of the file named input.
is_inhibit() {
    expect 0 minterm table input --to csv "$@"
    output_is A,B,,F 0,0,,0 0,1,,0 1,0,,1 1,1,,0
}

@test "a tabular among prose, comments and other tables" {
    cat >input <<'END'
\documentclass{article}
\begin{document}
Some 50\% of it. % $F = A + B$
\begin{tabular}{lr} Part & Count \\ 7408 & 1 \\ LED & 2 \end{tabular}
\begin{tabular}{c|cc} $A \backslash B$ & 0 & 1 \\ 0 & 0 & 0 \\ 1 & 1 & 0 \end{tabular}
\begin{tabular}[t]{@{}r|*{2}{c|}|p{1cm}|l@{}}
\toprule
 & \multicolumn{2}{c}{Inputs} & Output & \\ \cmidrule(lr){2-3}
Case & $A$ & \textbf{B} & $\mathit{F}$ & Note \\[2pt] \midrule
% 0 & 0 & 0 & 1 & old \\
1 & 0 & $\times$ & 0 & R\&D \\
2 & 1 & 0 & \cellcolor{red}\textbf{1} & % the only one
  go \\
3 & 1 & 1 & 0 & \begin{tabular}{l} two \\ lines \end{tabular} \tabularnewline
\bottomrule
\end{tabular}
\end{document}
END
    is_inhibit
}

@test "an array in a formula is a table, and its titles lose their markup" {
    printf '%s\n' 'So \[ \begin{array}{c|cc} C_{in} & \overline{Q_1} & p \land q \\ 0 & 1 & 0 \\ 1 & - & 1 \end{array} \]' >input.tex
    expect 0 minterm table input.tex --to csv
    output_is "Cin,,Q1',p ∧ q" 0,,1,0 1,,x,1
}

@test "a table that has lost its line breaks keeps the rows after a comment" {
    printf '%s\n' 'See $\begin{tabular}{lcc|c} & A & B & F \\ first %{unbalanced & 0 & - & 0 \\ %}old & 1 & 0 & 1 \\ & 1 & 1 & 0 \end{tabular}$.' >input
    is_inhibit
    stderr_has "lost its line breaks"
}

@test "a slip in a table is an error with its place" {
    printf 'Text\n%s\n' "${TABULAR/1 & 0 & 1/1 \& 0 \& \\checkmark}" >input
    expect 2 minterm table input
    stderr_has "input:2:"
    stderr_has "'\\checkmark' is not a value for F"
}

@test "equations in each kind of formula" {
    for formula in '$F = A\overline{B}$' '$$F = A\bar B$$' '\(F = A\overline{B}\)' '\[F = A \cdot \overline{B}\]' \
        $'\\begin{align*}\nF &= A\\overline{B}\\,\\overline{B} \\\\\n&= A\\overline{B}\n\\end{align*}'; do
        printf 'With $A$ and $B$, clearly %s holds.\n' "$formula" >input
        is_inhibit
    done
}

@test "a table and equations that agree need no choice" {
    printf '%s\nHence $F = A\\overline{B}$.\n' "$TABULAR" >input
    is_inhibit
    stderr_has "agree with its table"
}

@test "where they disagree the rows are named, and --pick chooses" {
    printf '%s\nHence $F = \\overline{A}B$.\n' "$TABULAR" >input
    expect 2 minterm table input
    stderr_has "disagree at rows 01 and 10 of A, B"
    stderr_has "at 01 the table has F=0, the equations F=1"
    stderr_has "--pick table or --pick equations"
    is_inhibit --pick table
    expect 0 minterm table input --pick equations --to csv
    output_is A,B,,F 0,0,,0 0,1,,1 1,0,,0 1,1,,0
}

@test "equations may settle a table's don't cares" {
    printf '%s\n$F = A$\n' "${TABULAR/1 & 1 & 0/1 \& 1 \& x}" >input
    expect 0 minterm table input --to csv
    output_has 1,1,,x
}

@test "picking what is not there is an error" {
    echo "$TABULAR" >input
    expect 2 minterm table input --pick equations
    stderr_has "has no equations"
    echo 'Let $F = A$.' >input
    expect 2 minterm table input --pick table
    stderr_has "has no truth table"
}

@test "Markdown: a table among prose, prices and other tables" {
    printf '# Gate\n\nIt costs $5, or $4 | less, 100%% sure.\n\n| Pin | Use |\n|--|--|\n| 1 | A |\n\n%s\nDone.\n' \
        "${PIPES/| A | B | F |/| **A** | \`B\` | \$F\$ |}" >input
    is_inhibit
}

@test "Markdown: tables and equations in code and maths" {
    printf 'Run:\n```sh\nx=1\n```\n\n```\nA B | F\n1 0 | 1\nelse | 0\n```\n' >input
    is_inhibit
    printf 'Just this:\n```pla\n.i 2\n.o 1\n.ilb A B\n.ob F\n10 1\n```\n' >input
    is_inhibit
    for equation in '`F = A + B`' '$F = A + B$' $'\n```math\nF = A + B\n```' $'\n\nF = A + B'; do
        printf '%s\n<!-- $G = A$ -->So %s\n' "$PIPES" "$equation" >input
        expect 2 minterm table input
        stderr_has "disagree at rows 01 and 11"
    done
}

@test "an equation in a sentence, and one that a per cent sign hides" {
    echo "The output is \`F = AB'\`." >input.md
    expect 0 minterm equiv input.md -e 'F = A & !B'
    echo 'Let $F = A$, 100% sure, and $G = B$.' >input
    expect 0 minterm table input
    stderr_has "this comment hides"
}

@test "a plain table among prose is checked against the formulas too" {
    printf 'We measured:\n\n    A B | F\n    1 0 | 1\n    else | 0\n\nSo $F = A$.\n' >input
    for format in latex markdown; do
        expect 2 minterm table input --from $format
        stderr_has "disagree at row 11"
    done
}

@test "several tables are joined if they can be, and otherwise --top picks one" {
    printf '%s\n%s' "$PIPES" "${PIPES/F/G}" >input
    expect 0 minterm table input --to csv
    output_is A,B,,F,G 0,0,,0,0 0,1,,0,0 1,0,,1,1 1,1,,0,0
    printf '%s\n%s' "${PIPES/A/Z}" "$PIPES" >input
    expect 2 minterm table input
    stderr_has "--top: 1 (line 1) or 2 (line 8)"
    is_inhibit --top 2
}

@test "equations in Markdown's lists, quotations and bold type" {
    local answer
    for answer in "- **F** = AB'" "1. F = AB'" "> **F = AB'**" $'F = AB\'A\'\n  + AB\'' \
        $'input A, B\n\n(a) F = A ·\nB\'' 'So $`F = A\bar B`$.'; do
        printf '# Results\n\nThe answer is:\n\n%s\n\nCost = 2 gates\n' "$answer" >notes.md
        expect 0 minterm equiv -e "AB'" notes.md
    done
    printf '# Results\n\n%s\n' "> ${PIPES//$'\n'/$'\n> '}" >input
    is_inhibit
}

@test "an equation that is left in the prose draws a warning" {
    printf '%s\n' '```' "F = AB'" '```' 'and then' '' 'G = A + B' >input
    is_inhibit
    stderr_has "6:1: warning: this line is taken for prose"
}

@test "what LaTeX does not typeset as a formula is not read" {
    printf '%s\n' '\begin{document} \iffalse $F = A$ \ifx ab \fi $F = B$ \else' \
        '\begin{align*} T &= \bar B \\ \intertext{and {\em so}} F &= AT \end{align*}' \
        '\fi \end{document} $F = A + B$' >input
    is_inhibit --only F
}

@test "a column titled like the left side of an equation is checked against it" {
    local title
    for title in '$F(A,B)$' '$F = A\bar B$'; do
        printf '%s\n' "${TABULAR/ F / "$title" }" '$F(A,B) = A$' >input
        expect 2 minterm table input
        stderr_has "disagree at row 11"
    done
}

@test "a legend beside a table is no equation" {
    printf '%s\n' 'Author = Jo Smith' '- A = door (1 = open)' '- F = lamp' '' "$PIPES" >input
    is_inhibit
    [[ $stderr != *warning* ]] || fail "$stderr"
    echo '- F = A and B' >>input
    expect 2 minterm table input
    stderr_has "disagree at rows 10 and 11"
}
