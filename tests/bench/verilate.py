"""Builds a circuit with Verilator. A build takes about a minute, so it is kept under its hash."""

import hashlib
import subprocess
from pathlib import Path

from gate_list import GateList, packed_verilog
from measure import WORK

DRIVER = Path(__file__).resolve().with_name("verilator_driver.cpp")


def verilate(circuit: GateList) -> Path:
    """The program that verilator_driver.cpp describes."""
    verilog = packed_verilog(circuit)
    digest = hashlib.sha256((verilog + DRIVER.read_text()).encode()).hexdigest()
    folder = WORK / f"verilator-{digest[:12]}"
    program = folder / "Vtop"
    if not program.exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "top.v").write_text(verilog)
        is_clocked = any(gate.kind == "dff" for gate in circuit.gates)
        command = ["verilator", "--cc", "--exe", "--build", "-O3", "-Wno-fatal", "--Mdir", "."]
        command += ["--x-assign", "fast", "--x-initial", "fast", "-MAKEFLAGS", "OPT_FAST=-O2"]
        command += ["-CFLAGS", f"-march=native -DIS_CLOCKED={int(is_clocked)}"]
        subprocess.run([*command, "top.v", DRIVER], cwd=folder, check=True, capture_output=True)
    return program
