#!/usr/bin/env bats
# Truth tables as people and other tools write them. Most are F = AB', which no swap of columns or
# values leaves unchanged.
load ../support/common

# reads TEXT ROW...: TEXT, with printf's escapes, gives these lines of CSV under the flags in $FLAGS.
reads() {
    printf '%b' "$1" >input
    shift
    # shellcheck disable=SC2086 # the flags are several words
    expect 0 minterm table input --to csv ${FLAGS-}
    output_is "$@"
}

is_inhibit() {
    reads "$1" "${2-A,B,,F}" 0,0,,0 0,1,,0 1,0,,1 1,1,,0
}

# refuses TEXT MESSAGE...
refuses() {
    printf '%b' "$1" >input
    shift
    # shellcheck disable=SC2086
    expect 2 minterm table input ${FLAGS-}
    for message in "$@"; do stderr_has "$message"; done
}

# rows SEPARATOR ZERO ONE
rows() {
    printf '%s\\n' "$2$1$2$1$2" "$2$1$3$1$2" "$3$1$2$1$3" "$3$1$3$1$2"
}

@test "a table with a divider needs no remark" {
    is_inhibit 'A B | F\n0 0 | 0\n0 1 | 0\n1 0 | 1\n1 1 | 0\n'
    stderr_is_empty
    is_inhibit 'A B | F\n----+--\n0 - | 0 # never\n1 0 | 1 ; only here\n1 1 | 0\n'
    is_inhibit 'A B|F\n0-|0\n10|1\n11|0\n'
    is_inhibit '┌───┬───╥───┐\n│ A │ B ║ F │\n├───┼───╫───┤\n│ 1 │ 0 ║ 1 │\n│ 0 │ - ║ 0 │\n│ 1 │ 1 ║ 0 │\n'
    is_inhibit 'A | B || F\n1 | 0 || 1\n0 | x || 0\n1 | 1 || 0\n'
    is_inhibit 'A B | F; 1 0 | 1; else | 0'
    is_inhibit 'A, B | f(A,B)\n0,- | 0\n1,0 | 1\n1,1 | 0\n' 'A,B,,"f(A,B)"'
    is_inhibit '+---+---+---+\n| A | B | F |\n+===+===+===+\n|0|0|0|\n|0|1|0|\n|1|0|1|\n|1|1|0|\n+---+---+---+\n'
    is_inhibit 'A B | F\n1 0 | 1\nelse | 0\n\n1 = on\n'
}

@test "else gives each output its own value" {
    reads 'A B | F G H\n1 - | 0 1 1\nelse | 1 0 x\n' A,B,,F,G,H 0,0,,1,0,x 0,1,,1,0,x 1,0,,0,1,1 1,1,,0,1,1
    reads 'A B | F\n1 0 | 0\n1 1 | x\nelse | 1\n' A,B,,F 0,0,,1 0,1,,1 1,0,,0 1,1,,x
    refuses 'A B | F\nelse | 0\n1 0 | 1\n' 'input:3:1' 'must be the last'
    refuses 'A B | F G\n1 0 | 1 1\nelse | 0\n' 'input:3'
}

@test "any separator will do, and a note names the inputs" {
    for separator in ',' ';' '\t' '|' ' ' ', ' ' | ' '\xC2\xA0'; do
        is_inhibit "A${separator}B${separator}F\n$(rows "$separator" 0 1)"
        stderr_has "taken to be A, B"
    done
}

@test "every spelling of a value" {
    for pair in F:T false:true FAUX:VRAI F:V L:H 0.0:1.0 0,00:1,00 0E+00:1E+00 no:yes '"0":"1"' '“0”:“1”' "'0':'1'"; do
        is_inhibit "A;B;F\n$(rows ';' "${pair%:*}" "${pair#*:}")"
    done
    for mark in x X - d '?' '*' – — − × "'-"; do
        reads "A,,F\n0,,$mark\n1,,1\n" A,,F 0,,x 1,,1
    done
}

@test "encodings and line ends" {
    text="Été,Bœuf,F\n$(rows , 0 1)"
    for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32 WINDOWS-1252; do
        printf '%b' "$text" | sed 's/$/\r/' | iconv -f UTF-8 -t $encoding >saved
        expect 0 minterm table saved --to csv
        output_is Été,Bœuf,,F 0,0,,0 0,1,,0 1,0,,1 1,1,,0
    done
    printf 'A,𝐵,F\n%b' "$(rows , 0 1)" | iconv -f UTF-8 -t UTF-16 >saved # a surrogate pair
    expect 0 minterm table saved --to csv
    output_is A,B,,F 0,0,,0 0,1,,0 1,0,,1 1,1,,0
    is_inhibit "é,\\x80,F\n$(rows , 0 1)" é,€,,F
    is_inhibit '\xEF\xBB\xBFA,B,F\r0,0,0\r0,1,0\r1,0,1\r1,1,0\r\x1A'
}

@test "titles, blank rows and columns, totals and notes surround the table" {
    is_inhibit 'sep=;\nLab 3;;;;\n1 = on;;;;\n;;;;\n;A;B;F;\n;1;1;0;\n;;;;\n;1;0;1;\n;0;1;0;\n;0;0;0;\nTotal;2;2;1;\nchecked by me;;;;\n'
    stderr_has "taken to end before this line"
    is_inhibit "sep=,\nA,B,F\n$(rows , 0 1)"
    is_inhibit 'A,B,F\nWhen A is low,,\n0,0,0\n0,1,0\nA,B,F\n1,0,1\n1,1,0\n'
    is_inhibit "A,,B,F\n0,,0,0\n0,,1,0\n1,,0,1\n1,,1,0\n"
}

@test "row numbers and descriptions are passed over, with a note" {
    is_inhibit '#,A,B,F,Why\n0,0,0,0,idle\n1,0,1,0,"held, by B"\n2,1,0,1,go\n3,1,1,0,-\n'
    stderr_has "'Why' is not a signal"
    is_inhibit ',A,B,F\n0,0,0,0\n1,0,1,0\n2,1,0,1\n3,1,1,0\n'
    is_inhibit 'Binary,m,A,B,F\n00,m0,0,0,0\n01,m1,0,1,0\n10,m2,1,0,1\n11,m3,1,1,0\n'
    is_inhibit '# A B | F\n0 0 0 | 0\n1 0 1 | 0\n2 1 0 | 1\n3 1 1 | 0\n'
    is_inhibit 'A B | F | Meaning\n0 - | 0 | wait for 1 more\n1 0 | 1 | go\n1 1 | 0 | both at once\n'
}

@test "a row of roles, above or below the names, places the columns" {
    is_inhibit 'O,I,I\nF,A,B\n0,0,-\n1,1,0\n0,1,1\n'
    is_inhibit 'F,A,B\nout,in,in\n0,0,-\n1,1,0\n0,1,1\n'
    is_inhibit 'Inputs,,Output\nA,B,F\n0,-,0\n1,0,1\n1,1,0\n'
}

@test "names may look like values, hold spaces, or be expressions" {
    is_inhibit "Inputs,,Output\nT,X,F\n$(rows , 0 1)" T,X,,F
    is_inhibit "A,a,F\n$(rows , F T)" A,a,,F
    is_inhibit "Porte fermée\tKey\tA AND NOT B\n$(rows '\t' 0 1)" 'Porte fermée,Key,,A AND NOT B'
    is_inhibit "Door open  Key  Alarm\n$(rows '    ' 0 1)" 'Door open,Key,,Alarm'
    is_inhibit 'p q | p and not q\n0 - | 0\n1 0 | 1\n1 1 | 0\n' 'p,q,,p and not q'
    refuses "A,A,F\n$(rows , 0 1)" "two columns are named 'A'"
}

@test "flags pick and order the columns" {
    table='F,B,G,A\n0,0,1,0\n0,1,1,0\n1,0,0,1\n0,1,1,1\n'
    refuses "$table" '--inputs; the columns are F, B, G, A'
    refuses $'Digit,Name,a,b\n0,zero,1,1\n1,one,0,1\n2,two,1,1' 'the columns are Digit, a, b'
    FLAGS='--inputs A,B --outputs F' is_inhibit "$table"
    FLAGS='--inputs A,B' reads "$table" A,B,,F,G 0,0,,0,1 0,1,,0,1 1,0,,1,0 1,1,,0,1
    FLAGS='--outputs F' is_inhibit 'A,B,G,F\n0,0,1,0\n0,1,1,0\n1,0,0,1\n1,1,1,0\n'
    FLAGS='--inputs A,Q' refuses "$table" "no column named 'Q'"
    FLAGS='--inputs A,B --outputs A' refuses "$table" 'picked twice'
}

@test "absent rows are never guessed in a plain table" {
    table='A B | F\n0 0 | 0\n1 0 | 1\n'
    refuses "$table" 'no row for A, B = 01, 11' '--missing'
    for value in 0 1 x; do
        FLAGS="--missing $value" reads "$table" A,B,,F 0,0,,0 "0,1,,$value" 1,0,,1 "1,1,,$value"
    done
    refuses 'A,B,F\n0,0,0\n0,1,0\n1,0,1\n' '--inputs'
    refuses 'A,B,F,,G\n0,0,0,,0\n0,1,0,,1\n1,0,1,,1\n1,1,0,,1\n' 'only a spacer'
    FLAGS='--inputs A' reads 'A;F;;G\n0;1;;0\n1;1;;1\n' A,,F,G 0,,1,0 1,,1,1
}

@test "an empty, unknown or surplus cell is named by its line" {
    refuses 'A,B,F\n0,0,0\n0,1,\n1,0,1\n1,1,0\n' 'input:3:5' 'no value for F'
    refuses 'A,B,F\n0,0,0\n0,1,0\n1,0,1\n1,1\n' 'input:5' 'no value for F'
    refuses 'A,B,F\n0,0,0\n0,1,2\n1,0,1\n1,1,0\n' 'input:3:5' "'2' is not a value for F"
    refuses 'A,B,F\n0,0,0\n0,1,0\n1,0,l\n1,1,0\n' 'input:4:5' "'l' is not a value for F"
    refuses '0,0,0\n0,1,0\n1,0,1\n1,1,0\n' 'a row of names'
    refuses 'A,B,,F\n#REF!,0,,1\n1,0,,1\n1,1,,1\n' 'input:2:1' "'#REF!'"
    refuses 'A B | F\n0 - | 0\n1 0 | 1 1\n1 1 | 0\n' 'input:3:9' 'more cells'
    refuses 'A B | F G\n0 - | 0 0\n1 | 1 1 0\n1 1 | 0 0\n' 'input:3'
    refuses 'Door,B,C,F\nshut,0,0,1\nshut,1,1,0\nopen,0,1,0\nopen,1,0,0\n' "'shut' is not a value for Door"
    refuses 'A,B,C,F\n,0,0,1\n,1,1,0\n,0,1,0\n,1,0,0\n' 'no value for A'
    refuses 'A B | F\n0 - | 0\nC D | G\n1 - | 1\n' 'input:3:1' 'more rows follow'
}

@test "rows that contradict each other are both named" {
    refuses 'A B | F\n0 - | 0\n1 - | 1\n1 1 | 0\n' 'input:4:1' 'contradicts line 3' 'F is 0 here and 1 there'
    refuses 'A,,F\n0,,0\n1,,1\n0,,1\n' 'contradicts line 2'
    refuses 'A,,F\n-,,-\n0,,0\n1,,1\n' 'contradicts line 2'
    is_inhibit 'A B | F\n0 - | 0\n- 1 | 0\n1 0 | 1\n1 0 | 1\n'
}

@test "Logisim: absent rows are don't cares, and a bus is binary or hex" {
    reads 'lost its mark\nA B | F\n~~~~~~~\n1 0 | 1 ; note\n0 - | 0\n' A,B,,F 0,0,,0 0,1,,0 1,0,,1 1,1,,x
    stderr_has "as in Logisim"
    reads 'A | N[7..0]\n~~~~~~\n0 | 10\n1 | dx\n' 'A,,N[7],N[6],N[5],N[4],N[3],N[2],N[1],N[0]' \
        0,,0,0,0,1,0,0,0,0 1,,1,1,0,1,x,x,x,x
    for header in '"B[1..0]",' '"B[2]",' '"B:1","B:0"'; do
        reads "$header"',"|","F"\n1,0,"|",1\n0,-,"|",0\n' 'B[1],B[0],,F' 0,0,,0 0,1,,0 1,0,,1 1,1,,x
    done
    refuses '"A","|","B[1..0]"\n0,"|",1\n1,"|",0\n' 'needs 2 columns'
    refuses 'A B | F\n~~~~~~~\n- - | -\n1 0 | 1\n' 'contradicts line 3'
}

@test "Digital and Logic Friday: absent rows are 0, and in a list of terms 1 wins" {
    is_inhibit '%F only\r\nA,B,,F\r\n1,0,,1\r\n'
    stderr_has "are 0, as in Digital"
    terms='A,B,,F,G\n1,X,,1,0\nX,1,,X,1\n'
    reads "$terms" A,B,,F,G 0,0,,0,0 0,1,,x,1 1,0,,1,0 1,1,,1,1
    stderr_has "1 wins"
    refuses "${terms//,/;}" 'add --missing 0'
    FLAGS='--missing 0' reads "${terms//,/;}" A,B,,F,G 0,0,,0,0 0,1,,x,1 1,0,,1,0 1,1,,1,1
    refuses '%twice\nA,B,,F\n1,0,,1\n1,0,,0\n' 'contradicts line 3'
}

@test "Digital's saved tables" {
    start='<?xml version="1.0"?>\n<truthTable><variables><variable name="A"/><variable name="B"/></variables>'
    start+='<!-- <name>no</name> --><results><result><name>F&amp;G</name><values class="BoolTable">'
    reads "${start}001X</values></result></results></truthTable>" 'A,B,,F&G' 0,0,,0 0,1,,0 1,0,,1 1,1,,x
    refuses "${start}001</values></result></results></truthTable>" '3 values here, for 4 rows'
    refuses "${start}0010</values>" 'input:2:' 'ends before </result>'
    end='</values></result></results></truthTable>'
    reads "${start}<![CDATA[0]]>0<!-- > -->&#49;0$end" 'A,B,,F&G' 0,0,,0 0,1,,0 1,0,,1 1,1,,0
    refuses "${start}\n00z0$end" 'input:3:3:' 'a value is 0, 1 or X'
    refuses "${start}0010\n</value>" 'input:3:' 'malformed XML: mismatched tag'
    refuses "${start}&ones;$end" 'input:2:' 'malformed XML: undefined entity'
    refuses '<!DOCTYPE truthTable [<!ENTITY a "A">]>\n<truthTable/>' 'input:1:' 'document type'
    refuses '<truthTable>\n<variable/></truthTable>' 'input:2:2:' 'this has no name'
    { printf '<truthTable>' && printf '<a>%.0s' {1..1000}; } >deep
    expect 3 minterm table deep
    stderr_has 'nested more than 1000 deep'
}

@test "a bus may be decimal, prefixed or undeclared, but never ambiguous" {
    wanted=('s,,y[3],y[2],y[1],y[0]' '0,,1,1,0,0' '1,,0,0,1,1')
    reads 's | y[3:0]\n0 | 12\n1 | 3\n' "${wanted[@]}"
    reads 's | y[4]\n0 | 0xC\n1 | 0b11\n' "${wanted[@]}"
    reads 's | y\n0 | 1100\n1 | 0011\n' "${wanted[@]}"
    reads 's,y\n0,12\n1,3\n' "${wanted[@]}"
    reads 's | y[3..0]\n0 | 1100\n1 | 11\n' "${wanted[@]}"
    refuses 's | y[3..0]\n0 | 10\n1 | 11\n' 'could be decimal, or binary'
    refuses 's | y[3..0]\n0 | 16\n1 | 3\n' "'16' is not a value"
}

@test "a binary file is named, with the way to export it" {
    refuses 'PK\x03\x04\x14\0\0\0xl/workbook.bin' 'an Excel workbook' 'CSV'
    refuses '\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1' Excel CSV
    refuses '%PDF-1.7\n' PDF
    refuses '\x01\x02\0\0\0\x07zzzz' 'is not text'
}

@test "the four forms of the table command" {
    printf 'Cin n[1..0] | "x y"\n1 11 | 1\nelse | x\n' >input
    expect 0 minterm table input
    output_has $'Cin n[1..0] | "x y"\n 0    00    |   x\n'
    expect 0 minterm table -e "F = A'" --to markdown
    output_is '| A |   | F |' '|:-:|---|:-:|' '| 0 |   | 1 |' '| 1 |   | 0 |'
    expect 0 minterm table -e "F = A'" --to latex
    output_is '\begin{tabular}{c|c}' "A & F \\\\" '\hline' "0 & 1 \\\\" "1 & 0 \\\\" '\end{tabular}'
}

@test "the LaTeX form compiles, whatever the names" {
    printf '"a_1 & 50%%" b[1..0] | "\\input{x}" "#^~"\n0 00 | 1 0\nelse | 0 1\n' >input
    minterm table input -o table.tex
    printf '%s\n' '\documentclass{article}\begin{document}\input{table}\end{document}' >page.tex
    expect 0 pdflatex -interaction=nonstopmode -halt-on-error page.tex
}

@test "a circuit with registers gives its transition and excitation tables" {
    printf 'INPUT(D)\nOUTPUT(Q)\nQ = DFF(D)\n' >input
    expect 0 minterm table input --to csv
    output_is Q,D,,Q_next 0,0,,0 0,1,,1 1,0,,0 1,1,,1
    expect 0 minterm table input --to csv --flipflop t
    output_is Q,D,,T_Q 0,0,,0 0,1,,1 1,0,,1 1,1,,0
    expect 0 minterm table input --to csv --flipflop jk
    output_is Q,D,,J_Q,K_Q 0,0,,0,x 0,1,,1,x 1,0,,x,1 1,1,,x,0
    expect 0 minterm table input --to csv --flipflop sr
    output_is Q,D,,S_Q,R_Q 0,0,,0,x 0,1,,1,0 1,0,,0,1 1,1,,x,0
}

@test "codes that no state has are don't cares, and a register is not repeated as an output" {
    printf '%s\n' 'circuit light' 'input go' 'output lit' 'machine m' 'states a, b, c' \
        'a -> b when go' 'b -> c' 'c -> a' 'otherwise stay' 'end' 'lit = m == c' 'end' >input
    expect 0 minterm table input --codes a=00,b=01,c=11 --to csv
    output_is 'm[1],m[0],go,,m_next[1],m_next[0],lit' 0,0,0,,0,0,0 0,0,1,,0,1,0 0,1,0,,1,1,0 0,1,1,,1,1,0 \
        1,0,0,,x,x,x 1,0,1,,x,x,x 1,1,0,,0,0,1 1,1,1,,0,0,1
    stderr_has "a=00, b=01, c=11"
    reads 'circuit count\noutput q[2]\nregister q\nnext q = add(q, 1)\nend\n' \
        'q[1],q[0],,q_next[1],q_next[0]' 0,0,,0,1 0,1,,1,0 1,0,,1,1 1,1,,0,0
}

@test "comments, legends and formulas beside the rows" {
    is_inhibit 'A, B, F\n0, 0, 0 # none, yet\n0, 1, 0 // one\n1, 0, 1\n1, 1, 0\n'
    is_inhibit "A B F\n$(rows ' ' 0 1 | tr -d '\n')\nF = AB'\n"
    stderr_has "7:1: note: the table is taken to end"
    is_inhibit "A B | F\nL - | L\nH L | H\nH H | L\nH = high level, L = low level\nx = don't care\n"
    is_inhibit 'A,B,F\n="0",="0",0\n="0",="1",0\n1,0,="1"\n1,1,0\n'
    reads "A,F\n0,Don't care\n1,1\n" A,,F 0,,x 1,,1
}

@test "a Karnaugh map is read by its labels" {
    wanted=('A,B,C,,F' '0,0,0,,1' '0,0,1,,0' '0,1,0,,x' '0,1,1,,0' '1,0,0,,0' '1,0,1,,1' '1,1,0,,0' '1,1,1,,0')
    reads 'A\\BC,00,01,11,10\n0,1,0,0,x\n1,0,1,0,0\n' "${wanted[@]}"
    stderr_has "A down the side and B, C across"
    reads 'A/BC;0;1;11;10\n1;0;1;0;0\n0;1;0;0;x\n' "${wanted[@]}"
    reads '    BC\nA | 00 01 11 10\n--+---\n0 | 1 0 0 x\n1 | 0 1 0 0\n' "${wanted[@]}"
    reads ',,BC\n,,00,01,11,10\nA,0,1,0,0,x\n,1,0,1,0,0\n' "${wanted[@]}"
    reads ",B'C',B'C,BC,BC'\nA',1,0,0,x\nA,0,1,0,0\n" "${wanted[@]}"
    reads ',BC=00,BC=01,BC=11,BC=10\nA=0,1,0,0,x\nA=1,0,1,0,0\n' "${wanted[@]}"
    reads 'C\\AB 00 01 11 10\n0 1 x 0 0\n1 0 0 0 1\n' "${wanted[@]}"
    reads '\\begin{tabular}{c|cccc}\\diagbox{A}{BC}&00&01&11&10\\\\0&1&0&0&x\\\\1&0&1&0&0\\end{tabular}' "${wanted[@]}"
    FLAGS='--missing 0' reads 'A\\BC,00,01,11,10\n0,1,,,x\n1,,1,,\n' "${wanted[@]}"
    FLAGS='--inputs A,B,C' reads '00 01 11 10\n0 1 0 0 x\n1 0 1 0 0\n' "${wanted[@]}"
    is_inhibit 'go(A,B)\nA\\B 0 1\n0 0 0\n1 1 0\n' A,B,,go
    is_inhibit '  B\nA 0 1\n0 0 0\n1 1 0\n'
}

@test "a drawn map reads back, whatever its groups" {
    for function in 'y(A,B) = m(1,2)' 'G(A,B,C) = m(0,1,2,5,6,7)' 'carry(A,B,C) = m(0,2,3,7) + d(5)' 'F(x1,sel,y,z) = m(0,2,5,7,8,10,15) + d(13)'; do
        minterm kmap -e "$function" >input
        expect 0 minterm table input
        output_is "$(minterm table -e "$function")"
    done
}

@test "a map with a gap or a slip is refused" {
    refuses 'A\\BC,00,01,11,10\n0,1,,0,1\n1,0,1,1,0\n' 'input:2:5' --missing
    refuses 'A\\BC,00,01,11,10\n0,1,O,0,1\n1,0,1,1,0\n' 'input:2:5' "'O'"
    refuses 'A\\BC 00 01 11 10\n0 1 0 1\n1 0 1 1 0\n' 'input:2:1' '4 cells'
    refuses 'AB\\C,0,1\n00,1,0\n01,0,1\n11,0,1\n' 'lacks some of its rows'
    refuses 'A\\B,0,1\n0,1,0\n1,0,1\n0,1,1\n' 'input:4:1' 'already has this row'
    refuses 'A\\BC,00,01,n/a,10\n0,1,0,0,1\n1,0,1,1,0\n' 'input:1:1' 'not every code once'
    refuses 'A 00 01 11 10\n0 1 0 0 1\n1 0 1 1 0\n' 'does not name its 3 variables' --inputs
    reads 'A,00,01,10,11\n0,1,0,0,0\n1,0,1,0,0\n' A,,00,01,10,11 0,,1,0,0,0 1,,0,1,0,0
}

@test "names that look the same are the same" {
    local letters=ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüý apart
    apart=$(python3 -c 'import sys, unicodedata; print(unicodedata.normalize("NFD", sys.argv[1]))' $letters)
    reads "$apart,F\n0,1\n1,0\n" "$letters,,F" 0,,1 1,,0
    is_inhibit "𝐴,B\xC2\xAD,𝐅\xE2\x80\x8E\xE2\x80\xA8$(rows , 𝟎 𝟏 | tr -d '\n')"
}

@test "a slip in the first row under a Logisim bus is shown" {
    refuses '"n[1..0]",,"|","F"\nn/a,0,"|",0\n0,1,"|",1\n1,0,"|",1\n1,1,"|",0\n' "2:1: error:" "'n/a'"
}

@test "a line that looks like data is never passed over" {
    FLAGS='--missing 0'
    refuses 'A B | F\nO O | 1\n1 0 | 1\n' 'input:2:1' 'looks like a row of values'
    refuses 'A B | F\nQ Q | 1\n1 0 | 1\n' 'input:2:1' 'looks like a row of values'
    refuses 'A B | F\nΟ Ο | Ι\n1 0 | 1\n' 'input:2:1' 'looks like a row of values' # Greek
    refuses 'A B | F\n1 0 | 1\nО;О;І\n' 'input:3:1'                                # Cyrillic
    refuses 'A;B;;F\n0;0;;0\n1,0,,1\n' 'input:3:1' 'does not fit'
    refuses 'A,B,,F\n0,0,,0\nl,O,,l\n' 'input:3:1'
    refuses '1,0,,1\nA,B,,F\n0,0,,0\n1,1,,0\n' 'input:1:1'
    refuses 'm A B | F\nm0 0 0 | 0\nm2;1;0;1\n' 'input:3:1'
    refuses 'A,B,,F\nI,O,,I\n0,0,,0\n' 'input:2:1' 'disagree with the divider'
    refuses 'A B | F G\n1 0 | 1 q\n' "'q' is not a value for G"
    is_inhibit 'A,B,,F\n1,0,,1\n0,0,,0\nNote: 0 = off, 1 = on\n'
    is_inhibit 'Lab 3 - 2024\n2 to 1 gate\nA,B,,F\n1,0,,1\n"Page 1 of 1, saved 2024-03-01"\n'
}

@test "vectors and answers in another separator are refused" {
    printf '%s\n' A,B,F 0,0,0 'I O O' >vectors.csv
    expect 2 minterm sim -e "F = AB'" --vectors vectors.csv
    stderr_has vectors.csv:3:1
    printf '%s\n' 1,0,0 A,B,F 0,0,0 >vectors.csv
    expect 2 minterm sim -e "F = AB'" --vectors vectors.csv
    stderr_has vectors.csv:1:1
    printf '%s\n' name,F Ada,AB 'Bo;AB' >answers.csv
    expect 2 minterm grade -e 'F = AB' answers.csv
    stderr_has answers.csv:3:1
    printf '%s\n' name,F Ada,AB Total,1 >answers.csv
    expect 0 minterm grade -e 'F = AB' answers.csv
    output_lacks Total
}

@test "Binary is a signal unless it repeats other columns, and may have lost its zeros" {
    wanted=('Binary[1],Binary[0],,Next[1],Next[0]' '0,0,,0,1' '0,1,,1,0' '1,0,,1,1' '1,1,,0,0')
    reads 'Binary,Next\n00,01\n01,10\n10,11\n11,00\n' "${wanted[@]}"
    reads 'Binary,Next\n0,1\n1,10\n10,11\n11,0\n' "${wanted[@]}"
    stderr_has "without leading zeros"
    is_inhibit 'A,B,Binary,F\n0,0,0,0\n0,1,1,0\n1,0,10,1\n1,1,11,0\n'
}

@test "don't cares and names can tell where the inputs end" {
    is_inhibit 'A,B,F\n0,X,0\n1,0,1\n1,1,0\n'
    refuses 'A,B,C,F\n0,X,X,0\n1,0,X,1\n1,1,X,0\n' --inputs
    refuses 'A,B,F,G\n0,X,0,1\n0,1,0,1\n1,1,0,1\n' --inputs
    FLAGS='--missing 0' is_inhibit 'in_a,in_b,out\n1,0,1\n0,1,0\n' in_a,in_b,,out
    FLAGS='--missing 0' refuses 'A,B,F\n1,0,1\n0,1,0\n' --inputs
}

@test "rows may be packed, and a table may lie on its side" {
    is_inhibit 'A B F\n000\n010\n101\n110\n'
    is_inhibit 'A B | F\n00 0\n01 0\n10 1\n11 0\n'
    is_inhibit 'A,B,F\n00,0\n01,0\n10,1\n11,0\n'
    is_inhibit 'A B : F\n0 - : 0\n1 0 : 1\n1 1 : 0\n'
    refuses 'A B\n0 0 : 0\n0 1 : 0\n' 'every column needs a title'
    is_inhibit 'A,0,0,1,1\nB,0,1,0,1\nF,0,0,1,0\n'
    is_inhibit 'Gate\nRow | 0 1 2 3\nA | T T F F\nB | T F T F\nF | F T F F\n'
    is_inhibit '|A|0|0|1|1|\n|-|-|-|-|-|\n|B|0|1|0|1|\n|F|0|0|1|0|\n'
    refuses 'A,0,0,1,1\nB,0,1,0,1\nF,0,0,1\n' 'input:3:1' 'F has 3 values, and A has 4'
    refuses 'A,0,0,1,1\nB,0,1,0,1\nF,0,O,1,0\n' 'input:3:5'
}

@test "a header may lack the divider of its rows, and may stand over units" {
    is_inhibit 'A B F\n0 0 | 0\n0 1 | 0\n1 0 | 1\n1 1 | 0\n'
    is_inhibit 'A B F\n0 x | 0\n1 0 | 1\n1 1 | 0\n'
    is_inhibit 'A B F\n0 0 -> 0\n0 1 -> 0\n1 0 -> 1\n1 1 -> 0\n'
    is_inhibit 'A,B,,F\n(volts),,,(lamp)\n0,x,,0\n1,0,,1\n1,1,,0\n'
    is_inhibit 'A,B,,F\n[V],[mA],,[lamp]\n0,x,,0\n1,0,,1\n1,1,,0\n'
}

@test "a README may have HTML, and rules between all rows" {
    is_inhibit '<img src="a.svg"\n  width="20">\n\n| A | <b>B</b> | F |\n|-|-|-|\n|0|x|0|\n|1|0|1|\n|1|1|0|\n'
    is_inhibit '# Gate\n<table>\n<tr><th colspan=2>Inputs<th rowspan="2">F\n<tr><th>A</th><th>B</th></tr>\n<tr><td>0<td>x<td>0\n<tr><td>1<td>0<td><b>1</b>\n<tr><td>1<td>1<td>0\n</table>\n'
    printf '%s\n' "F = AB'" '' '+---+' '| A | B | F |' '+===+' '|0|x|0|' '+---+' '|1|0|1|' '-----' '|1|1|0|' >gate.md
    expect 0 minterm table gate.md
    stderr_has "agree with its table"
}

@test "a document's map is read when nothing else is, or on request" {
    printf '%s\n' '| A\B | 0 | 1 |' '|---|---|---|' '| 0 | 0 | x |' '| 1 | 1 | 0 |' '' >map.md
    expect 0 minterm table map.md --to csv
    output_has 0,1,,x
    echo "F = AB'" >>map.md
    expect 0 minterm table map.md --to csv
    output_has 0,1,,0
    stderr_has "--pick table"
    expect 0 minterm table map.md --to csv --pick table
    output_has 0,1,,x
}
