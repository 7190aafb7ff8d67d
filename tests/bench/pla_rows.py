"""Berkeley PLA files as plain rows, read without minterm so that they can check it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

Row = tuple[str, str]


@dataclass(frozen=True)
class Pla:
    inputs: int
    outputs: int
    kind: str
    rows: list[Row]

    def text(self) -> str:
        """One row a line, with no names."""
        header = f".i {self.inputs}\n.o {self.outputs}\n.type {self.kind}\n"
        return header + "".join(f"{inputs} {outputs}\n" for inputs, outputs in self.rows) + ".e\n"

    def literals(self) -> int:
        return sum(self.inputs - inputs.count("-") for inputs, _ in self.rows)

    def marked(self, symbols: str) -> list[Row]:
        """The rows with a 1 wherever they had one of `symbols`, and otherwise a 0."""
        table = str.maketrans({c: "1" if c in symbols else "0" for c in "01-~"})
        return [(inputs, outputs.translate(table)) for inputs, outputs in self.rows]

    def with_ones(self, rows: Iterable[Row]) -> "Pla":
        return Pla(self.inputs, self.outputs, "f", list(rows))


def read_pla(text: str) -> Pla:
    keywords: dict[str, str] = {}
    pieces: list[str] = []
    for line in text.splitlines():
        words = line.split("#")[0].replace("|", " ").split()
        if words and words[0].startswith("."):
            keywords[words[0]] = " ".join(words[1:])
        elif ".o" in keywords:
            pieces += words
    symbols = "".join(pieces).translate(str.maketrans("234", "-~1"))
    inputs, outputs = int(keywords[".i"]), int(keywords[".o"])
    rows = re.findall(f"(.{{{inputs}}})(.{{{outputs}}})", symbols)
    return Pla(inputs, outputs, keywords.get(".type", "fd"), rows)
