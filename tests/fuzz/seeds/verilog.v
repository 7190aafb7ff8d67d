`timescale 1ns/1ps
module inner(input x, output y); not #(1,2) g(y, x); endmodule
module top #(parameter N = 2) (clk, a, f);
  input clk; input [N-1:0] a; output [2:0] f; wire t; reg q = 1'b1;
  inner u(.x(a[0]), .y(t));
  assign f = {q, {2{t}} ^ (a[1] ? ~a : 2'b10)};
  always @(posedge clk) q <= &a;
endmodule
