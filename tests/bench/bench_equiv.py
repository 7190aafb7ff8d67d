"""`equiv` beside ABC's `cec`, on each benchmark and the form that ABC optimises it to."""

from pathlib import Path

from measure import DATA, MINTERM, WORK, measure, print_table, succeed

PATIENCE = 20
OPTIMISE = "strash; dc2; balance; rewrite -z; refactor -z; resub -K 8; dc2"


def optimised(source: Path) -> Path:
    result = WORK / f"{source.stem}-optimised.blif"
    succeed(["berkeley-abc", "-c", f'read "{source}"; {OPTIMISE}; write_blif "{result}"'])
    return result


def compare(name: str, first: Path, second: Path) -> list[str]:
    ours = succeed([MINTERM, "equiv", "--by-position", first, second])
    peer = measure(["berkeley-abc", "-c", f'cec -n "{first}" "{second}"'], PATIENCE)
    if "Networks are equivalent" not in peer.output:
        return [name, f"{ours.cpu:.2f}", f"no answer in {peer.wall:.0f} s", ""]
    return [name, f"{ours.cpu:.2f}", f"{peer.cpu:.2f}", f"{ours.cpu / peer.cpu:.2f}"]


def multiplier(width: int, goal: str) -> Path:
    result = WORK / f"nim-product-{width}-{goal}.blif"
    succeed([MINTERM, "convert", "@nim_product", f"-pN={width}", "--optimise", goal, "-o", result])
    return result


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    iscas = DATA / "netlists" / "iscas85"
    epfl = DATA / "netlists" / "epfl"
    rows = [compare("c499 and c1355", iscas / "c499.bench", iscas / "c1355.bench")]
    sources = sorted(iscas.glob("*.bench"), key=lambda path: int(path.stem[1:]))
    for source in [*sources, epfl / "sin.aig", epfl / "voter.aig", epfl / "multiplier.aig"]:
        rows.append(compare(source.stem, source, optimised(source)))
    name = "64-bit nim product, as written and optimised"
    rows.append(compare(name, multiplier(64, "none"), multiplier(64, "depth")))
    print_table(["equiv", "minterm, CPU s", "ABC cec, CPU s", "ratio"], rows)


if __name__ == "__main__":
    main()
