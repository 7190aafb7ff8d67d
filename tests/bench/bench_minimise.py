"""`min --share` beside Espresso, on the PLA benchmarks and on functions of other kinds.

Espresso is the program that ESPRESSO names, or else the one inside conda-forge's pyeda, which is
installed under build/bench. ABC checks every cover of ours.

MINIMISE picks the parts to run, from: default fastest shuffled kinds cubes exact highest. The last
two take several minutes and are left out unless asked for.
"""

import csv
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import function_kinds
from measure import DATA, MINTERM, WORK, Measurement, measure, print_table, succeed
from pla_rows import Pla, read_pla

FOLDER = WORK / "minimise"
PEER_SECONDS = 30


@dataclass(frozen=True)
class Peer:
    terms: int
    literals: int
    cpu: float


@dataclass(frozen=True)
class Ours:
    terms: int
    literals: int
    lower_bound: int
    run: Measurement


@cache
def targets() -> dict[str, dict[str, str]]:
    with (DATA / "pla" / "targets.tsv").open() as file:
        return {row["name"]: row for row in csv.DictReader(file, delimiter="\t")}


def benchmark(name: str) -> Path:
    return DATA / "pla" / f"{name}.pla"


def write(name: str, text: str) -> Path:
    path = FOLDER / name
    path.write_text(text)
    return path


@cache
def peer_python() -> Path:
    prefix = Path(os.environ.get("PYEDA", WORK / "pyeda"))
    if not (prefix / "bin" / "python").exists():
        if shutil.which("micromamba") is None:
            raise SystemExit("Espresso is needed: set ESPRESSO=path, or install micromamba")
        succeed(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "pyeda"])
    return prefix / "bin" / "python"


@cache
def espresso(path: Path) -> Peer | None:
    """None if it does not finish in time."""
    if program := os.environ.get("ESPRESSO"):
        run = measure([program, write("peer.pla", read_pla(path.read_text()).text())], PEER_SECONDS)
        cover = read_pla(run.output) if run.status == 0 else None
        return Peer(len(cover.rows), cover.literals(), run.cpu) if cover else None
    script = Path(__file__).with_name("espresso_peer.py")
    run = measure([peer_python(), "-B", script, path], PEER_SECONDS)
    if run.status > 0:
        raise SystemExit(f"Espresso failed on {path}\n{run.errors}")
    return Peer(**json.loads(run.output)) if run.status == 0 else None


def abc_proves_equal(left: Pla, right: Pla) -> bool:
    files = write("left.pla", left.text()), write("right.pla", right.text())
    script = f"read_pla {files[0].name}; cec -n {files[1].name}"
    run = succeed(["berkeley-abc", "-c", script], folder=FOLDER)
    return "Networks are equivalent" in run.output


def holds(cube: str, point: str) -> bool:
    return all(literal in ("-", value) for literal, value in zip(cube, point))


def fits_both_sets(source: Pla, cover: Pla) -> bool:
    """The cover meets no zero of the source, and gains nothing from its ones."""
    meets_zero = any(
        function_kinds.cubes_meet(cube, term) and ("0", "1") in zip(values, feeds)
        for cube, values in source.rows
        for term, feeds in cover.rows
    )
    ones = [row for row in source.marked("1") if "1" in row[1]]
    return not meets_zero and abc_proves_equal(
        source.with_ones(cover.rows), source.with_ones(cover.rows + ones)
    )


def is_right(source: Pla, cover: Pla) -> bool:
    """Tables of single rows are checked row by row, since ABC is slow on them."""
    if source.kind == "fr" and any("-" in cube for cube, _ in source.rows):
        return fits_both_sets(source, cover)
    if source.kind == "fr":
        return all(
            value == max([out[k] for cube, out in cover.rows if holds(cube, point)], default="0")
            for point, outputs in source.rows
            for k, value in enumerate(outputs)
        )
    if len(source.rows) == 1 << 20:
        found = {row for cube, _ in cover.rows for row in function_kinds.rows_of(cube)}
        return found == {int(point, 2) for point, value in source.rows if value == "1"}
    dont_cares = [row for row in source.marked("-") if "1" in row[1]]
    return abc_proves_equal(
        source.with_ones(source.marked("1-")), source.with_ones(cover.rows + dont_cares)
    )


def minimise(path: Path, flags: Sequence[str] = ()) -> Ours:
    run = measure([MINTERM, "min", path, "--share", "--to", "pla", *flags])
    if run.status not in (0, 3) or not run.output:
        raise SystemExit(f"exit {run.status} on {path}\n{run.errors}")
    cover = read_pla(run.output)
    if path.suffix == ".pla" and not is_right(read_pla(path.read_text()), cover):
        raise SystemExit(f"the cover of {path} is wrong")
    bound = re.match(r"#.*at least (\d+)", run.output)
    terms = len(cover.rows)
    return Ours(terms, cover.literals(), int(bound[1]) if bound else terms, run)


def peers() -> dict[str, Peer]:
    """Without the file on which Espresso is known to run out of memory."""
    found = {n: espresso(benchmark(n)) for n, row in targets().items() if row["espresso_terms"]}
    return {name: peer for name, peer in found.items() if peer}


def side_by_side(flags: Sequence[str]) -> dict[str, Ours]:
    results = {}
    for name, row in targets().items():
        if row["espresso_terms"]:
            espresso(benchmark(name))
        results[name] = minimise(benchmark(name), flags)
    return results


def print_totals(title: str, results: dict[str, Ours]) -> None:
    pairs = [(results[name], peer) for name, peer in peers().items()]
    cpu = sum(ours.run.cpu for ours in results.values())
    peer_cpu = sum(peer.cpu for _, peer in pairs)
    best = sum(int(targets()[name]["best_known"]) for name in peers())
    print_table(
        [title, "minterm", "Espresso"],
        [
            [f"terms, {len(pairs)} files (best known {best})"]
            + [sum(pair[side].terms for pair in pairs) for side in (0, 1)],
            ["input literals"] + [sum(pair[side].literals for pair in pairs) for side in (0, 1)],
            ["files with more terms than the other"]
            + [sum(pair[side].terms > pair[1 - side].terms for pair in pairs) for side in (0, 1)],
            ["proven minimal", sum(r.terms == r.lower_bound for r in results.values()), ""],
            ["CPU seconds", f"{cpu:.2f} ({cpu / peer_cpu:.2f} of Espresso's)", f"{peer_cpu:.2f}"],
            ["slowest file, seconds", f"{max(r.run.cpu for r in results.values()):.2f}", ""],
            ["peak MB, at most", f"{max(r.run.megabytes for r in results.values()):.0f}", ""],
        ],
    )


def comparison(name: str, ours: Ours, peer: Peer | None) -> list[object]:
    theirs: list[object] = ["-"] * 3
    if peer:
        theirs = [peer.terms, f"{peer.cpu:.3f}", f"{ours.run.cpu / peer.cpu:.2f}"]
    return [name, ours.terms, ours.lower_bound, f"{ours.run.cpu:.3f}", *theirs]


COLUMNS = ["terms", "lower bound", "seconds", "Espresso's terms", "its seconds", "time ratio"]


def run_default() -> None:
    results = side_by_side([])
    rows = [comparison(name, ours, peers().get(name)) for name, ours in results.items()]
    print_table(["file", *COLUMNS], rows)
    print_totals("default effort", results)


def run_fastest() -> None:
    print_totals("--effort 1", side_by_side(["--effort", "1"]))


def run_shuffled() -> None:
    results = {}
    for name in targets():
        pla = function_kinds.shuffled(read_pla(benchmark(name).read_text()), seed=1)
        results[name] = minimise(write("shuffled.pla", pla.text()))
    print_totals("inputs reordered and complemented", results)


def run_kinds() -> None:
    rows = []
    for name, text in function_kinds.EXPRESSIONS.items():
        rows.append(comparison(name, minimise(write("kind.logic", text)), None))
    run = measure([MINTERM, "min", "-e", function_kinds.parity(40)])
    rows.append(["parity of 40", f"exit {run.status}", "-", f"{run.cpu:.3f}", "-", "-", "-"])
    for number, (name, make) in enumerate(function_kinds.TABLES.items()):
        path = write(f"kind{number}.pla", make().text())
        rows.append(comparison(name, minimise(path), espresso(path)))
    for name, make in function_kinds.MILLION_ROWS.items():
        rows.append(comparison(name, minimise(write("million.pla", make().text())), None))
    print_table(["function", *COLUMNS], rows)


def run_cubes() -> None:
    for kind, makers in function_kinds.CUBE_LISTS.items():
        rows = []
        pairs = []
        for number, (name, make) in enumerate(makers.items()):
            path = write(f"cubes_{kind}{number}.pla", make().text())
            ours, peer = minimise(path), espresso(path)
            rows.append(comparison(name, ours, peer))
            pairs += [(ours, peer)] if peer else []
        cpu, peer_cpu = sum(o.run.cpu for o, _ in pairs), sum(p.cpu for _, p in pairs)
        rows.append(
            ["all", sum(o.terms for o, _ in pairs), sum(o.lower_bound for o, _ in pairs)]
            + [f"{cpu:.3f}", sum(p.terms for _, p in pairs), f"{peer_cpu:.3f}"]
            + [f"{cpu / peer_cpu:.2f}"]
        )
        print_table([f"random cubes, type {kind}", *COLUMNS], rows)


def print_unsettled(results: dict[str, Ours]) -> None:
    rows = [
        [name, ours.terms, ours.lower_bound, targets()[name]["best_known"], f"{ours.run.cpu:.1f}"]
        for name, ours in results.items()
        if not ours.terms == ours.lower_bound == int(targets()[name]["best_known"])
    ]
    print_table(["file", "terms", "lower bound", "best known", "seconds"], rows)


def run_exact() -> None:
    """The published times of -Dexact are scaled by how plain Espresso runs here."""
    results = side_by_side(["--exact"])
    published = sum(float(targets()[name]["espresso_cpu_s"]) for name in peers())
    scale = sum(peer.cpu for peer in peers().values()) / published
    times = {n: row["espresso_exact_cpu_s"] for n, row in targets().items()}
    finished = [name for name, seconds in times.items() if seconds]
    cpu = sum(results[name].run.cpu for name in finished)
    peer_cpu = scale * sum(float(times[name]) for name in finished)
    proven = {n for n, r in results.items() if r.terms == r.lower_bound and r.run.cpu <= 60}
    print_table(
        ["--exact", "minterm", "espresso -Dexact"],
        [
            ["proven within 60 s", len(proven), ""],
            ["proven, of those it finishes", len(proven.intersection(finished)), len(finished)],
            ["CPU seconds on those", f"{cpu:.2f} ({cpu / peer_cpu:.3f})", f"{peer_cpu:.1f}"],
        ],
    )
    print_unsettled(results)


def run_highest() -> None:
    results = side_by_side(["--effort", "9"])
    print_totals("--effort 9", results)
    print_unsettled(results)


PARTS: dict[str, Callable[[], None]] = {
    "default": run_default,
    "fastest": run_fastest,
    "shuffled": run_shuffled,
    "kinds": run_kinds,
    "cubes": run_cubes,
    "exact": run_exact,
    "highest": run_highest,
}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for part in os.environ.get("MINIMISE", "default fastest shuffled kinds cubes").split():
        if part not in PARTS:
            sys.exit(f"MINIMISE has '{part}'; the parts are: {' '.join(PARTS)}")
        PARTS[part]()


if __name__ == "__main__":
    main()
