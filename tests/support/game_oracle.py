"""Solves small games by brute force, from their rules alone, and checks `minterm` against that.

Usage: game_oracle.py CHECK ARGUMENT...; it prints what is wrong and exits 1.
"""

import csv
import io
import itertools
import json
import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

Moves = Callable[[int], Iterable[int]]


def minterm(*words: str) -> str:
    return subprocess.run(["minterm", *words], check=True, stdout=subprocess.PIPE, text=True).stdout


def require(holds: bool, *context: object) -> None:
    if not holds:
        raise SystemExit(f"wrong: {context}")


def grundy_function(moves: Moves) -> Callable[[int], int]:
    @cache
    def grundy(position: int) -> int:
        reached = {grundy(after) for after in moves(position)}
        return next(value for value in itertools.count() if value not in reached)

    return grundy


def check_player(
    game: list[str],
    port: str,
    positions: Iterable[int],
    moves: Moves,
    played: Callable[[dict[str, int]], int],
) -> None:
    """On every position the value is right, and the move is legal and wins if any does."""
    grundy = grundy_function(moves)
    wanted = set(positions)
    minterm("game", *game, "-o", "player.logic")
    rows = minterm("sim", "player.logic", "--exhaustive", "--to", "csv")
    for cells in csv.DictReader(io.StringIO(rows)):
        row = {name: int(cell, 0) for name, cell in cells.items()}
        if row[port] not in wanted:
            continue
        wanted.remove(row[port])
        options = set(moves(row[port]))
        require(row["grundy"] == grundy(row[port]), game, row)
        require(row["winning"] == (row["grundy"] != 0), game, row)
        require(played(row) in (options or {row[port]}), game, row)
        require(not row["winning"] or grundy(played(row)) == 0, game, row)
    require(not wanted, game, "positions left out", wanted)


def values_of(game: list[str]) -> dict[str, int]:
    values: dict[str, int] = json.loads(minterm("game", *game, "--to", "json"))["grundy"]
    return values


def check_graph(seed: str) -> None:
    chance = random.Random(int(seed))
    order = chance.sample(range(64), 40)
    edges = [(a, b) for a, b in itertools.combinations(order, 2) if chance.random() < 0.2]
    chance.shuffle(edges)
    Path("graph.txt").write_text("".join(f"{a} -> {b}\n" for a, b in edges))
    positions = {position for edge in edges for position in edge}

    def moves(position: int) -> list[int]:
        return [b for a, b in edges if a == position]

    grundy = grundy_function(moves)
    require(values_of(["graph.txt"]) == {str(p): grundy(p) for p in positions}, seed)
    check_player(["graph.txt"], "position", positions, moves, lambda row: row["move"])


def check_take(amounts: str, size: str) -> None:
    def moves(left: int) -> list[int]:
        return [left - int(taken) for taken in amounts.split(",") if int(taken) <= left]

    game = ["--take", amounts, "--size", size]
    grundy = grundy_function(moves)
    positions = range(int(size) + 1)
    require(values_of(game) == {str(left): grundy(left) for left in positions}, game)
    check_player(game, "left", positions, moves, lambda row: row["left"] - row["take"])


def axis_moves(rule: str, size: int) -> list[tuple[int, ...]]:
    if rule == "ruler":
        return [tuple(range(low, high + 1)) for high in range(size) for low in range(high + 1)]
    most = size if rule == "any" else int(rule)
    return [c for n in range(1, most + 1) for c in itertools.combinations(range(size), n)]


def check_coins(rules: str, sizes: str) -> None:
    sides = [int(size) for size in sizes.split(",")]
    coins = list(itertools.product(*map(range, sides)))
    flips = [
        sum(1 << coins.index(coin) for coin in itertools.product(*choice))
        for choice in itertools.product(*map(axis_moves, rules.split(","), sides))
    ]

    def moves(position: int) -> list[int]:
        return [position ^ flip for flip in flips if position ^ flip < position]

    game = ["--coins", rules, "--size", sizes]
    grundy = grundy_function(moves)
    for position in range(1 << len(coins)):  # upwards, which keeps the recursion shallow
        grundy(position)
    names = [",".join(str(place + 1) for place in coin) for coin in coins]
    require(values_of(game) == {name: grundy(1 << bit) for bit, name in enumerate(names)}, game)
    check_player(game, "coins", range(1 << len(coins)), moves, lambda r: r["coins"] ^ r["flip"])


if __name__ == "__main__":
    checks: dict[str, Callable[..., None]] = {
        "graph": check_graph,
        "take": check_take,
        "coins": check_coins,
    }
    checks[sys.argv[1]](*sys.argv[2:])
