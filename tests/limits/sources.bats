#!/usr/bin/env bats
# The limits of sources that take seconds to reach.
# shellcheck disable=SC2016,SC2034 # boundary expands its command, and the helpers read n
load ../support/common
load ../support/limits

@test "the bits of all outputs" {
    boundary 1048576 'text "f\"aag 1 1 0 {n} 0\n2\n\" + \"2\n\" * n" | m stats -'
}

@test "a table of 22 inputs fits in a file" {
    n=22 && expect 0 m table -e "F = $(names " ^ ")" --to csv && mv result parity.csv
    expect 0 m table parity.csv --to csv
    cmp parity.csv result
    (($(grep -c ',,1$' result) == 1 << 21))
}

# A term of one input and one output takes two words.
@test "the product terms in memory" {
    boundary $(((256 << 20) / 16)) 'text "\".i 1\n.o 1\n\" + \"1 1\n\" * n" | m table -'
    stderr_has "256 MB"
}

@test "the columns of a table" {
    boundary 1048576 '{ names ,; text "\"1,\" * (n - 1) + \"1\n\""; } >wide.csv; m stats wide.csv --outputs x1 --missing 0'
    stderr_has "more columns"
}

@test "names and operators" {
    between 7999999 8000003 'text "\"F = A\" + \"+A\" * ((n - 3) // 2)" | m stats -'
    stderr_has "8000000 names and operators"
    between 7999900 8000100 'text "\"circuit c; input a; output y = a; end\n\" +
        \"\".join(f\"function f{i}(x) = x\" + \" ^ x\" * 46 + \"\n\" for i in range(n // 100))" | m stats -'
    stderr_has "8000000 names and operators"
}

# The three rows take 11 bytes, and each row of blanks 1,024 with its line end.
@test "a sheet as text" {
    boundary 65535 'workbook "rows = list(map(ods_row, [\"AF\", [0, 1], [1, 0]]))
ods(\"a.ods\", rows + [ods_row([\"#\" + \"a\" * 1022], n)])"; m stats a.ods'
    stderr_has "64 MB as text"
}

@test "the files of a Verilog source together" {
    n=$((128 << 20)) && text '"`include \"e.v\"\nmodule c(input a, output y); assign y = a; endmodule".ljust(n)' >a.v
    boundary $((128 << 20)) 'text "\"//\".ljust(n)" >e.v; m stats a.v'
    stderr_has "with e.v"
}

@test "the transitions of a state table" {
    boundary 65536 'text "\".i 7\n.o 1\n\" + \"\".join(f\"{i >> 10:07b} s{i % 1024} s{i * 7 % 1023} {i % 3 % 2}\n\"
        for i in range(n))" | m stats - --from kiss'
    stderr_has "65536 transitions"
}

# With F, a row has 65,504 cells at two bits each, and eight bytes more: 16 kB.
@test "the rows of a table" {
    boundary 8192 'text "\"a[65502..0],,F\n\" + \"-,,1\n\" * n" >wide.csv
        m sim wide.csv a=0 --to csv'
    stderr_has "128 MB as bits"
}

@test "the cells of a workbook, and what is unpacked" {
    boundary 2048 'workbook "ones = ods_cell(1, \"table:number-columns-repeated=\\\"2048\\\"\")
ods(\"a.ods\", [ods_row([f\"x{i}\" for i in range(2048)]), ods_row([ones], n - 1)])"
        m stats a.ods --outputs x0 --missing 0'
    stderr_has "4194304 cells"
    boundary $((128 << 20)) 'workbook "rows = list(map(ods_row, [\"AF\", [0, 1], [1, 0]])); ods(\"a.ods\", rows)
ods(\"a.ods\", rows + [\" \" * (n - zipfile.ZipFile(\"a.ods\").getinfo(\"content.xml\").file_size)])"
        m stats a.ods'
    stderr_has "128 MB"
}
