#!/usr/bin/env bats
# Names and notation as textbooks print them.
# shellcheck disable=SC2016 # dollar signs are LaTeX's
load ../support/common
load ../support/equations

@test "where every AND is marked, a run is one name" {
    plainly "Y = CLK·RST'" CLK,RST,,Y 0010
    plainly "Y = P*EN + /P*/EN" EN,P,,Y 1001
    plainly "Y = load.hold; Z = load + stop" hold,load,stop,,Y,Z "00000011 01110111"
    plainly '$Y = \overline{SEL} \cdot DATA_0$' DATA0,SEL,,Y 0010
    plainly "Y = S̅E̅L̅·B" B,SEL,,Y 0010
    plainly "Y = NOR(SET, RESET)" RESET,SET,,Y 1000
    doubted "Y = D·LOAD" D,LOAD "'LOAD' is read as one name"
    doubted "Y = B·EN" B,EN "'EN' is read as one name"
}

@test "products keep their meaning, with a warning where a name may be meant" {
    plainly "F = AB + A·B'" A,B,,F 0011
    plainly "F = x1x2·x3" x1,x2,x3,,F 00000001
    plainly "F = A'B·C + BC" A,B,C,,F 00010001
    plainly "Q+ = JQ' + K'Q" J,K,Q,,Q+ 01001110
    doubted "F = ((AB)'·(CD)')'" A,B,C,D "'AB' is read as a product"
    doubted "F = (AX)'·(BY)'" A,B,X,Y "'AX' is read as a product"
    doubted "Y = A SEL + B" A,B,E,L,S "'SEL' is read as a product"
    doubted "Y = SEL·(A + B)(A + C)" A,B,C,E,L,S "'SEL' is read as a product"
    doubted "Y = LOAD + B" A,B,D,L,O "'LOAD' is read as a product"
    doubted "Y = A ^ BC" A,BC "'BC' is read as one name"
    doubted "S = A ⊕ Ci" A,C,i "'Ci' is read as a product"
    doubted "F = AC_in + C_in" AC_in,C_in "'AC_in' is read as one name"
    refused "GO = READY + (A)(ENABLE)" "input READY, A, ENABLE"
}

@test "next states" {
    for text in "Q(n+1) = TQn' + T'Qn" "Qn+1 = T ⊕ Qn" "Qt + 1 = TtQt' + Tt'Qt" "Q[k+1] = T ⊕ Q[k]" \
        "Q(next) = T ⊕ Q(present)" "Q^+ = T ⊕ Q" "Q^{+} = T ⊕ Q" "Q(+) = T ⊕ Q" "Q(t+) = T ⊕ Q(t)" \
        "Q^(n+1) = T ⊕ Q^n" '$Q^{n+1} = T \oplus Q^n$' "Qⁿ⁺¹ = T ⊕ Qⁿ" "input Q, T; Qn+1 = TQn' + T'Qn" \
        "Qn+1 = TQ̄n + T̄Qn"; do
        plainly "$text" Q,T,,Q+ 0110
    done
    plainly "Qₙ₊₁ = TQₙ" Qn,T,,Qn+1 0001
    plainly '$Q_{n+1} = T Q_n$' Qn,T,,Qn+1 0001
    plainly "Q(n+1) = T & Qn" Qn,T,,Q+ 0001
    plainly "input Qn, T; Q(n+1) = TQn" Qn,T,,Q+ 0001
    plainly "F(next) = next'" next,,F 10
    plainly "j(k+1) = j" j,k,,F 0011
    doubted "Q(t+1) = Qt' + Q't" Q,t "'Qt' is read as a product"
}

@test "stages of an iterative circuit" {
    plainly "Ck+1 = Gk + PkCk" Ck,Gk,Pk,,Ck+1 00110111
    plainly "Ci = Gi + PiCi-1" Ci-1,Gi,Pi,,Ci 00110111
    plainly "Cᵢ₊₁ = Gᵢ + PᵢCᵢ" Ci,Gi,Pi,,Ci+1 00110111
    plainly "Pi = Ai + Bi" Ai,Bi,,Pi 0111
    plainly "C_i+1 = P_iC_i" C_i,P_i,,C_i+1 0001
    plainly "Ci+1 = PiCi; Ci+2 = Pi+1Ci+1" Ci,Pi,Pi+1,,Ci+1,Ci+2 "00000011 00000001"
}

@test "an output may have the name of an input" {
    plainly "C(A,B,C) = m(1,6)" A,B,C,,C 01000010
    plainly "B(A,B) = A ⊕ B; A(A,B) = B'" A,B,,B,A "0110 1010"
    plainly "input A, F; output F; F = m(1); dontcare F: AF" A,F,,F 010x
    plainly "F = m(2)" E,F,,F 0010 --inputs E,F
    doubted "F(E,F) = m(1); G = F" E,F "'F' is read as the input"
    expect 0 minterm min -e "F(E,F) = m(1)"
    output_is "# the output F is renamed F_out, since an input has its name" "F_out = E'F"
    for form in csv latex markdown text; do
        minterm table -e "F(E,F) = m(1)" --to $form >written
        expect 0 minterm table written --to csv
        output_is E,F,,F 0,0,,0 0,1,,1 1,0,,0 1,1,,0
    done
    minterm verilog -e "F(E,F) = m(1)" -o twin.v
    expect 0 iverilog twin.v
}

@test "a list may name its variables" {
    for list in "Σ_{p,q}(1,2)" "Σp,q(1,2)" "∑_p,q m(1,2)" "Σpq(1,2)" "Π(p,q)(0,3)" '\prod_{p,q} M(0,3)' \
        '\sum\limits_{p, q}(1,2)'; do
        plainly "G = $list" p,q,,G 0110
    done
    plainly '$G = \sum_{x_2,x_1}(1) + d(3)$' x2,x1,,G 010x
    plainly "G = Σc,d(1)" c,d,,G 0100
    plainly 'G(a,b) = \sum_{m}(1) + Σ_d(2)' a,b,,G 01x0
    refused "G(A,B) = Σ_{B,A}(1)" "not those of its function"
}

@test "other words for a list, and ellipses" {
    for list in "Em(0,1,2)" "E m(0-2)" "sigma(0,...,2)" "minterms(0 … 2)" "SOP(0,1,2)" "maxterms(3)" "pi M(3)" \
        '\sum m(0,\ldots,2)'; do
        plainly "F(A,B) = $list" A,B,,F 1110
    done
    plainly "f(x2,…,x0) = m(1,2,...,4)" x2,x1,x0,,f 01111000
    plainly '$f(y_1,y_2,\dots,y_3) = y_3$' y1,y2,y3,,f 01010101
    plainly "input A..C; F = B" A,B,C,,F 00110011
    plainly "F(XYZ) = XYZ + X'" X,Y,Z,,F 11110001
    plainly "F(sel) = m(1)" sel,,F 01
    doubted "F(AB) = AB" AB "'AB' is read as one input"
    refused "F(A,B,C) = m(0,2,...,6)" "counts by one"
    refused "F(x0,x2,...,x6) = x0" "counts by one"
    refused "F(D,E) = Em(1,3)" "a list of rows is written"
}

@test "a slip in a list is blamed on the slip" {
    refused "F(A,B,C) = m(2,4" "1:13: error: this bracket is never closed"
    refused "F(A,B,C) = m(2.4,6)" "1:15: error: expected a row number, ',' or ')', but found '.'"
    refused "F(A,B,C) = Σm(2,4+6)" "1:18: error"
    refused "F(A,B,C) = m(1) + d(2,O)" "1:23: error"
    refused "F(A,B,C) = M(2,,4)" "1:16: error"
    refused "F(A,B,C) = m 2,4)" "matches no opening"
}

@test "d is the don't cares of a lone function, and otherwise an output" {
    plainly "F(A,B) = Σ(1); d(A,B) = Σ(2,3)" A,B,,F 01xx
    plainly "dc(A,B) = m(2); Y(A,B) = ΠM(0)" A,B,,Y 01x1
    plainly "f(c,d) = Σ(1), d(c,d) = Σ(2)" c,d,,f 01x0
    plainly "F(A,B) = Σm(1) and d(A,B) = Σm(2)" A,B,,F 01x0
    plainly "F(A,B) = Σm(1), with d = Σm(2)" A,B,,F 01x0
    plainly "F(A,B) = A'B; d = Σ(3)" A,B,,F 010x
    plainly "c(A,B) = m(1); d(A,B) = m(2); e(A,B) = m(3)" A,B,,c,d,e "0100 0010 0001"
    plainly "output F, d; F(A,B) = m(1); d(A,B) = m(2)" A,B,,F,d "0100 0010"
    plainly "D(x,y) = m(1,2); B(x,y) = m(1)" x,y,,D,B "0110 0100"
    doubted "f(A,B) = m(1,2); d(A,B) = m(2)" A,B "'d' is read as a second output"
    doubted "a(A,B) = m(1); d(A,B) = m(2)" A,B "'d' is read as a second output"
    doubted "F = AB; d = A'B" A,B "'d' is read as a second output"
}

@test "gates as functions, and operators from a keyboard" {
    plainly "F = nor(A, B, C)" A,B,C,,F 10000000
    plainly "F = AND(A, OR(B, NOT(C)))" A,B,C,,F 00001011
    plainly "F = C·XNOR(A, B)' + NAND(A, 1)'" A,B,C,,F 00011111
    plainly '$F = \operatorname{XOR}(A, B, C)$' A,B,C,,F 01101001
    plainly "F = A and (B)" A,B,,F 0001
    plainly "F = A(+)B ( . ) C" A,B,C,,F 10010110
    refused "F = NAND(A)" "expected an operator or ','"
    refused "F = A AND(B, C)" "found ','"
}

@test "complements in other spellings" {
    plainly "F = AᶜB" A,B,,F 0100
    plainly '$F = A^c B$' A,B,,F 0100
    plainly "F(A,B) = (A + B)^c" A,B,,F 1000
    plainly "F = a^c" a,c,,F 0110
    doubted "F = (A + B)^c" A,B,c "'^c' is read as XOR"
    doubted "F = Qnot + B" B,Qnot "'Qnot' is read as the name of an input"
    doubted "F = XandY" Xand,Y ""
    doubted 'F = A"B + C"' 'A,B + C' "what stands between these quotes"
    refused 'F = X" + Y' "one prime"
}

@test "labels and remarks" {
    for label in "(b)" "b)" "b." "3." "(12)" "(iv)" "2.4 (c)" "1a)" "Q2:" "[d]" "a.)"; do
        plainly "$label G = ab'" a,b,,G 0010
    done
    plainly $'(a) F = x\n(b) G(x) = x\'' x,,F,G "01 10"
    reads "(a) b = ab" a,b,,F 0001
    plainly "1. A = A" A,,F 01
    doubted "(a) x + y" a,x,y "this is read as a factor, not as a label"
    doubted "F = A + B  (Absorption)" A,Absorption,B "this is read as a factor, not as a remark"
    refused "F = A + B where B=1" "starts with #"
    refused "F(A,B) = A (by absorption)" "starts with #"
}

@test "an answer may spell a name as the handout prints it" {
    printf '%s\n' name,F "Ada,s₁s₀' + x₁" "Bo,s1 s0' + x1" "Cy,S_1 S_0' + x_1" 'Di,$s_{1}\bar{s_0} + x_1$' \
        "Ed,(a) F = s[1]s[0]' + x1" >answers.csv
    expect 0 minterm grade -e "input s[2], x1; F = s[1]s[0]' + x1" answers.csv --totals --to csv
    output_is name,F,total {Ada,Bo,Cy,Di,Ed},2,2
}
