"""Runs the Espresso inside pyeda on PLA files. Its interpreter must have pyeda.

For each file, prints a line of JSON: terms, input literals, and the CPU seconds of the call alone.
"""

import json
import sys
import time
from pathlib import Path

from pla_rows import read_pla
from pyeda.boolalg import espresso  # type: ignore

INPUT_CODES = {"0": 1, "1": 2, "-": 3}


def run(path: Path) -> dict[str, float]:
    pla = read_pla(path.read_text())
    lists_zeros = "r" in pla.kind
    output_codes = {"0": 0, "1": 1, "-": 2, "~": 2 if lists_zeros else 0}
    rows = [
        (tuple(INPUT_CODES[c] for c in inputs), tuple(output_codes[c] for c in outputs))
        for inputs, outputs in pla.rows
    ]
    kind = espresso.FTYPE | (espresso.RTYPE if lists_zeros else espresso.DTYPE)
    espresso.set_config(
        single_expand=False,
        remove_essential=True,
        force_irredundant=True,
        unwrap_onset=True,
        recompute_onset=False,
        use_super_gasp=False,
    )
    started = time.process_time()
    cover = espresso.espresso(pla.inputs, pla.outputs, rows, intype=kind)
    cpu = time.process_time() - started
    literals = sum(code != 3 for inputs, _ in cover for code in inputs)
    return {"terms": len(cover), "literals": literals, "cpu": cpu}


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(json.dumps(run(Path(argument))), flush=True)
