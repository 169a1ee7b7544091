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

from llvmlite.binding import get_host_cpu_features

from benchmarks.common import GAMMONRY, OPENING, Row, gnubg
from gammonry.engine.kernels.layers import PATH, PORTABLE, X86_PATHS, path_for

_RUNS = 7
_HAS_AVX_VNNI = "+avxvnni" in get_host_cpu_features().flatten()  # Some with AVX-512 lack it.
_OLDER_CPUS = (
    ("alderlake", "+avx2,+avxvnni"),
    ("haswell", "+avx2"),
    ("nehalem", "+ssse3"),
    ("generic", ""),
)


def measure() -> Iterator[Row]:
    slower = X86_PATHS[: X86_PATHS.index(PATH)] if PATH in X86_PATHS else [PORTABLE]
    older = [
        {"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": features}
        for cpu, features in _OLDER_CPUS
        if path_for(cpu, features) in slower and (cpu != "alderlake" or _HAS_AVX_VNNI)
    ]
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
