"""The time for a "why" and for a variation, on the blunders that people made in real matches."""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.common import Row
from gammonry.analysis import Judgement
from gammonry.analysis.passes import first_pass
from gammonry.analysis.why import explain
from gammonry.engine import Engine
from gammonry.formats.walking import read_matches
from gammonry.rules.events import story_of
from gammonry.study.variations import holds, reversal, variation

T = TypeVar("T")

_SAMPLE = 200


def measure(yardsticks: Path, sample: int = _SAMPLE) -> Iterator[Row]:
    engine = Engine(threads=1)
    blunders = real_blunders(engine, yardsticks / "matches", sample)
    asked = [(each.situation, str(each.played)) for each in blunders]
    of = f"{len(asked)} real blunders"

    reasons, times = _timed([partial(explain, engine, *each) for each in asked])
    yield Row(f'CPU for a "why", {of}', _spread(times), "under 1 s", max(times) < 1)
    yield Row("Those with a smallest change", _share([each.change for each in reasons]))

    found, times = _timed([partial(variation, engine, *each, seed=1) for each in asked])
    yield Row("CPU for a variation", _spread(times), "under 500 ms", max(times) < 0.5)
    enough = sum(each is not None for each in found) >= 0.8 * len(found)
    yield Row("Blunders that get a variation", _share(found), "80%", enough)

    found, times = _timed([partial(reversal, engine, *each, seed=1) for each in asked])
    yield Row("CPU for a reversal", _spread(times), "under 500 ms", max(times) < 0.5)
    yield Row("Blunders that get a reversal", _share(found))
    held = [holds(engine, situation) for situation, _ in asked]
    yield Row("Blunders whose best choice holds at 3-ply", _share(held))


def real_blunders(engine: Engine, folder: Path, most: int) -> list[Judgement]:
    """From whole matches, taken in a seeded order until there are enough."""
    matches = [found.transcript for found in read_matches(folder) if found.transcript]
    if not matches:
        sys.exit(f"The real matches are not in {folder}: see --yardsticks.")
    random.Random(1).shuffle(matches)
    blunders = {}
    for match in matches:
        for finding in first_pass(story_of(match.terms, match.actions)).run(engine, threads=1):
            if finding.decision and (judged := finding.decision.judgement).mark == "??":
                blunders[judged.situation] = judged  # some matches are there in two formats
        if len(blunders) >= most:
            break
    return list(blunders.values())[:most]


def _timed(jobs: Sequence[Callable[[], T]]) -> tuple[list[T], list[float]]:
    results, times = [], []
    for job in jobs:
        began = time.process_time()
        results.append(job())
        times.append(time.process_time() - began)
    return results, times


def _spread(times: list[float]) -> str:
    return f"median {1000 * statistics.median(times):.0f} ms, worst {1000 * max(times):.0f} ms"


def _share(found: Sequence[object]) -> str:
    return f"{sum(map(bool, found)) / len(found):.0%}"
