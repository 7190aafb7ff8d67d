load ../support/common

# fake PROGRAM: a script, from standard input, that takes its place.
fake() {
    mkdir -p fakes
    { echo '#!/bin/sh' && cat; } >"fakes/$1"
    chmod +x "fakes/$1"
    PATH=$PWD/fakes:$PATH
}

@test "check passes the trio and keeps its files only when asked" {
    expect 0 minterm check @trio
    output_has 'Icarus: PASS, 8 vectors, every input'
    output_has 'Yosys:  PASS'
    stderr_is_empty
    [[ -z $(ls) ]]
    expect 0 minterm check @trio --keep 'a b;c/d'
    cd 'a b;c/d'
    grep -q 'module trio ' design.v
    grep -q PASS vvp.log
    [[ -s testbench.v && -s yosys.log ]]
}

@test "check fails when the generated design is corrupted" {
    fake iverilog <<END
sed -i 's/assign Y = .*/assign Y = A \& B;/' design.v
exec $(command -v iverilog) "\$@"
END
    expect 1 minterm check @trio
    output_is 'mismatch: with A=1 B=1 C=0 the Verilog gives Y=1 (not 0)' \
        'Icarus: FAIL, 1 of 8 vectors wrong'
}

@test "check allows anything on a don't care, and nothing else" {
    local source='F(A,B) = m(1) + d(3)'
    echo 'module circuit(input A, B, output F); assign F = B; endmodule' >one.v
    echo 'module circuit(input A, B, output F); assign F = B & ~A; endmodule' >zero.v
    echo 'module circuit(input A, B, output F); assign F = A | B; endmodule' >wrong.v
    echo 'module circuit(input A, B, output F); endmodule' >open.v
    expect 0 minterm check -e "$source" --design one.v
    expect 0 minterm check -e "$source" --design zero.v
    expect 1 minterm check -e "$source" --design wrong.v
    expect 1 minterm check -e "$source" --design open.v
}

@test "check holds a pipeline to exactly its latency" {
    expect 0 minterm check -e 'F = A ^ B ^ C ^ D E' --pipeline 3
    output_has '32 vectors'
    minterm verilog -e 'F = A ^ B ^ C ^ D E' --pipeline 2 -o two.v
    expect 0 minterm check -e 'F = A ^ B ^ C ^ D E' --pipeline 2 --design two.v
    expect 1 minterm check -e 'F = A ^ B ^ C ^ D E' --pipeline 3 --design two.v
}

@test "check aims its sample at the rows of a wide table" {
    local row=1001011010010110110100101101001011010010
    printf '.i 40\n.o 1\n%s 1\n' "$row" >wide.pla
    expect 0 minterm check wide.pla
    output_has 'a seeded sample'
    printf '.i 40\n.o 1\n.p 0\n.e\n' >empty.pla
    minterm verilog empty.pla --module wide -o empty.v
    expect 1 minterm check wide.pla --design empty.v
}

@test "check steers a machine to a state that takes twenty right inputs in a row" {
    {
        printf 'INPUT(a)\nINPUT(b)\nOUTPUT(open)\nna = NOT(a)\nd1 = AND(a, b)\nq1 = DFF(d1)\n'
        for i in {2..20}; do
            printf 'd%d = AND(q%d, b, %s)\nq%d = DFF(d%d)\n' "$i" $((i - 1)) \
                "$( ((i % 3)) && echo a || echo na)" "$i" "$i"
        done
        echo 'open = BUFF(q20)'
    } >lock.bench
    expect 0 minterm check lock.bench
    echo 'module lock(input clk, a, b, output open); assign open = 0; endmodule' >shut.v
    expect 1 minterm check lock.bench --design shut.v
    output_has 'in cycle'
}

@test "check takes a circuit with no inputs" {
    expect 0 minterm check -e 'F = 1'
    stderr_is_empty
}

@test "check takes no tool's silence for a pass" {
    fake yosys <<<'exit 0'
    expect 4 minterm check @trio
    stderr_has 'without having checked'
    fake vvp <<<'exit 0'
    expect 4 minterm check @trio
    stderr_has 'before the test bench gave its verdict'
}

@test "check names a tool that is missing or fails" {
    expect 4 env PATH="$ROOT/build/sanitized" minterm check @trio
    stderr_has 'apt-get install iverilog'
    fake yosys <<<'echo ERROR: no luck; exit 1'
    expect 4 minterm check @trio
    stderr_has 'no luck'
}
