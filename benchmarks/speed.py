"""Evaluations a second on one core, and how long the commands take to answer."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.common import GAMMONRY, OPENING, Row, gnubg
from gammonry.engine.kernels.layers import PATH, VNNI

_RUNS = 7


def measure() -> Iterator[Row]:
    older = [{"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}]
    if PATH is VNNI:
        older.insert(0, {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"})
    # In turns, since a shared machine's speed drifts from one second to the next.
    peer, ours = [], defaultdict(list)
    for _ in range(_RUNS):
        peer.append(_calibrate())
        for settings in ({}, *older):
            command = [sys.executable, "-m", "benchmarks.evaluations"]
            said = subprocess.check_output(command, env=os.environ | settings, text=True)
            rate, path = said.strip().split(" ", 1)
            ours[path].append(float(rate))
    theirs = statistics.median(peer)
    yield Row("GNU Backgammon's `calibrate`", f"{theirs:,.0f} a second")
    for path, rates in ours.items():
        times = statistics.median(rates) / theirs
        row = Row(f"Evaluations, {path}", f"{times * theirs:,.0f} a second, {times:.1f} times")
        yield row._replace(target="5 times", met=times >= 5) if path == PATH.name else row

    seconds = _start_to_answer("hint", OPENING)
    yield Row("`gammonry hint`, start to answer", f"{seconds:.2f} s", "under 1.5 s", seconds < 1.5)
    yield Row("`gammonry plays`", f"{_start_to_answer('plays', OPENING):.2f} s")
    yield Row("`gammonry --help`", f"{_start_to_answer('--help'):.2f} s")


def _calibrate() -> float:
    with tempfile.TemporaryDirectory() as home:
        said = subprocess.check_output(
            [gnubg(), "--tty", "--quiet"],
            input="set threads 1\ncalibrate 100\n",
            env=os.environ | {"HOME": home, "LC_ALL": "C"},
            text=True,
        )
    return float(re.findall(r"Calibration result: (\d+)", said)[-1])


def _start_to_answer(*arguments: str) -> float:
    """The median, by the clock."""
    times = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        subprocess.run([*GAMMONRY, *arguments], stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times)
