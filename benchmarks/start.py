"""The first hint and the first rollout on a new install, and the memory of every level."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.common import GAMMONRY, OPENING, Row
from gammonry.engine import MAX_PLY

_ROLLOUT = "rollout", "--trials=36", "--truncate=1"
_DEEPEST = ("hint", "--level=deep"), ("hint", f"--ply={MAX_PLY}"), ("rollout", "--ply=3")
_PATIENCE = 20  # seconds, after which a search that would take hours is interrupted
_NOISE = 0.3  # seconds of CPU between two runs of one command


class _Cost(NamedTuple):
    cpu: float
    clock: float
    megabytes: float


def measure() -> Iterator[Row]:
    if sys.platform != "linux":
        sys.exit("This benchmark empties the compile cache by XDG_CACHE_HOME, which needs Linux.")
    with tempfile.TemporaryDirectory() as cache:
        hint = _cost(cache, "hint")
        took = f"{hint.cpu:.1f} s of CPU, {hint.clock:.1f} s by the clock"
        yield Row("First hint on a new install", took, "10 s of CPU", hint.cpu <= 10)
        first, second = _cost(cache, *_ROLLOUT).cpu, _cost(cache, *_ROLLOUT).cpu
        took = f"{first:.1f} s of CPU, and the same again {second:.1f} s"
        yield Row("Then a first, short rollout", took, "no further wait", first < second + _NOISE)
        peaks = {"the first hint": hint.megabytes}
        for command in _DEEPEST:
            peaks[f"`{' '.join(command)}`"] = _cost(cache, *command, limit=_PATIENCE).megabytes
        for name, peak in peaks.items():
            yield Row(f"Peak memory of {name}", f"{peak:.0f} MB", "under 500 MB", peak < 500)


def _cost(cache: str, *arguments: str, limit: float | None = None) -> _Cost:
    started, settings = time.perf_counter(), os.environ | {"XDG_CACHE_HOME": cache}
    command = [*GAMMONRY, *arguments, OPENING]
    with subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL) as process:
        is_interrupted = False
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            if limit and time.perf_counter() - started > limit and not is_interrupted:
                os.kill(process.pid, signal.SIGKILL)
                is_interrupted = True
            time.sleep(0.02)
    _, status, usage = ended
    if status and not is_interrupted:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
    return _Cost(cpu, time.perf_counter() - started, megabytes)
