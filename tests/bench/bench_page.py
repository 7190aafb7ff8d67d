"""The size of the browser page, and the time from a click to the new six-variable map."""

import json
import statistics

from measure import ROOT, print_table, succeed


def main() -> None:
    succeed(["make", "-C", ROOT, "web"])
    size = sum(file.stat().st_size for file in (ROOT / "build" / "web").iterdir())
    times: list[float] = json.loads(succeed(["node", ROOT / "web" / "latency.js"]).output)
    print_table(
        ["page, kB", "clicks", "median, ms", "slowest, ms"],
        [[size // 1000, len(times), f"{statistics.median(times):.0f}", f"{max(times):.0f}"]],
    )


if __name__ == "__main__":
    main()
