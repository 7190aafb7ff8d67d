"""What the benchmarks share: where things are, and how a command is timed."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MINTERM = ROOT / "build" / "minterm"
WORK = ROOT / "build" / "bench"
DATA = Path(os.environ.get("DATA", ROOT.parent / "shared" / "data"))


@dataclass(frozen=True)
class Measurement:
    status: int  # negative if a signal ended it, as after a timeout
    output: str
    errors: str
    cpu: float  # user and system seconds, children included
    wall: float
    megabytes: float  # peak resident memory, never less than this interpreter's


def measure(
    command: Sequence[str | Path], timeout: float = 600, folder: Path | None = None
) -> Measurement:
    """Runs a command once, with no shell."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, cwd=folder
        )
        timer = threading.Timer(timeout, process.kill)
        timer.start()
        _, ending, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        errors.seek(0)
        return Measurement(
            process.returncode,
            output.read().decode(errors="replace"),
            errors.read().decode(errors="replace"),
            usage.ru_utime + usage.ru_stime,
            wall,
            usage.ru_maxrss / 1024,
        )


def succeed(
    command: Sequence[str | Path], timeout: float = 600, folder: Path | None = None
) -> Measurement:
    """Like measure, but a failure ends the benchmark."""
    result = measure(command, timeout, folder)
    if result.status != 0:
        words = " ".join(map(str, command))
        raise SystemExit(f"exit {result.status} from {words}\n{result.errors}")
    return result


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints aligned Markdown, ready for the docs."""
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(len(line[i]) for line in lines) for i in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths)) + " |")
    print(flush=True)
