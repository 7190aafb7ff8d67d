#!/usr/bin/env bats
# The limits of sources in text and of workbooks are reached, and one step past them is refused.
# shellcheck disable=SC2016 # boundary expands its command
load ../support/common
load ../support/limits

@test "sizes of any source" {
    boundary $((256 << 20)) 'text "\"F = A\n#\".ljust(n)" | m stats - --from logic'
    boundary 1000 'text "\"F = \" + \"(\" * n + \"A\" + \")\" * n" | m stats -'
    boundary 200 'm stats -p N=$n -e "function f(x, k) = k == 1 ? x : f(x, k - 1)
        circuit c(N); input a; output y = f(a, N); end"'
    boundary 65536 'body "wire t = resize(a, N); y = t[0]"'
    boundary 1048576 'text "\"aag %d %d 0 1 0\n\" % (n, n) + \"\".join(\"%d\n\" % (2 * i + 2) for i in range(n)) + \"2\n\"" | m stats -'
}

# The parser's stack sets the true depth of these, and it is larger.
@test "blocks within each other" {
    between 1000 5000 'text "\"circuit c; input a; output y\n\" + \"if 1\n\" * n + \"y = a\n\" + \"end\n\" * (n + 1)" | m stats -'
    stderr_has "1000 deep"
    between 1000 20000 'text "\"module c(input a, output y); assign y = %sa%s; endmodule\" % (\"(\" * n, \")\" * n)" | m stats -'
    stderr_has "1000 deep"
}

@test "groups, models and files within each other" {
    boundary 1000 'text "r\"\$F = \" + r\"\overline{\" * n + \"A\" + \"}\" * n + \"\$\"" | m stats -'
    boundary 200 'for ((i = 0; i < n; i++)); do
            printf "%s\n" ".model m$i" ".inputs a" ".outputs y" ".subckt m$((i + 1)) a=a y=y" .end; done >deep.blif
        printf "%s\n" ".model m$n" ".inputs a" ".outputs y" ".names a y" "0 1" .end >>deep.blif; m stats deep.blif'
    boundary 200 'for ((i = 0; i < n; i++)); do echo "import \"$((i + 1)).logic\"" >$i.logic; done
        echo "circuit c; input a; output y = a; end" >$n.logic; m stats 0.logic --top c'
    boundary 200 'for ((i = 0; i < n; i++)); do echo "\`include \"$((i + 1)).v\"" >$i.v; done
        echo "module c(input a, output y); assign y = a; endmodule" >$n.v; m stats 0.v' 2
}

# A row also has a few constants, wires and pins, which count.
@test "gates and their inputs, once flattened" {
    between 63990 64001 'm stats -p N=$n -e "circuit row(N); input a; output y; var t = a
        for i in 1..N; t = t nand a; end; y = t; end
        circuit c(N); input a; output y; var t = a; for i in 1..125; t = row(t, N = N); end; y = t; end"'
    stderr_has "8000000 gates"
    between 63990 64001 'm stats -p N=$n -e "circuit row(N); input a; output y = all(repeat(a, N)); end
        circuit c(N); input a; output y; var t = a; for i in 1..625; t = row(t, N = N); end; y = t; end"'
    stderr_has "40000000 gate inputs"
}

@test "sizes in the hardware language" {
    boundary 62 'body "const K = 2 ** N; y = a"'
    boundary 1048576 'body "var t = []; for i in 1..N; t = t + [i]; end; y = a"'
    boundary 65536 'body "var t = a; for i in 2..N; t = {t[0] ^ a, t}; t[0] = a; end; y = t[N - 1]"'
    boundary 65536 'text "\"input A\nF = \" + \"A\" * n" | m stats -'
    boundary 4096 'text "\"circuit c; input g; output y; machine s onehot\n\" + \"\".join(
        \"s%d -> s%d when g\n\" % (i, (i + 1) % n) for i in range(n)) + \"otherwise stay; end; y = s.s3; end\"" | m stats -'
    boundary $((128 << 20)) 'm draw --as blocks -p N=$n -e "circuit c(N); input a[27], d[8]; memory m[N][8]
        next m[a] = d; output y = m[a]; end"'
}

# A round of a loop is a step, and a bit of a bus takes four bytes.
@test "the work of building a circuit" {
    between 4990 5000 'body "y = a; const R = [j for j in 1..10000]; for i in 1..N; for j in R; end; end"'
    stderr_has "50000000 steps"
    between 1590 1600 'body "y = a; for i in 1..N; var wide = resize(a, 65536); end"'
    stderr_has "400 MB"
}

@test "what stands before a table, and a line of vectors" {
    boundary 300 'text "\"A title\n\" * (n - 1) + \"A,F\n0,1\n1,0\n\"" >late.csv; m table late.csv' 2
    boundary 100 'text "\"A title\n\" * (n - 1) + \"A,F\n0,1\n1,0\n\"" >late.csv; m sim -e "F = !A" --vectors late.csv' 2
    boundary 16 'text "\"A\n\" + \"1\".ljust((n << 20) - 1) + \"\n\"" >long.csv; m sim -e "F = A" --vectors long.csv'
}

# Each line of 15 bytes brings in a file that counts for 1,024, and the module has 52.
@test "all the includes of a Verilog source" {
    echo "// nothing" >e.v
    boundary $((((256 << 20) - 52) / (15 + 1024))) '{ yes "\`include \"e.v\"" | head -n $n
        echo "module c(input a, output y); assign y = a; endmodule"; } >a.v; m stats a.v'
    stderr_has "256 MB"
}
