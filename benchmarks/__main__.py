"""Measure gammonry beside GNU Backgammon, and print a table. Run it on an idle machine."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks import (
    batch,
    board,
    club,
    cores,
    course,
    cubeless,
    diagnosis,
    duel,
    judge,
    kinds,
    levels,
    library,
    reading,
    review,
    rollouts,
    search,
    server,
    sparring,
    speed,
    start,
    statistics,
    stopping,
    strength,
    swiss,
    transcription,
    why,
)
from benchmarks.common import Row

_ENGINE = (
    *("strength", "depth", "kinds", "races", "duel", "puretd", "sage", "released", "deep"),
    *("rollouts", "stopping", "cores", "speed", "start"),
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help="run only these, or `engine` for all of its own")
    parser.add_argument(
        "--yardsticks",
        type=Path,
        default=Path("../shared"),
        help="the folder with the judged decisions and their scorer (default: %(default)s)",
    )
    parser.add_argument(
        "--share",
        type=float,
        default=1,
        help="run this share of the long parts: kinds, puretd, sage, released, deep and stopping",
    )
    options = parser.parse_args()
    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "strength": lambda: strength.measure(options.yardsticks),
        "depth": lambda: strength.measure_search(options.yardsticks),
        "kinds": lambda: kinds.measure(options.share),
        "races": kinds.measure_races,
        "duel": duel.measure,
        "puretd": lambda: cubeless.against_puretd(options.yardsticks, options.share),
        "sage": lambda: cubeless.against_sage(options.share),
        "released": lambda: judge.against_released(options.share),
        "deep": lambda: judge.against_sage(options.share),
        "rollouts": rollouts.measure,
        "stopping": lambda: stopping.measure(options.share),
        "cores": cores.measure,
        "speed": speed.measure,
        "start": start.measure,
        "batch": batch.measure,
        "reading": lambda: reading.measure(options.yardsticks),
        "review": lambda: review.measure(options.yardsticks),
        "second-pass": lambda: review.measure_second_pass(options.yardsticks),
        "why": lambda: why.measure(options.yardsticks),
        "course": course.measure,
        "search": lambda: search.measure(options.yardsticks),
        "diagnosis": diagnosis.measure,
        "library": library.measure,
        "transcription": transcription.measure,
        "club": club.measure,
        "swiss": swiss.measure,
        "server": server.measure,
        "board": board.measure,
        "statistics": statistics.measure,
        "expert": levels.measure_expert,
        "levels": levels.measure,
        "sparring": lambda: sparring.measure(options.yardsticks),
    }
    chosen = [name for part in options.parts for name in (_ENGINE if part == "engine" else [part])]
    if unknown := set(chosen) - set(parts):
        parser.error(f"no part is called {unknown.pop()}: choose from {', '.join(parts)}")

    print("| Figure | Measured | Target |\n|---|---|---|")
    missed = False
    for name in chosen or parts:
        for row in parts[name]():
            verdict = {True: ": met", False: ": MISSED", None: ""}[row.met]
            print(f"| {row.figure} | {row.measured} | {row.target}{verdict} |", flush=True)
            missed |= row.met is False
    sys.exit(missed)


main()
