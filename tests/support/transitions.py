"""Runs seeded random circuits in minterm and in Icarus, and compares every transition of every net.

Usage: transitions.py STYLE SEEDS, in a scratch folder. It prints how many transitions agreed.
"""

import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

INPUTS = 6
GATES = 60
VECTORS = 40
PICOSECONDS = {"ps": 1, "ns": 1000}

Waveform = dict[str, list[tuple[int, str]]]


@dataclass(frozen=True)
class Style:
    delays: range  # in picoseconds
    period: int
    has_feedback: bool = False
    has_registers: bool = False


# Short periods put new vectors among pending events. The fine delays overflow the timing wheel.
STYLES = {
    "unit": Style(range(1000, 1001), 7000),
    "rise-fall": Style(range(1000, 9000, 1000), 13000),
    "fine": Style(range(1, 9000), 15001),
    "feedback": Style(range(1000, 6000, 1000), 30000, has_feedback=True),
    "instant": Style(range(1), 10000),
    "registers": Style(range(2000, 8000, 2000), 400000, has_registers=True),
}


def read_vcd(text: str, end: int) -> Waveform:
    """The settled changes before `end` of each one-bit signal, which starts as x."""
    header, body = text.split("$enddefinitions")
    unit = PICOSECONDS[re.findall(r"\$timescale\s+1\s*(\w+)", header)[0]]
    settled: dict[str, dict[int, str]] = {}
    time = 0
    for word in body.split():
        if word.startswith("#"):
            time = int(word[1:]) * unit
        elif word[0] in "01xz" and time < end:
            settled.setdefault(word[1:], {})[time] = word[0].replace("z", "x")
    waveform: Waveform = {}
    for code, name in re.findall(r"\$var \w+ 1 (\S+) (\S+)", header):
        levels = ["x", *settled[code].values()]
        waveform[name] = [now for now, last in zip(settled[code].items(), levels) if now[1] != last]
    return waveform


def random_gate(generator: random.Random, style: Style, index: int, sources: list[str]) -> str:
    kind = generator.choice(["and", "nand", "or", "nor", "xor", "xnor", "not", "buf", "mux"])
    count = {"not": 1, "buf": 1, "mux": 3}.get(kind, generator.choice([2, 2, 2, 3, 4]))
    reach = GATES if style.has_feedback and generator.random() < 0.3 else index
    operands = generator.choices(sources * 2 + [f"n{net}" for net in range(reach)], k=count)
    rise, fall = (generator.choice(style.delays) / 1000 for _ in range(2))
    delay = f"#({rise:g}, {fall:g})" if rise > 0 else ""
    if kind == "mux":
        return f"assign {delay} n{index} = {operands[0]} ? {operands[1]} : {operands[2]};"
    return f"{kind} {delay} (n{index}, {', '.join(operands)});"


def random_circuit(generator: random.Random, style: Style) -> str:
    inputs = [f"i{index}" for index in range(INPUTS)]
    registers = [f"r{index}" for index in range(4 * style.has_registers)]
    ports = ", ".join(f"input {name}" for name in inputs + ["clk"] * style.has_registers)
    outputs = ", ".join(f"n{index}" for index in range(GATES))
    lines = ["`timescale 1ns/1ps", f"module circuit({ports}, output {outputs});"]
    for name in registers:
        lines.append(f"reg {name} = {generator.randrange(2)};")
        lines.append(f"always @(posedge clk) {name} <= n{generator.randrange(GATES)};")
    lines += [random_gate(generator, style, index, inputs + registers) for index in range(GATES)]
    return "\n".join([*lines, "endmodule", ""])


def driver(rows: list[str], style: Style) -> str:
    """Each input is a reg of its own: a part select would reach the gates after their events."""
    inputs = ", ".join(f"i{index}" for index in range(INPUTS))
    first_half = style.period // 2
    lines = ["`timescale 1ps/1ps", f"module driver; reg {inputs}, clk = 0;"]
    lines.append(f"circuit device({inputs}, {'clk, ' * style.has_registers}{',' * (GATES - 1)});")
    lines.append('initial begin $dumpfile("icarus.vcd");')
    lines.append("$dumpvars(1, device);")
    assign = "<=" if style.has_registers else "="  # registers must see the old inputs
    for row in rows:
        lines.append(f"{{{inputs}}} {assign} 'b{row}; #{first_half} clk = 0;")
        lines.append(f"#{style.period - first_half} clk = 1;")
    return "\n".join([*lines, "$finish; end endmodule", ""])


def run(*command: str) -> None:
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    if result.returncode != 0:
        raise SystemExit(f"{command[0]} failed:\n{result.stderr}")


def compare(style: Style, seed: int) -> int:
    generator = random.Random(seed)
    rows = [f"{generator.getrandbits(INPUTS):0{INPUTS}b}" for _ in range(VECTORS)]
    Path("circuit.v").write_text(random_circuit(generator, style))
    Path("driver.v").write_text(driver(rows, style))
    table = [[f"i{index}" for index in range(INPUTS)], *(list(row) for row in rows)]
    Path("vectors.csv").write_text("".join(",".join(row) + "\n" for row in table))
    run("iverilog", "-o", "circuit.vvp", "driver.v", "circuit.v")
    run("vvp", "circuit.vvp")
    options = ["--engine", "event", "--period", f"{style.period}ps", "--internal"]
    run("minterm", "sim", "circuit.v", "--vectors", "vectors.csv", "--vcd", "ours.vcd", *options)
    end = VECTORS * style.period
    ours, theirs = (read_vcd(Path(name).read_text(), end) for name in ("ours.vcd", "icarus.vcd"))
    for name, changes in theirs.items():
        if ours.get(name) != changes:
            raise SystemExit(f"seed {seed}, {name}:\nminterm {ours.get(name)}\nIcarus  {changes}")
    return sum(map(len, theirs.values()))


if __name__ == "__main__":
    print(sum(compare(STYLES[sys.argv[1]], seed) for seed in range(int(sys.argv[2]))))
