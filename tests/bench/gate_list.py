"""Gate-level circuits for the simulators that we are compared with, made without minterm."""

import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

OPERATORS = {"and": "&", "nand": "&", "or": "|", "nor": "|", "xor": "^", "xnor": "^"}
INVERTING = {"nand", "nor", "xnor", "not"}


@dataclass(frozen=True)
class Gate:
    name: str
    kind: str
    operands: list[str]


@dataclass(frozen=True)
class GateList:
    inputs: list[str]
    outputs: list[str]
    gates: list[Gate]


def read_gate_list(path: Path, folder: Path) -> GateList:
    """Reads a .bench file; ABC turns any other format into one in `folder` first."""
    if path.suffix != ".bench":
        converted = folder / f"{path.stem}.bench"
        script = f"read {path}; strash; write_bench -l {converted}"
        subprocess.run(["berkeley-abc", "-c", script], check=True, capture_output=True)
        path = converted
    text = re.sub(r"#.*", "", path.read_text())
    gates = [
        Gate(name, kind.lower(), operands.replace(",", " ").split())
        for name, kind, operands in re.findall(r"(\S+)\s*=\s*(\w+)\((.*)\)", text)
    ]
    return GateList(re.findall(r"INPUT\((.*)\)", text), re.findall(r"OUTPUT\((.*)\)", text), gates)


def packed_verilog(circuit: GateList) -> str:
    """A module `top` whose ports are `clk` and two vectors, with the first port as bit 0."""
    nets = {name: f"in[{index}]" for index, name in enumerate(circuit.inputs)}
    nets.update({gate.name: f"n{index}" for index, gate in enumerate(circuit.gates)})
    lines = [
        f"module top(input clk, input [{len(circuit.inputs) - 1}:0] in,",
        f"           output [{len(circuit.outputs) - 1}:0] out);",
    ]
    for gate in circuit.gates:
        net = nets[gate.name]
        lines.append(f"reg {net} = 0;" if gate.kind == "dff" else f"wire {net};")
    for gate in circuit.gates:
        value = OPERATORS.get(gate.kind, "").join(nets[name] for name in gate.operands)
        if gate.kind == "dff":
            lines.append(f"always @(posedge clk) {nets[gate.name]} <= {value};")
        else:
            lines.append(f"assign {nets[gate.name]} = {'~' * (gate.kind in INVERTING)}({value});")
    lines.append(f"assign out = {{{', '.join(nets[name] for name in circuit.outputs[::-1])}}};")
    return "\n".join([*lines, "endmodule", ""])


def timed_verilog(circuit: GateList, delays: list[tuple[int, int]]) -> str:
    """A module `top` of gate primitives, each with its rise and fall delay, and one-bit ports."""
    nets = {name: f"i{index}" for index, name in enumerate(circuit.inputs)}
    nets.update({gate.name: f"n{index}" for index, gate in enumerate(circuit.gates)})
    inputs = ", ".join(nets[name] for name in circuit.inputs)
    outputs = ", ".join(nets[name] for name in circuit.outputs)
    lines = ["`timescale 1ns/1ns", f"module top({inputs}, {outputs});"]
    lines += [f"input {inputs};", f"output {outputs};"]
    for gate, (rise, fall) in zip(circuit.gates, delays):
        pins = ", ".join(nets[name] for name in [gate.name, *gate.operands])
        lines.append(f"{gate.kind.replace('buff', 'buf')} #({rise}, {fall}) ({pins});")
    return "\n".join([*lines, "endmodule", ""])


def random_gate_list(generator: random.Random, inputs: int, gates: int) -> GateList:
    """Each gate reads nets among the 200 before it, and those that nothing reads are outputs."""
    nets = [f"i{index}" for index in range(inputs)]
    made = []
    for index in range(gates):
        kind = generator.choice([*OPERATORS, "not"])
        count = 1 if kind == "not" else generator.choice([2, 2, 2, 3])
        made.append(Gate(f"n{index}", kind, generator.sample(nets[-200:], count)))
        nets.append(f"n{index}")
    read = {name for gate in made for name in gate.operands}
    return GateList(nets[:inputs], [gate.name for gate in made if gate.name not in read], made)
