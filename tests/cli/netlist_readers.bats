#!/usr/bin/env bats
# shellcheck disable=SC2016 # Yosys's names hold dollar signs
load ../support/common
load ../support/netlists

@test "bench: every gate, in any order and either case" {
    cat >gates.txt <<'END'
# used before defined
y = nand(t.1, 22, 22)
INPUT(a)
input( b )
INPUT(c)
OUTPUT(y)
OUTPUT(z)
t.1 = XNOR(a, b, c)  # parity
22=NOR(a,low)
low = gnd
high = vdd
m = MUX(a, b, c)
k = BUFF(m)
j = NOT(k)
z = AND(j, high)
END
    same_circuit gates.txt -e "y = !(!(a ^ b ^ c) & !a); z = !(!a & b | a & c)"
}

@test "bench: an output may be an input, or be listed twice" {
    printf 'INPUT(a)\nINPUT(b)\nOUTPUT(a)\nOUTPUT(y)\nOUTPUT(y)\nOUTPUT(y_2)\n' >twice.bench
    printf 'y = OR(a, b)\ny_2 = NOT(a)\n' >>twice.bench
    expect 0 minterm stats twice.bench --to json
    json_is .outputs '["a","y","y_3","y_2"]'
    stderr_has "listed again"
}

@test "an undriven net is an error where it matters, and otherwise a warning" {
    refused a.bench 'INPUT(a)\nOUTPUT(y)\ny = AND(a, ghost)' "a.bench:3:12: error: 'ghost' is undriven"
    refused a.bench 'INPUT(a)\nOUTPUT(y)\ny = DFF(ghost)' "'ghost' is undriven"
    refused a.blif '.model m\n.inputs a\n.outputs y' "a.blif:3:10: error: 'y' is undriven"
    refused a.aag 'aag 2 1 0 1 0\n2\n4' "a.aag:3:1: error: this net is undriven"
    printf 'INPUT(a)\nOUTPUT(y)\ny = NOT(a)\ndead = NOT(ghost)\n' >a.bench
    expect 0 minterm stats a.bench
    stderr_has "warning: 'ghost' is undriven"
}

@test "a doubly driven net names both places" {
    refused a.bench 'INPUT(a)\nOUTPUT(y)\ny = NOT(a)\ny = BUFF(a)' "a.bench:4:1: error: the net 'y' is driven twice"
    stderr_has "other driver is on line 3"
    refused a.blif '.inputs a\n.outputs a\n.names a\n1' "it is an input, declared on line 1"
    refused a.aag 'aag 2 1 0 1 1\n2\n2\n2 3 3' "driven twice"
}

@test "bench: mistakes" {
    refused a.bench 'INPUT(a)\nOUTPUT(y)\ny = FOO(a)' "3:5: error: expected a gate"
    refused a.bench 'INPUT(a)\nOUTPUT(y)\ny = NOT(a, a)' "NOT cannot take 2 inputs"
    refused a.bench 'INPUT(a)\nOUTPUT(y)\ny = AND(a, a' "expected ',' or ')'"
    refused a.bench 'INPUT(a)\nINPUT(a)' "declared twice"
    refused a.bench 'INPUT(a)' "has no outputs"
}

@test "blif: off-sets, constants, continued lines and no .end" {
    cat >forms.blif <<'END'
.model forms
.inputs a \
  b
.inputs $0\r[0:0] # a comment
.outputs p q zero one
.wire_load_slope 0.00
.names a b $0\r[0:0] p
1\
1- 0
--0 0
.names a b q
0- 1
-0 1
.names zero
.names one
1
END
    same_circuit --by-position forms.blif -e "input a, b, c; p = !(a & b) & c; q = !(a & b); zero = 0; one = 1"
}

@test "blif: every table of two inputs, by ones and by zeros, reads as ABC reads it" {
    {
        printf '.model all\n.inputs a b\n'
        rows=(00 01 10 11 0- 1- -0 -1)
        for first in "${!rows[@]}"; do
            for second in "${!rows[@]}"; do
                for value in 0 1; do
                    echo ".outputs y$first$second$value"
                    printf '.names a b y%s\n%s\n' "$first$second$value" "${rows[first]} $value"
                    ((first == second)) || echo "${rows[second]} $value"
                done
            done
        done
        echo .end
    } >all.blif
    minterm convert all.blif -o all.aig
    abc_agrees "cec all.blif all.aig"
}

@test "blif: .exdc gives don't cares, with names of its own" {
    printf '%s\n' '.inputs a b' '.outputs y z' '.names a b t' '11 1' '.names t y' '1 1' '.names a z' '0 1' \
        .exdc '.inputs a b' '.outputs y' '.names a b t' '10 1' '.names t y' '1 1' .end >free.blif
    expect 0 minterm table free.blif --to csv
    output_is a,b,,y,z 0,0,,0,1 0,1,,0,1 1,0,,x,0 1,1,,1,0
    expect 0 minterm stats free.blif --to json
    json_is .gates 1
}

@test "blif: latches start as they say, and the clock is no column" {
    printf '%s\n' '.inputs clock d' '.outputs p q' '.latch d p re clock 1' '.latch p q re clock 3' >shift.blif
    printf '%s\n' 'aag 3 1 2 2 0' 2 '4 2 1' '6 4' 4 6 'i0 d' 'o0 p' 'o1 q' >shift.aag
    same_circuit shift.blif shift.aag
    expect 0 minterm stats shift.blif --to json
    json_is '[.inputs, .registers]' '[["d"],2]'
    stderr_has "start at 0"
    sed -i 's/^4 2 1$/4 2 0/' shift.aag
    expect 1 minterm equiv shift.blif shift.aag
}

@test "clocks that a cycle cannot represent are refused" {
    local head='.inputs c k d\n.outputs p q\n.latch d p re c 0'
    refused a.blif "$head\n.latch d q re k 0" "one clock"
    refused a.blif "$head\n.latch d q fe c 0" "'q' when 'c' falls"
    refused a.blif "$head\n.names c k g\n11 1\n.latch d q re g 0" "clocked by 'g', which is no input"
    refused a.blif "$head\n.names c q\n1 1" "also used as data"
}

@test "blif: models within models, and --top" {
    printf '%s\n' '.model full' '.inputs a b c' '.outputs s k' '.subckt half x=a y=b s=t c=u' \
        '.subckt half y=c x=t s=s c=v' '.names u v k' '00 0' .end \
        '.model half' '.inputs x y' '.outputs s c' '.names x y s' '01 1' '10 1' '.names x y c' '11 1' .end >add.blif
    same_circuit add.blif -e "s = a ^ b ^ c; k = a & b | a & c | b & c"
    same_circuit add.blif --top half -e "s = x ^ y; c = x & y"
}

@test "blif: mistakes" {
    local head='.model m\n.inputs a\n.outputs y'
    refused a.blif "$head\n.names a y\n11 1" "5:1: error: this row has 3 values"
    refused a.blif "$head\n.names a y\n1 1\n0 0" "all end in 1 or all in 0"
    refused a.blif "$head\n.names a y\n2 1" "only 0, 1 and -"
    refused a.blif "$head\n.subckt m a=a y=y" "contains itself"
    refused a.blif "$head\n.subckt other a=a y=y" "no module named 'other'"
    refused a.blif "$head\n.subckt b y=y\n.model b\n.outputs y\n.blackbox" "black box"
    refused a.blif "$head\n"'.subckt $_AND_ A=a C=a Y=y' "no port 'C'"
    refused a.blif "$head\n"'.subckt $_AND_ A=a Y=y' "'\$_AND_.B' is undriven"
    refused a.blif "$head\n.start_kiss" "not supported"
    refused a.blif "$head\n.end\n.names a y" "expected .model"
}

@test "blif: a hierarchy that would explode is refused quickly" {
    for ((level = 0; level < 60; level++)); do
        printf '.model m%d\n.inputs a\n.outputs y\n' $level
        printf '.subckt m%d a=a y=t\n.subckt m%d a=t y=y\n' $((level + 1)) $((level + 1))
    done >deep.blif
    printf '.model m60\n.inputs a\n.outputs y\n.names a y\n0 1\n' >>deep.blif
    expect 3 minterm stats deep.blif
}

@test "Yosys's cells do what its own models of them do" {
    local cells=(DFF_P DFF_P{N,P}{0,1} DFFE_P{N,P} DFFE_P{N,P}{0,1}{N,P} SDFF_P{N,P}{0,1}
        SDFF{E,CE}_P{N,P}{0,1}{N,P} DFFSR_P{NP,PN} DFFSRE_PPP{N,P} ALDFF_P{N,P} ALDFFE_PPN)
    local gates=(BUF:A NOT:A {AND,NAND,OR,NOR,XOR,XNOR,ANDNOT,ORNOT}:AB {N,}MUX:ABS MUX4:ABCDST
        {AOI3,OAI3}:ABC {AOI4,OAI4}:ABCD)
    {
        printf '.model cells\n.inputs clk A B C D E R S T L\n'
        for gate in "${gates[@]}"; do
            echo ".outputs ${gate%:*}"
            # shellcheck disable=SC2001 # each letter becomes port=net
            echo ".subckt \$_${gate%:*}_ $(sed 's/./&=& /g' <<<"${gate#*:}") Y=${gate%:*}"
        done
        for cell in "${cells[@]}"; do
            local pins="C=clk D=D Q=$cell"
            [[ $cell != *E_* ]] || pins+=" E=E"
            [[ $cell != *[01]* && $cell != *SR* ]] || pins+=" R=R"
            [[ $cell != *SR* ]] || pins+=" S=S"
            [[ $cell != AL* ]] || pins+=" L=L AD=A"
            printf '.outputs %s\n.subckt $_%s_ %s\n' "$cell" "$cell" "$pins"
        done
        echo .end
    } >cells.blif
    yosys -q -p 'read_blif cells.blif; write_verilog -noattr cells.v; write_verilog -noexpr -noattr named.v'
    yosys_reference 'read_verilog named.v; read_verilog +/simcells.v; hierarchy -top cells' reference.blif
    for form in cells.blif cells.v named.v; do
        read_directly $form
        same_circuit $form reference.blif
    done
}

@test "aiger: ASCII in any order, constants, symbols and a comment" {
    printf '%s\n' 'aag 7 2 0 4 2' 2 4 15 1 3 6 '14 7 5' '6 2 4' 'i1 b' 'o0 or' c 'i0 no' >mixed.aag
    tr '\n' '\r' <mixed.aag >returns.txt
    same_circuit mixed.aag returns.txt
    same_circuit mixed.aag -e 'input x0, b; "or" = x0 & b | b; z1 = 1; z2 = !x0; z3 = x0 & b'
}

@test "aiger: the binary form as ABC writes it" {
    printf 'INORDER = a b c;\nOUTORDER = y;\ny = a*!b + b*c;\n' >y.eqn
    berkeley-abc -q 'read y.eqn; strash; write_aiger -s y.aig'
    same_circuit y.aig -e "y = a & !b | b & c"
}

@test "aiger: mistakes and limits" {
    refused a.aag 'aag 3 2 0 1 1\n2\n4\n6' "ends before"
    refused a.aag 'aag 1 1 0 1 0\n2\n8' "past the header's last variable"
    refused a.aag 'aag 1 1 0 1 0\n3\n2' "even literal"
    refused a.aag 'aag 1 1 0 1 0\n2\n2\ni4 x' "expected the name"
    refused a.aig 'aig 2 1 0 1 1\n4\n\x09\x01' "corrupt"
    refused a.aig 'aig 9 1 0 1 0\n2' "defines 1"
    echo 'aig 4000000000 4000000000 0 0 0' >huge.aig
    expect 3 minterm stats huge.aig
}

@test "stats counts two-input gates" {
    printf '%s\n' 'INPUT(a)' 'INPUT(b)' 'OUTPUT(y)' 'n = NOT(a)' 'w = NAND(n, b, q, a, b)' \
        'y = MUX(a, w, b)' 'q = DFF(y)' >count.bench
    expect 0 minterm stats count.bench --to json
    json_is '[.gates, .depth, .registers, .kinds]' '[7,5,1,{"not":1,"nand":1,"mux":1}]'
    expect 0 minterm stats -e 'y = a & b | a & c' --optimise area --to json
    json_is .gates 2
    printf 'INPUT(s)\nINPUT(r)\nOUTPUT(q)\nq = NAND(s, p)\np = NAND(r, q)\n' >latch.bench
    expect 0 minterm stats latch.bench --to json
    json_is '[.gates, .depth]' '[2,null]'
}
