"""Solves a random game of 100,000 positions, beside a plain topological sort of the same moves."""

import random

from measure import MINTERM, WORK, print_table, succeed

POSITIONS = 100_000
MOVES_EACH = 10


def main() -> None:
    chance = random.Random(1)
    moves = [(p, chance.randrange(p)) for p in range(1, POSITIONS) for _ in range(MOVES_EACH)]
    chance.shuffle(moves)
    WORK.mkdir(parents=True, exist_ok=True)
    graph, pairs = WORK / "game.txt", WORK / "game_pairs.txt"
    graph.write_text("".join(f"p{a} -> p{b}\n" for a, b in moves))
    pairs.write_text("".join(f"p{a} p{b}\n" for a, b in moves))
    ours = succeed([MINTERM, "game", graph, "--to", "json"]).cpu
    peer = succeed(["tsort", pairs]).cpu
    print("Solving a game; the target is 1 s.\n")
    print_table(
        ["positions", "moves", "seconds", "tsort seconds", "ratio"],
        [[POSITIONS, len(moves), f"{ours:.2f}", f"{peer:.2f}", f"{peer / ours:.1f}"]],
    )


if __name__ == "__main__":
    main()
