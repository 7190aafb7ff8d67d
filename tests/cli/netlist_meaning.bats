#!/usr/bin/env bats
# Verilog means what Icarus says it means, whether it is read directly or through Yosys.
# shellcheck disable=SC2016 # Yosys's cells hold dollar signs
load ../support/common
load ../support/netlists

# agrees TEXT [OPTION...]: of a module named m.
agrees() {
    echo "$1" >m.v
    icarus_agrees m m.v -- m.v "${@:2}"
}

@test "x is a don't care exactly where it reaches an output" {
    agrees "module half(input p, q, output r); assign r = p ? q : 1'bx; endmodule
        module m(input a, b, c, output [7:0] y, output [3:0] w);
          half h(a, b, y[0]);
          assign y[1] = y[0] & c, y[2] = ~(y[0] | c), y[3] = y[0] ^ c, y[4] = y[0] ? b : c;
          assign y[5] = {y[0], c} == 2'b11, y[7:6] = c ? 2'b1x : 2'bx0, w = a ? 4'bx1 : 4'd9;
        endmodule"
    read_directly m.v
    agrees "module m(input [2:0] s, input a, output reg [2:0] y, output v);
          wire [4:0] short = {a, 4'b0110};
          assign v = short[s];
          always @* case (s) 0: y = 5; 1: y = {a, 2'bx1}; 2, 5: y = s + a; default: y = 'bx; endcase
        endmodule"
}

@test "an x that is never chosen leaves no don't cares, and one that is stored draws a warning" {
    echo "module m(input a, b, output y); assign y = a | ~a ? b : 1'bx; endmodule" >m.v
    expect 0 minterm convert m.v --to bench
    stderr_is_empty
    for value in d 'd + 1'; do
        printf '%s\n' 'module m(input clk, e, d, output reg q);' \
            "always @(posedge clk) q <= e ? $value : 1'bx; endmodule" >m.v
        expect 0 minterm stats m.v
        stderr_has "m.v:2:"
        stderr_has "stored as 0"
    done
}

@test "z is refused as a value, and is a wildcard in casez" {
    local head='module m(input [1:0] s, input a, output reg y);\nalways @*'
    refused m.v "$head case (s) 0: y = a; 1: y = 1'bz; 2: y = 1; 3: y = 0; endcase endmodule" "m.v:2:"
    stderr_has "high impedance"
    refused m.v "$head case (s) 0: y = a; default: y = 1'bz; endcase endmodule" "high impedance"
    agrees "module m(input [2:0] s, output reg [1:0] y); localparam TOP = 3'b1??;
        always @* casez (s) TOP: y = 3; 3'b01z: y = 2; default: y = 0; endcase endmodule"
}

@test "an exact comparison with x is refused, unless nothing depends on it" {
    local head='module m(input [1:0] s, input a, output reg y);\nalways @*' body
    for body in "y = a === 1'bx;" "y = s !== 2'bx1;" "case (a) 1'bx: y = 1; default: y = 0; endcase" \
        "case (s) 2'b1x: y = 1; default: y = a; endcase" "casez (s) 2'b?x: y = 1; default: y = a; endcase"; do
        refused m.v "$head $body endmodule" "m.v:2:"
        stderr_has "a comparison with x"
    done
    head='module m(input [1:0] s, input a, output reg y); always @*'
    agrees "$head casex (s) 2'b1x: y = 1; default: y = a; endcase endmodule"
    agrees "$head case (a) 0: y = s[0]; 1: y = s === 2'b10; 1'bx: y = 1'bx; endcase endmodule"
}

@test "a parameter keeps its sign, and chooses among modules" {
    local text='module less(input signed [2:0] a, output y); assign y = a[2]; endmodule
        module m #(parameter K = 0, PLAIN = 0) (input signed [2:0] a, output y);
          generate if (PLAIN) less u(a, y); else assign y = a < K; endgenerate
        endmodule'
    for setting in K=2 K=-2 "K=3'd2" PLAIN=1; do
        agrees "$text" -p "$setting"
    done
    expect 2 minterm stats m.v -p L=1
    stderr_has "the module 'm' has no parameter 'L'"
}

@test "Yosys's warnings and errors reach the user, at their lines" {
    printf '%s\n' 'module m(input [1:0] a, output [2:0] y, output [1:0] v);' 'assign total = a + 1;' \
        'assign y = total;' 'assign v = a[2:1];' endmodule >'my file.v'
    expect 0 minterm stats 'my file.v'
    stderr_has "my file.v:2:1: warning: Yosys: Identifier 'total' is implicitly declared"
    stderr_has "my file.v:4:1: warning: Yosys: Range [2:1] select out of bounds"
    echo 'module m(input [1:0] a, output [1:0] y); assign t = ~a; assign y = t; endmodule' >m.v
    expect 0 minterm stats m.v
    stderr_has "'t' is not declared"
    refused m.sv 'module m(input logic a, output logic y);\nabsent u(a, y);\nendmodule' "m.sv:2:1: error"
    [[ $(grep -c error: <<<"$stderr") == 1 && $stderr == *"no module named 'absent'"* ]]
}

@test "a memory on two clocks is refused by their names" {
    refused m.v 'module m(input east, west, i, d, output y); reg r [0:1]; assign y = r[i];
        always @(posedge east) r[i] <= d; always @(posedge west) r[d] <= i; endmodule' "one clock"
    stderr_has east
    stderr_has west
}

@test "arrays of gates" {
    agrees 'module m(input [2:0] a, input e, output [2:0] y, output [0:2] n, k);
        nand g[2:0] (y, a, e); not h[1:3] (n, k, {a[0], y[2:1]}); endmodule'
    read_directly m.v
    refused m.v 'module m(input [1:0] a, output [1:0] y, s); assign s = a + 1;
        not g[1:0] (y, a); endmodule' "array of gates"
}

@test "latches start at their initial values" {
    agrees 'module m(input e, input [1:0] d, output reg [1:0] q = 2); always @* if (e) q = d; endmodule'
    agrees 'module m(input e, input [1:0] d, output reg [1:0] q); initial q = 1;
        always @* if (e) q = d + 1; endmodule'
    printf '.model l\n.inputs e d\n.outputs q\n.latch d q al e 1\n' >l.blif
    expect 0 minterm sim l.blif e=1 d=0
    output_has 1
    echo 'module l(input e, d, output reg q = 1); always @* if (!e) q = d; endmodule' >l.v
    same_circuit l.blif l.v
}

@test "(* init *) gives its value to the register or latch behind a wire" {
    cat >cells.v <<'END'
module inner(input clk, d, output reg q); always @(posedge clk) q <= d; endmodule
module m(input clk, r, d, output [4:0] y);
  (* keep, init = 4'b1101 *) wire [3:0] s;
  (* init = 1 *) reg own;
  \$_DFF_P_ a(.C(clk), .D(d), .Q(s[0])), b(.C(clk), .D(d), .Q(s[1]));
  \$_DFF_PP0_ c(.C(clk), .R(r), .D(d), .Q(s[2]));
  inner e(clk, d, s[3]);
  always @(posedge clk) own <= d;
  assign y = {own, s};
endmodule
END
    read_directly cells.v
    expect 0 minterm sim cells.v r=0 d=0 --cycles 2 --to csv
    [[ ${lines[1]} == *,29 && ${lines[2]} == *,0 ]]
}

@test "a register may clear itself" {
    agrees 'module m(input clk, output reg [3:0] q = 0); wire ten = q[3] & q[1];
        always @(posedge clk or posedge ten) if (ten) q <= 0; else q <= q + 1; endmodule'
    # The first register's clearing sets off the second's, and an input has a say in both.
    agrees 'module m(input clk, e, d, output reg [1:0] q = 0, output reg p = 0);
        wire full = &q & e, idle = p & ~|q;
        always @(posedge clk or posedge full) if (full) q <= 0; else if (d) q <= {q[0], ~q[1] | e};
        always @(posedge clk or posedge idle) if (idle) p <= 0; else p <= d; endmodule'
    read_directly m.v
}

@test "a memory need not fill its addresses" {
    agrees 'module m(input clk, input [1:0] a, d, output [1:0] y); reg [1:0] t [0:2];
        initial begin t[0] = 1; t[1] = 2; t[2] = 0; end
        always @(posedge clk) t[a] <= d; assign y = a == 3 ? 2 : t[a]; endmodule'
}

@test "SystemVerilog may start with a package, and label the end of its test bench" {
    printf '%s\n' 'package codes; localparam logic [1:0] GO = 2; endpackage' \
        'module m(input logic [1:0] a, output logic y); assign y = a == codes::GO; endmodule : m' \
        'module bench; logic [1:0] a; logic y; m u(.*); endmodule : bench' >m.sv
    icarus_agrees m m.sv -- m.sv
}
