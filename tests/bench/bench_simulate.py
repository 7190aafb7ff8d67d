"""The three engines beside ABC, Verilator and Icarus. Arguments pick parts: batch, cycle, ...

Our times are whole runs, with loading and reading. A peer's leave out its compiler and its
loading, and where both sides run the same vectors their counts of ones must agree.
"""

import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gate_list import GateList, random_gate_list, read_gate_list, timed_verilog
from measure import DATA, MINTERM, WORK, Measurement, print_table, succeed
from verilate import verilate

FOLDER = WORK / "simulate"
C6288 = DATA / "netlists/iscas85/c6288.bench"
MULTIPLIER = DATA / "netlists/epfl/multiplier.aig"
S38417 = DATA / "netlists/iscas89/s38417.bench"
S35932 = DATA / "netlists/iscas89/s35932.bench"
REPEATS = 3
ABC_VECTORS_A_FRAME = 4096
PERIOD = 5000


@dataclass(frozen=True)
class Comparison:
    case: str
    peer: str
    ours: float  # vectors a second
    theirs: float
    target: float

    def cells(self) -> list[str]:
        ratio = self.ours / self.theirs
        verdict = "met" if ratio >= self.target else "MISSED"
        rates = [f"{self.ours:,.0f}", self.peer, f"{self.theirs:,.0f}"]
        return [self.case, *rates, f"{ratio:.1f}", f"{self.target:g}, {verdict}"]


def fastest(command: Sequence[str | Path]) -> Measurement:
    return min((succeed(command) for _ in range(REPEATS)), key=lambda result: result.cpu)


def summarise(source: Path, *options: str | Path) -> list[str | Path]:
    return [MINTERM, "sim", source, *options, "--summary", "--to", "csv"]


def check_ones(ours: Measurement, theirs: int) -> None:
    ones = sum(int(line.split(",")[-2]) for line in ours.output.splitlines()[1:])
    if ones != theirs:
        raise SystemExit(f"minterm counted {ones} ones, and the peer {theirs}")


def write_vectors(names: list[str], count: int, held: str = "") -> tuple[Path, list[str]]:
    """A CSV file of random bits, in which the input `held` stays 1, and its rows."""
    generator = random.Random(1)
    mask = sum(1 << place for place, name in enumerate(reversed(names)) if name == held)
    rows = [f"{generator.getrandbits(len(names)) | mask:0{len(names)}b}" for _ in range(count)]
    path = FOLDER / "vectors.csv"
    path.write_text(",".join(names) + "\n" + "".join(",".join(row) + "\n" for row in rows))
    return path, rows


def latched_for_abc(circuit: GateList) -> Path:
    """ABC simulates only sequential circuits, and stops when an output is 1."""
    lines = [f"INPUT({name})" for name in circuit.inputs] + ["OUTPUT(never)"]
    lines += [f"{g.name} = {g.kind.upper()}({', '.join(g.operands)})" for g in circuit.gates]
    lines += [f"latched{index} = DFF({name})" for index, name in enumerate(circuit.outputs)]
    first = circuit.inputs[0]
    lines += [f"inverse = NOT({first})", f"never = AND({first}, inverse)", ""]
    bench, aiger = FOLDER / "latched.bench", FOLDER / "latched.aig"
    bench.write_text("\n".join(lines))
    succeed(["berkeley-abc", "-c", f"read {bench}; strash; zero; write {aiger}"])
    return aiger


def against_abc(source: Path, frames: int) -> Comparison:
    aiger = latched_for_abc(read_gate_list(source, FOLDER))
    loading = fastest(["berkeley-abc", "-c", f"&r {aiger}"])
    theirs = fastest(["berkeley-abc", "-c", f"&r {aiger}; &sim3 -R 1 -W 64 -F {frames}"])
    if f"{frames} frames" not in theirs.output:
        raise SystemExit(f"ABC did not run to the end:\n{theirs.output}")
    vectors = frames * ABC_VECTORS_A_FRAME
    ours = fastest(summarise(source, "--random", str(8 * vectors)))
    their_rate = vectors / (theirs.cpu - loading.cpu)
    return Comparison(f"batch, {source.stem}", "ABC &sim3", 8 * vectors / ours.cpu, their_rate, 5)


def against_verilator(kind: str, source: Path, count: int, target: float) -> Comparison:
    circuit = read_gate_list(source, FOLDER)
    vectors, _ = write_vectors(circuit.inputs, count, held="RESET")
    program = verilate(circuit)
    runs = [succeed([program, vectors]).output.split() for _ in range(REPEATS)]
    ours = fastest(summarise(source, "--vectors", vectors))
    check_ones(ours, int(runs[0][0]))
    their_rate = count / min(float(seconds) for _, seconds in runs)
    return Comparison(f"{kind}, {source.stem}", "Verilator", count / ours.cpu, their_rate, target)


def compile_for_icarus(design: Path, circuit: GateList, rows: list[str]) -> Path:
    """A program that runs the rows, or with +idle only loads, and prints the count of ones."""
    inputs, outputs = len(circuit.inputs), len(circuit.outputs)
    pins = [f"in[{bit}]" for bit in reversed(range(inputs))]
    pins += [f"out[{bit}]" for bit in range(outputs)]
    (FOLDER / "rows.txt").write_text("\n".join(rows) + "\n")
    (FOLDER / "driver.v").write_text(f"""`timescale 1ns/1ns
        module driver;
        reg [{inputs - 1}:0] in, rows[0:{len(rows) - 1}];
        wire [{outputs - 1}:0] out;
        integer row, place, ones = 0;
        top circuit({", ".join(pins)});
        initial begin
            $readmemb("{FOLDER}/rows.txt", rows);
            if (!$test$plusargs("idle")) for (row = 0; row < {len(rows)}; row = row + 1) begin
                in = rows[row];
                #{PERIOD} ones = ones + $countones(out);
            end
            $display("%0d", ones);
        end
        endmodule""")
    program = FOLDER / "driver.vvp"
    succeed(["iverilog", "-g2012", "-o", program, FOLDER / "driver.v", design])
    return program


def against_icarus(name: str, circuit: GateList, longest_delay: int, count: int) -> Comparison:
    generator = random.Random(1)
    delays = [
        (generator.randint(1, longest_delay), generator.randint(1, longest_delay))
        for _ in circuit.gates
    ]
    design = FOLDER / "timed.v"
    design.write_text(timed_verilog(circuit, delays))
    vectors, rows = write_vectors([f"i{index}" for index in range(len(circuit.inputs))], count)
    program = compile_for_icarus(design, circuit, rows)
    loading, theirs = fastest(["vvp", program, "+idle"]), fastest(["vvp", program])
    ours = fastest(summarise(design, "--vectors", vectors, "--period", str(PERIOD)))
    check_ones(ours, int(theirs.output))
    case = f"event, {name}, delay{f's 1-{longest_delay}' if longest_delay > 1 else ' 1'}"
    return Comparison(case, "Icarus", count / ours.cpu, count / (theirs.cpu - loading.cpu), 10)


def against_one_thread(source: Path, count: int) -> Comparison:
    """It means something only while two cores are idle."""
    command = summarise(source, "--random", str(count))
    pairs = [[succeed([*command, "--jobs", jobs]).wall for jobs in "12"] for _ in range(REPEATS)]
    one, two = (min(times) for times in zip(*pairs))
    return Comparison(f"--jobs 2, {source.stem}", "--jobs 1", count / two, count / one, 1.7)


def compare_event_engine() -> list[Comparison]:
    multiplier = read_gate_list(C6288, FOLDER)
    tangle = random_gate_list(random.Random(1), 32, 2000)
    return [
        against_icarus("c6288", multiplier, 1, 200),
        against_icarus("c6288", multiplier, 9, 500),
        against_icarus("2,000 random gates", tangle, 1, 500),
        against_icarus("2,000 random gates", tangle, 9, 1000),
    ]


PARTS: dict[str, Callable[[], list[Comparison]]] = {
    "batch": lambda: [against_abc(C6288, 3000), against_abc(MULTIPLIER, 300)],
    "rows": lambda: [
        against_verilator("rows", C6288, 1_000_000, 10),
        against_verilator("rows", MULTIPLIER, 100_000, 10),
    ],
    "jobs": lambda: [against_one_thread(C6288, 200_000_000), against_one_thread(MULTIPLIER, 2**24)],
    "cycle": lambda: [against_verilator("cycle", path, 200_000, 1.5) for path in (S38417, S35932)],
    "event": compare_event_engine,
}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    parts = sys.argv[1:] or list(PARTS)
    print("Simulation, in vectors a CPU second (for --jobs, a second of wall time)\n", flush=True)
    rows = [comparison.cells() for part in parts for comparison in PARTS[part]()]
    print_table(["case", "minterm", "peer", "its speed", "ratio", "target"], rows)
    if "cycle" in parts:
        starts = [(path, fastest(summarise(path, "--random", "1"))) for path in (S38417, S35932)]
        rows = [[path.stem, f"{start.cpu:.3f}", "0.2"] for path, start in starts]
        print_table(["first cycle of", "CPU seconds", "target"], rows)


if __name__ == "__main__":
    main()
