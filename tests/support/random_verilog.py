"""Prints a seeded module of random structural Verilog, for comparing readers."""

import random
import sys

Ranges = dict[str, tuple[int, int] | None]

INPUTS: Ranges = {"a": (3, 0), "b": (0, 2), "c": (5, 4), "d": None}
BINARY = ["&", "|", "^", "~^", "&&", "||", "==", "!="]
UNARY = ["~", "!", "&", "|", "^", "~&", "~|", "~^"]


def leaf(chance: random.Random, names: Ranges) -> str:
    if chance.random() < 0.15:
        width = chance.randint(1, 6)
        value = chance.getrandbits(width)
        digits = chance.choice([f"b{value:b}", f"o{value:o}", f"d{value}", f"h{value:x}"])
        return f"{width}'{digits}"
    name = chance.choice(list(names))
    labels = names[name]
    if labels is None or chance.random() < 0.5:
        return name
    ends = [chance.randint(min(labels), max(labels)) for _ in range(2)]
    ends.sort(reverse=labels[0] > labels[1])
    return f"{name}[{ends[0]}]" if chance.random() < 0.5 else f"{name}[{ends[0]}:{ends[1]}]"


def expression(chance: random.Random, names: Ranges, depth: int) -> str:
    if depth == 0:
        return leaf(chance, names)
    first, second, third = (expression(chance, names, chance.randrange(depth)) for _ in range(3))
    return chance.choice(
        [
            f"{first} {chance.choice(BINARY)} {second} {chance.choice(BINARY)} {third}",
            f"({first} {chance.choice(BINARY)} {second})",
            f"{chance.choice(UNARY)}({first})",
            f"~({first} {chance.choice(BINARY)} {second})",
            f"({first} ? {second} : {third})",
            f"{{{first}, {second}}}",
            f"{{{chance.randint(1, 3)}{{{first}}}}}",
        ]
    )


def statement(chance: random.Random, names: Ranges, depth: int) -> str:
    if depth == 0:
        target = chance.choice(["q", "q[1]", "q[3:2]", "{q[0], q[3]}"])
        return f"{target} <= {expression(chance, names, 1)};"
    first, second = (statement(chance, names, chance.randrange(depth)) for _ in range(2))
    test = f"if ({expression(chance, names, 1)})"
    return chance.choice(
        [f"{test} {first}", f"{test} {first} else {second}", f"begin {first} {second} end"]
    )


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    widths = [chance.randint(1, 8) for _ in range(40)]
    names = {**INPUTS, "q": (3, 0)}
    print("module sample(input clk, input [3:0] a, input [2:0] e, input [5:4] c, input d,")
    for i, width in enumerate(widths):
        print(f"  output [{width - 1}:0] y{i},")
    print(f"  output reg [3:0] q = 4'd{chance.getrandbits(4)});")
    print("  wire [0:2] b = e;")  # Yosys's BLIF would number such a port backwards
    for i in range(len(widths)):
        print(f"  assign y{i} = {expression(chance, names, 3)};")
    print("  always @(posedge clk) begin\n    q <= q ^ a;")
    for _ in range(4):
        print(f"    {statement(chance, names, 3)}")
    print("  end\nendmodule")


if __name__ == "__main__":
    main()
