"""Gates and levels after --optimise: the nim circuits as Yosys counts them, and public circuits
beside ABC."""

import json
import re
from pathlib import Path

from measure import DATA, MINTERM, ROOT, WORK, print_table, succeed

FOLDER = WORK / "optimise"
LIBRARY = ROOT / "tests" / "bench" / "two_input.genlib"
NIM_CIRCUITS = [("nim_product", width) for width in (4, 8, 16, 32, 64, 128)] + [
    ("nim_inverse", width) for width in (4, 8, 16, 32)
]
PUBLIC_CIRCUITS = [
    *(f"pla/{name}.pla" for name in "5xp1 9sym alu4 apex2 cordic duke2 misex3 seq table3".split()),
    *(f"netlists/iscas85/c{name}.bench" for name in (432, 880, 1908, 3540, 6288, 7552)),
    *(f"netlists/epfl/{name}.aig" for name in "ctrl i2c adder sin voter multiplier".split()),
]
ABC_SCRIPTS = {
    "area": "dc2; dc2; dc2; dch; amap -m",
    "depth": "dc2; dc2; if -g; strash; dch; if -g; strash; dch; map",
}
MOST_BYTES_FOR_ABC_DEPTH = 100_000


def yosys_count(verilog: Path) -> str:
    """Gates and levels, with inverters free and a multiplexer three gates in two levels."""
    netlist = verilog.with_suffix(".json")
    script = f"hierarchy -auto-top; flatten; techmap; opt_clean; opt_merge; write_json {netlist}"
    succeed(["yosys", "-q", "-p", script, verilog])
    (module,) = json.loads(netlist.read_text())["modules"].values()
    costs = {"$_NOT_": (0, 0), "$_MUX_": (3, 2)}
    drivers = {cell["connections"]["Y"][0]: cell for cell in module["cells"].values()}
    levels: dict[int | str, int] = {}
    pending = list(drivers)
    while pending:
        cell = drivers[pending[-1]]
        operands = [bits[0] for pin, bits in cell["connections"].items() if pin != "Y"]
        waiting = [bit for bit in operands if bit in drivers and bit not in levels]
        if waiting:
            pending += waiting
        else:
            latest = max(levels.get(bit, 0) for bit in operands)
            levels[pending.pop()] = latest + costs.get(cell["type"], (1, 1))[1]
    gates = sum(costs.get(cell["type"], (1, 1))[0] for cell in drivers.values())
    return f"{gates}, {max(levels.values())}"


def nim_row(circuit: str, width: int) -> list[object]:
    row: list[object] = [circuit, width]
    for goal in ("none", "area", "depth"):
        verilog = FOLDER / f"{circuit}_{width}_{goal}.v"
        options = ["-p", f"N={width}", "--optimise", goal]
        run = succeed([MINTERM, "verilog", f"@{circuit}", *options])
        verilog.write_text(run.output)
        row.append(yosys_count(verilog) + ("" if goal == "none" else f", {run.cpu:.1f}"))
    return row


def ours(path: Path, goal: str) -> str:
    run = succeed([MINTERM, "stats", path, "--optimise", goal, "--to", "json"])
    figures = json.loads(run.output)
    counts = f"{figures['gates']}, {figures['depth']}"
    return counts if goal == "none" else f"{counts}, {run.cpu:.1f}"


def abc(path: Path, goal: str) -> str:
    if goal == "depth" and path.suffix == ".aig" and path.stat().st_size > MOST_BYTES_FOR_ABC_DEPTH:
        return "not run"
    start = "fx; " if path.suffix == ".pla" else ""
    script = f"read_library {LIBRARY}; read {path}; {start}strash; {ABC_SCRIPTS[goal]}; print_stats"
    run = succeed(["berkeley-abc", "-c", script])
    gates, levels = re.findall(r"area *= *(\d+).*delay *= *(\d+)", run.output)[0]
    return f"{gates}, {levels}, {run.cpu:.1f}"


def public_row(path: Path) -> list[object]:
    figures = [tool(path, goal) for goal in ("area", "depth") for tool in (ours, abc)]
    return [path.name, ours(path, "none"), *figures]


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    print("As Yosys counts the emitted Verilog: gates, levels, CPU seconds")
    print_table(
        ["circuit", "N", "none", "area", "depth"], [nim_row(*pair) for pair in NIM_CIRCUITS]
    )
    print("Public circuits: gates, levels, CPU seconds")
    print_table(
        ["file", "as written", "area", "ABC for area", "depth", "ABC for depth"],
        [public_row(DATA / name) for name in PUBLIC_CIRCUITS],
    )


if __name__ == "__main__":
    main()
