"""Checks `minterm recode` on a seeded function of three inputs against brute force.

Usage: recode_oracle.py SEED OUTPUTS; it prints what is wrong and exits 1.
"""

import itertools
import json
import random
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from game_oracle import minterm, require

Cost = tuple[int, int]
Labels = Sequence[int | None]  # by row: the output that is 1, or None for a don't care

# Each cube as the set of its rows, with its number of literals.
CUBES = [
    (sum(1 << row for row in range(8) if row & fixed == value), fixed.bit_count())
    for fixed in range(8)
    for value in range(8)
    if value & ~fixed == 0
]


@cache
def cheapest(ones: tuple[int, ...], allowed: tuple[int, ...]) -> Cost:
    """The fewest terms, then literals, that cover each set of ones within what it allows."""
    if not any(ones):
        return 0, 0
    first = next(i for i, rows in enumerate(ones) if rows)
    costs = []
    for cube, literals in CUBES:
        if cube & ones[first] & -ones[first] and not cube & ~allowed[first]:
            left = tuple(r if cube & ~room else r & ~cube for r, room in zip(ones, allowed))
            terms, others = cheapest(left, allowed)
            costs.append((terms + 1, others + literals))
    return min(costs)


def costs_of(labels: Labels, count: int, share: bool) -> Iterator[Cost]:
    width = (count - 1).bit_length()
    free = sum(1 << row for row, label in enumerate(labels) if label is None)
    for words in itertools.permutations(range(1 << width), count):
        ones = tuple(
            sum(1 << row for row, n in enumerate(labels) if n is not None and words[n] >> bit & 1)
            for bit in range(width)
        )
        groups = [ones] if share else [(rows,) for rows in ones]
        parts = [cheapest(group, tuple(rows | free for rows in group)) for group in groups]
        yield sum(terms for terms, _ in parts), sum(literals for _, literals in parts)


def check_program(result: dict[str, Any], labels: Labels) -> None:
    Path("best.logic").write_text(result["program"])
    rows = minterm("table", "best.logic", "--to", "csv").split()[1:]
    for row, label in enumerate(labels):
        moved = int(result.get("input_code", {}).get(f"{row:03b}", f"{row:03b}"), 2)
        word = rows[moved].split(",,")[1].replace(",", "")
        require(label is None or word == result["code"][f"y{label}"], result, row)


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    count = int(sys.argv[2])
    labels = [*range(count), *(chance.choice([*range(count), None]) for _ in range(8 - count))]
    chance.shuffle(labels)
    lines = ["A B C | " + " ".join(f"y{i}" for i in range(count))]
    for row, label in enumerate(labels):
        cells = ["x" if label is None else str(int(label == i)) for i in range(count)]
        lines.append(" ".join(f"{row:03b}") + " | " + " ".join(cells))
    Path("hot.txt").write_text("\n".join(lines) + "\n")
    for share in [False, True]:
        command = ["recode", "hot.txt", "--to", "json", *(["--share"] if share else [])]
        result = json.loads(minterm(*command, "--list", "50000"))
        ranked = [(code["terms"], code["literals"]) for code in result["ranking"]]
        require(ranked == sorted(costs_of(labels, count, share)), labels, share)
        require(result["proven"] and (result["terms"], result["literals"]) == ranked[0], result)
        check_program(result, labels)
        if count <= 4:
            result = json.loads(minterm(*command, "--search-inputs"))
            best = min(min(costs_of(p, count, share)) for p in set(itertools.permutations(labels)))
            require((result["terms"], result["literals"]) == best, labels, share, result)
            check_program(result, labels)


if __name__ == "__main__":
    main()
