"""Measure gammonry beside GNU Backgammon, and print a table. Run it on an idle machine."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks import board, levels, server, speed, statistics, strength
from benchmarks.common import Row


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help="run only these (default: all)")
    parser.add_argument(
        "--yardsticks",
        type=Path,
        default=Path("../shared"),
        help="the folder with the judged decisions and their scorer (default: %(default)s)",
    )
    options = parser.parse_args()
    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "strength": lambda: strength.measure(options.yardsticks),
        "search": lambda: strength.measure_search(options.yardsticks),
        "speed": speed.measure,
        "server": server.measure,
        "board": board.measure,
        "statistics": statistics.measure,
        "expert": levels.measure_expert,
        "levels": levels.measure,
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part is called {unknown.pop()}: choose from {', '.join(parts)}")

    print("| Figure | Measured | Target |\n|---|---|---|")
    missed = False
    for name in options.parts or parts:
        for row in parts[name]():
            verdict = {True: ": met", False: ": MISSED", None: ""}[row.met]
            print(f"| {row.figure} | {row.measured} | {row.target}{verdict} |", flush=True)
            missed |= row.met is False
    sys.exit(missed)


main()
