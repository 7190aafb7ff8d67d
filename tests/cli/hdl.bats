# The files in hdl/, and the library's Verilog against the benches there.
load ../support/common
load ../support/hdl

PRODUCT_BENCH=$ROOT/hdl/benches/nim_product_tb.v

@test "the generated circuits are fresh; if not, run make hdl" {
    "$ROOT/scripts/generate_hdl.sh" "$PLAIN" fresh
    diff -rq fresh "$ROOT/hdl/generated"
}

@test "the generated circuits draw no warning" {
    for file in "$ROOT"/hdl/generated/*.v; do
        is_warning_free "$file"
    done
}

@test "the generated products meet the definition at 8 bits and the field laws above" {
    for width in 8 16 32; do
        bench_passes "-Pnim_product_tb.N=$width" "-DPRODUCT=nim_product_$width" "$PRODUCT_BENCH" \
            "$ROOT/hdl/generated/nim_product_$width.v"
    done
}

@test "small products meet the definition, however they are optimised" {
    for width in 1 2 4; do
        for goal in none area depth; do
            minterm verilog @nim_product -p "N=$width" --optimise "$goal" -o product.v
            bench_passes "-Pnim_product_tb.N=$width" "$PRODUCT_BENCH" product.v
            output_has 'the definition'
        done
    done
}

@test "the product's bench fails on one wrong pair, and on another field of the same size" {
    cat >faulty.v <<'END'
module one_wrong(input [7:0] a, b, output [7:0] y);
    wire [7:0] right;
    nim_product_8 product (a, b, right);
    assign y = right ^ (a == 201 && b == 201);
endmodule

module relabelled(input [7:0] a, b, output [7:0] y);
    function [7:0] swap(input [7:0] x);
        swap = {x[6], x[7], x[5:0]};
    endfunction
    wire [7:0] right;
    nim_product_8 product (swap(a), swap(b), right);
    assign y = swap(right);
endmodule
END
    for module in one_wrong relabelled; do
        run_bench -s nim_product_tb -Pnim_product_tb.SAMPLES=0 "-DPRODUCT=$module" "$PRODUCT_BENCH" \
            faulty.v "$ROOT/hdl/generated/nim_product_8.v"
        ((status != 0))
        output_has FAIL
    done
    output_has 'the definition'
}

@test "the square, inverse and quotient agree with the product" {
    for circuit in sum product square inverse divide; do
        "$PLAIN" verilog "@nim_$circuit" --module "nim_$circuit" -o "$circuit.v"
    done
    bench_passes "$ROOT/hdl/benches/nim_field_tb.v" ./*.v
}

@test "--optimise none keeps the product's hierarchy and buses" {
    minterm verilog @nim_product -p N=32 --optimise none -o product.v
    is_warning_free product.v
    (($(grep -c '^module ' product.v) >= 6 && $(wc -l <product.v) < 400))
    grep -qF 'a[31:16]' product.v
    bench_passes -Pnim_product_tb.N=32 -Pnim_product_tb.SAMPLES=5 "$PRODUCT_BENCH" product.v
}
