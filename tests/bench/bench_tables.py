"""Time and memory to read large truth tables, at two sizes to show how they grow."""

from pathlib import Path

from measure import MINTERM, WORK, print_table, succeed

SIZES = (17, 20)


def write_forms(inputs: int) -> dict[str, Path]:
    parity = "F = " + " xor ".join(f"x{i}" for i in range(inputs))
    paths = {}
    for form in ("csv", "text", "markdown", "latex"):
        paths[form] = WORK / f"parity-{inputs}.{form}"
        succeed([MINTERM, "table", "-e", parity, "--to", form, "-o", paths[form]])
    words = paths["csv of TRUE and FALSE"] = WORK / f"words-{inputs}.csv"
    with paths["csv"].open() as digits, words.open("w") as sheet:
        sheet.write(digits.readline())
        sheet.writelines(line.replace("0", "FALSE").replace("1", "TRUE") for line in digits)
    return paths


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    rows = []
    for inputs in SIZES:
        for form, path in write_forms(inputs).items():
            run = succeed([MINTERM, "table", path, "--to", "csv", "-o", "/dev/null"])
            size = f"{path.stat().st_size / 2**20:.0f}"
            rows.append((form, f"{2**inputs:,}", size, f"{run.cpu:.2f}", f"{run.megabytes:.0f}"))
            path.unlink()
    print_table(("form", "rows", "file, MB", "CPU, s", "memory, MB"), rows)


if __name__ == "__main__":
    main()
