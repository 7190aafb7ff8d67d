"""Loads a million random gates in each netlist format, beside ABC."""

import random
from collections.abc import Iterator
from pathlib import Path

from measure import MINTERM, WORK, print_table, succeed

GATES = 1_000_000
INPUTS = 1000
OUTPUTS = 1000
OPERATORS = {"and": "&", "or": "|", "xor": "^"}


def gates() -> Iterator[tuple[int, str, int, int]]:
    """Each gate reads the one OUTPUTS before it, so that all are live, and any earlier net."""
    chance = random.Random(1)
    for net in range(INPUTS, INPUTS + GATES):
        yield net, chance.choice(list(OPERATORS)), net - OUTPUTS, chance.randrange(net)


def verilog_lines(as_primitives: bool) -> Iterator[str]:
    inputs = ", ".join(f"n{i}" for i in range(INPUTS))
    outputs = ", ".join(f"n{INPUTS + GATES - 1 - i}" for i in range(OUTPUTS))
    yield f"module big({inputs}, {outputs});\ninput {inputs};\noutput {outputs};\n"
    for net in range(INPUTS, INPUTS + GATES - OUTPUTS):
        yield f"wire n{net};\n"
    for net, kind, left, right in gates():
        if as_primitives:
            yield f"{kind} (n{net}, n{left}, n{right});\n"
        else:
            yield f"assign n{net} = n{left} {OPERATORS[kind]} n{right};\n"
    yield "endmodule\n"


def make_files() -> list[Path]:
    WORK.mkdir(parents=True, exist_ok=True)
    paths = [WORK / "million_gates.v", WORK / "million_assigns.v"]
    for path, as_primitives in zip(paths, [True, False]):
        with path.open("w") as file:
            file.writelines(verilog_lines(as_primitives))
    for extension in ["bench", "blif", "aig"]:
        paths.append(WORK / f"million.{extension}")
        succeed([MINTERM, "convert", paths[0], "-o", paths[-1]])
    return paths


def main() -> None:
    rows = []
    for path in make_files():
        ours = succeed([MINTERM, "stats", path])
        abc = succeed(["berkeley-abc", "-q", f"read {path.name}; print_stats"], folder=WORK)
        if "i/o" not in abc.output:
            raise SystemExit(f"ABC did not read {path.name}:\n{abc.output}")
        rows.append(
            [
                path.name,
                f"{path.stat().st_size / 2**20:.0f}",
                f"{ours.cpu:.2f}",
                f"{ours.megabytes:.0f}",
                f"{abc.cpu:.2f}",
                f"{abc.megabytes:.0f}",
                f"{abc.cpu / ours.cpu:.1f}",
            ]
        )
        path.unlink()
    print("Loading a million gates; the target is 2 s and 300 MB.\n")
    print_table(["file", "MB", "seconds", "peak MB", "ABC seconds", "ABC MB", "ratio"], rows)


if __name__ == "__main__":
    main()
