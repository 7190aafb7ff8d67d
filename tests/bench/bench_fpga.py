"""LUTs and clock of the nim products on the iCE40 HX8K, beside the usual hand-written recursion."""

import re
from pathlib import Path

from measure import MINTERM, WORK, print_table, succeed

WIDTHS = (8, 16, 32)
GOALS = ("area", "depth", "lut4")

# Four half-width products, and a constant multiplier by F/2 that synthesis folds.
BY_HAND = """
module product #(parameter N = 8) (input [N-1:0] a, b, output [N-1:0] y);
    localparam H = N / 2;
    generate if (N == 1) assign y = a & b;
    else begin
        wire [H-1:0] hh, hl, lh, ll, scaled;
        wire [H-1:0] half = 1 << (H - 1);
        product #(H) p0 (a[N-1:H], b[N-1:H], hh), p1 (a[N-1:H], b[H-1:0], hl),
                     p2 (a[H-1:0], b[N-1:H], lh), p3 (a[H-1:0], b[H-1:0], ll),
                     p4 (hh, half, scaled);
        assign y = {hh ^ hl ^ lh, ll ^ scaled};
    end endgenerate
endmodule
"""

REGISTERED = """
module top (input clk, input [{top}:0] a, b, output reg [{top}:0] y);
    reg [{top}:0] a_held, b_held;
    wire [{top}:0] result;
    product {parameter} dut (.a(a_held), .b(b_held), .y(result));
    always @(posedge clk) {{a_held, b_held, y}} <= {{a, b, result}};
endmodule
"""


def last_match(pattern: str, text: str) -> str:
    found: list[str] = re.findall(pattern, text)
    return found[-1]


def implement(folder: Path, verilog: str, width: int, parameter: str = "") -> str:
    """Places the product between registers, and gives its LUTs and megahertz."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "top.v").write_text(verilog + REGISTERED.format(top=width - 1, parameter=parameter))
    script = "synth_ice40 -top top; delete t:?scopeinfo; write_json top.json"
    synthesis = succeed(["yosys", "-p", script, "top.v"], folder=folder)
    place = "nextpnr-ice40 --hx8k --package ct256 --seed 1 --json top.json".split()
    placement = succeed(place, folder=folder)
    luts = last_match(r"SB_LUT4 +(\d+)", synthesis.output)
    megahertz = last_match(r"Max frequency for clock .*?: ([\d.]+) MHz", placement.errors)
    return f"{luts}, {float(megahertz):.0f}"


def generate(width: int, goal: str) -> str:
    options = ["-p", f"N={width}", "--optimise", goal, "--module", "product"]
    return succeed([MINTERM, "verilog", "@nim_product", *options]).output


def main() -> None:
    rows = []
    for width in WIDTHS:
        folder = WORK / "fpga" / str(width)
        cells = [implement(folder / "by-hand", BY_HAND, width, f"#({width})")]
        cells += [implement(folder / goal, generate(width, goal), width) for goal in GOALS]
        rows.append([width, *cells])
    print("The nim product on the HX8K: LUT4, MHz")
    print_table(["N", "hand-written recursion", *GOALS], rows)


if __name__ == "__main__":
    main()
