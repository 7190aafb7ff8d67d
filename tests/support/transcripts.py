"""Runs the ```console blocks of a Markdown page in the current folder and compares their output.

A line that starts with "$ " is a command, and the lines under it are all that it prints. A line
"..." stands for any lines. "$ cat FILE" makes the file if it does not exist yet.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def steps(page: Path) -> Iterator[tuple[str, str]]:
    for block in BLOCK.findall(page.read_text(encoding="utf-8")):
        yield from COMMAND.findall(block)


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def matches(shown: str, printed: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n"
        for line in lines_of(shown)
    )
    return re.fullmatch(pattern, "".join(line + "\n" for line in lines_of(printed))) is not None


def holds(command: str, shown: str) -> bool:
    file = re.fullmatch(r"cat ([\w.-]+)", command)
    if file and not Path(file[1]).exists():
        Path(file[1]).write_text(shown.rstrip("\n") + "\n", encoding="utf-8")
        return True
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    if result.returncode <= 4 and matches(shown, result.stdout):
        return True
    print(f"$ {command}\n--- shown\n{shown}--- printed (exit {result.returncode})\n{result.stdout}")
    return False


if __name__ == "__main__":
    sys.exit(not all([holds(command, shown) for command, shown in steps(Path(sys.argv[1]))]))
