"""LUTs after --optimise lut4 and lut6, as Yosys's `synth -lut` counts them in our Verilog. The
peers are the same synthesis of our circuit for area, and of a plain `case`. ABC's cec confirms
what Yosys has made of ours.

LUTS picks the parts: `contest`, the IWLS functions of up to 12 inputs; `others`, such functions
that are not the contest's; and `wide`, public circuits beside ABC's own mapping for area.
EVERY=n takes each n-th function alone."""

import os
import re
from pathlib import Path

from bench_iwls import Problem, contest_problems, other_problems
from measure import DATA, MINTERM, WORK, print_table, succeed
from shuffled_functions import rows_of_truth

FOLDER = WORK / "luts"
SIZES = (4, 6)
MOST_ROWS = 1 << 12
WIDE = [f"epfl/{name}.aig" for name in ("adder", "i2c", "router", "sin")]
WIDE += [f"iscas85/c{number}.bench" for number in (432, 880, 1908, 3540, 7552)]


def write_case(truth: str) -> None:
    rows, outputs = rows_of_truth(truth), len(truth.split())
    inputs = len(rows).bit_length() - 1
    lines = [f"module plain(input [{inputs - 1}:0] x, output reg [{outputs - 1}:0] y);"]
    lines += ["always @* case (x)"]
    lines += [f"{inputs}'d{row}: y = {outputs}'d{value};" for row, value in enumerate(rows)]
    (FOLDER / "plain.v").write_text("\n".join([*lines, "endcase", "endmodule", ""]))


def synthesised_luts(verilog: str, size: int) -> int:
    """Leaves the netlist in mapped.blif."""
    script = f"read_verilog {verilog}; synth -auto-top -flatten -lut {size}; "
    script += "setattr -mod -unset keep_hierarchy; flatten; stat; write_blif mapped.blif"
    printed = succeed(["yosys", "-p", script], folder=FOLDER).output
    return int("".join(re.findall(r"\$lut +(\d+)|(\d+) +\$lut", printed)[-1]))


def confirm(reading: str, name: str) -> None:
    printed = succeed(["berkeley-abc", "-c", f"{reading}; cec -n mapped.blif"], folder=FOLDER)
    if "Networks are equivalent" not in printed.output:
        raise SystemExit(f"ABC does not confirm our LUTs for {name}")


def write_ours(goal: str) -> float:
    command = ["verilog", "table.truth", "--optimise", goal, "-o", f"{goal}.v"]
    return succeed([MINTERM, *command], folder=FOLDER).cpu


def solve(problem: Problem) -> list[float]:
    """For each size: the two peers, the better of them, ours, and our seconds."""
    (FOLDER / "table.truth").write_text(problem.truth)
    write_case(problem.truth)
    write_ours("area")
    row: list[float] = []
    for size in SIZES:
        peers = [synthesised_luts(verilog, size) for verilog in ("area.v", "plain.v")]
        seconds = write_ours(f"lut{size}")
        row += [*peers, min(peers), synthesised_luts(f"lut{size}.v", size), seconds]
        confirm("read_truth -xf table.truth", problem.name)
    return row


def report_tables(part: str, problems: list[Problem]) -> None:
    rows = {each.name: solve(each) for each in problems if len(each.truth.split()[0]) <= MOST_ROWS}
    print(f"{part}: {len(rows)} functions")
    worse = [name for name, row in rows.items() if row[3] > row[2] or row[8] > row[7]]
    rows["all"] = [sum(column) for column in zip(*rows.values())]
    titles = ("area", "case", "better", "lut{}", "seconds")
    print_table(
        ["function", *(title.format(size) for size in SIZES for title in titles)],
        [[name, *(round(cell, 1) for cell in row)] for name, row in rows.items()],
    )
    print(f"More LUTs than a peer on {len(worse)}:", *worse, end="\n\n")


def map_wide(path: Path, size: int) -> list[object]:
    mapping = f"dch; if -K {size} -a; mfs2; lutpack"
    script = f"read {path}; strash; dc2; dc2; {mapping}; strash; {mapping}; print_stats"
    peer = succeed(["berkeley-abc", "-c", script])
    options = ["--optimise", f"lut{size}", "-o", "mapped.blif"]
    ours = succeed([MINTERM, "convert", path, *options], folder=FOLDER)
    confirm(f"read {path}", path.name)
    luts = sum(
        line.startswith(".names") and len(line.split()) > 3
        for line in (FOLDER / "mapped.blif").read_text().splitlines()
    )
    (peer_luts,) = re.findall(r"nd = *(\d+)", peer.output)
    return [f"{luts}, {ours.cpu:.1f}", f"{peer_luts}, {peer.cpu:.1f}"]


def report_wide() -> None:
    print("wide: a cell is LUTs, seconds")
    paths = [(DATA / "netlists" / name).resolve() for name in WIDE]
    print_table(
        ["circuit", *(title for size in SIZES for title in (f"lut{size}", "ABC"))],
        [[path.stem, *(cell for size in SIZES for cell in map_wide(path, size))] for path in paths],
    )


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for part in os.environ.get("LUTS", "contest others wide").split():
        if part == "wide":
            report_wide()
        else:
            report_tables(part, {"contest": contest_problems, "others": other_problems}[part]())


if __name__ == "__main__":
    main()
