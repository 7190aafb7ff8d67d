"""Seeded functions of kinds that the PLA benchmarks lack."""

import random
from collections.abc import Callable
from functools import partial

from pla_rows import Pla, Row


def rows_of(cube: str) -> list[int]:
    rows = [int(cube.replace("-", "0"), 2)]
    for bit, literal in enumerate(reversed(cube)):
        if literal == "-":
            rows += [row | 1 << bit for row in rows]
    return rows


def table(inputs: int, outputs: int, cell: Callable[[int], str]) -> Pla:
    rows = [
        (f"{row:0{inputs}b}", "".join(cell(row) for _ in range(outputs)))
        for row in range(1 << inputs)
    ]
    return Pla(inputs, outputs, "fd", rows)


def dense(inputs: int, outputs: int, ones: float, dont_cares: float) -> Pla:
    draws = random.Random(inputs * 100 + outputs)

    def cell(_: int) -> str:
        draw = draws.random()
        return "1" if draw < ones else "-" if draw < ones + dont_cares else "0"

    return table(inputs, outputs, cell)


def sparse(inputs: int, outputs: int, count: int) -> Pla:
    draws = random.Random(inputs * 100 + outputs)
    rows = [
        (f"{draws.getrandbits(inputs):0{inputs}b}", f"{draws.getrandbits(outputs):0{outputs}b}")
        for _ in range(count)
    ]
    return Pla(inputs, outputs, "fr", rows)


def random_cube(draws: random.Random, inputs: int, literals: int) -> str:
    chosen = set(draws.sample(range(inputs), literals))
    return "".join(draws.choice("01") if i in chosen else "-" for i in range(inputs))


def cubes_meet(left: str, right: str) -> bool:
    return all(a == b or "-" in (a, b) for a, b in zip(left, right))


def random_cubes(inputs: int, outputs: int, count: int, literals: int, kind: str) -> Pla:
    """Of type f, fd or fr. In the last, a row says nothing where it would contradict another."""
    draws = random.Random(inputs * 100 + outputs)
    symbols = {"f": "10", "fd": "1100-", "fr": "10"}[kind]
    rows: list[Row] = []
    for _ in range(100 * count):
        cube = random_cube(draws, inputs, literals)
        values = [draws.choice(symbols) for _ in range(outputs)]
        for other, theirs in rows if kind == "fr" else []:
            if cubes_meet(cube, other):
                values = [a if b in (a, "~") else "~" for a, b in zip(values, theirs)]
        if set(values) != {"~" if kind == "fr" else "0"}:
            rows.append((cube, "".join(values)))
        if len(rows) == count:
            break
    return Pla(inputs, outputs, kind, rows)


def shuffled(pla: Pla, seed: int) -> Pla:
    """The same function with its rows and inputs reordered, and half its inputs complemented."""
    draws = random.Random(seed)
    order = draws.sample(range(pla.inputs), pla.inputs)
    swaps = [draws.choice([{"0": "0", "1": "1"}, {"0": "1", "1": "0"}]) for _ in order]
    rows = [
        ("".join(swaps[i].get(inputs[i], inputs[i]) for i in order), outputs)
        for inputs, outputs in draws.sample(pla.rows, len(pla.rows))
    ]
    return Pla(pla.inputs, pla.outputs, pla.kind, rows)


def carry(bits: int) -> str:
    stages = [f"c{i + 1} = a{i} b{i} + (a{i} ^ b{i}) c{i}" for i in range(bits)]
    return "\n".join([f"output c{bits}", *stages])


def product_of_sums(count: int) -> str:
    singles = " + ".join(f"a{i}" for i in range(1, count + 1))
    products = " + ".join(" ".join(f"b{5 * i + k}" for k in range(1, 6)) for i in range(count))
    return f"F = ({singles})({products})"


def parity(inputs: int) -> str:
    return "F = " + " ^ ".join(f"x{i}" for i in range(1, inputs + 1))


# Those that Espresso also runs.
TABLES: dict[str, Callable[[], Pla]] = {
    "dense 8x8, 50% x": lambda: dense(8, 8, 0.25, 0.5),
    "dense 10x4, 60% x": lambda: dense(10, 4, 0.2, 0.6),
    "dense 12x2, 40% x": lambda: dense(12, 2, 0.3, 0.4),
    "dense 14x1, 50% x": lambda: dense(14, 1, 0.25, 0.5),
    "dense 14x1, 90% x": lambda: dense(14, 1, 0.05, 0.9),
    "sparse 50x1, 400 rows": lambda: sparse(50, 1, 400),
    "sparse 100x5, 200 rows": lambda: sparse(100, 5, 200),
    "sparse 300x1, 1000 rows": lambda: sparse(300, 1, 1000),
    "sparse 16x1, 200 rows": lambda: sparse(16, 1, 200),
    "sparse 50x1, 100 rows": lambda: sparse(50, 1, 100),
}

# Inputs, outputs, cubes, and literals in each. Some lists nearly fill the space.
CUBE_SIZES = [
    (10, 8, 100, 6),
    (12, 16, 60, 6),
    (14, 4, 200, 9),
    (14, 5, 250, 6),
    (16, 1, 100, 6),
    (16, 1, 400, 10),
    (16, 8, 300, 10),
    (18, 2, 150, 7),
    (20, 3, 200, 8),
    (22, 2, 120, 5),
    (30, 5, 60, 10),
]

# Cubes of five literals nearly all meet, so the first row of type fr would settle every other.
FR_CUBE_SIZES = [(*size[:3], 9 if size[3] == 5 else size[3]) for size in CUBE_SIZES]

CUBE_LISTS: dict[str, dict[str, Callable[[], Pla]]] = {
    kind: {
        "{}x{}, {} cubes of {} literals".format(*size): partial(random_cubes, *size, kind)
        for size in sizes
    }
    for kind, sizes in (("f", CUBE_SIZES), ("fd", CUBE_SIZES), ("fr", FR_CUBE_SIZES))
}

MILLION_ROWS: dict[str, Callable[[], Pla]] = {
    "20 inputs, a > b": lambda: table(20, 1, lambda row: str(int(row >> 10 > row & 1023))),
    "20 inputs, bit 9 of a * b": lambda: table(20, 1, lambda row: str((row >> 10) * row >> 9 & 1)),
    "20 inputs, 8 to 12 ones": lambda: table(20, 1, lambda r: str(int(8 <= r.bit_count() <= 12))),
    "20 inputs, random": lambda: dense(20, 1, 0.5, 0),
}

EXPRESSIONS: dict[str, str] = {
    "carry of 8 bits": carry(8),
    "carry of 12 bits": carry(12),
    "17 inputs by 17 products": product_of_sums(17),
    "parity of 16": parity(16),
}
