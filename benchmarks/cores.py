"""What a second core gains, and the memory of a deep search."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from benchmarks.common import GAMMONRY, Row
from benchmarks.rollouts import POSITIONS
from gammonry.rules import ROLLS

_RUNS = 3
_WITH_DICE = [each.replace(":00:", f":{roll}:") for each in POSITIONS for roll in ROLLS]


def measure() -> Iterator[Row]:
    jobs = {
        "a rollout": (["rollout", "--trials=432", "--no-stop-early"], POSITIONS[:3]),
        "a batch of 2-ply hints": (["hint"], _WITH_DICE * 4),
    }
    for name, (command, ids) in jobs.items():
        runs = [
            [_seconds([*command, f"--threads={threads}"], ids, copies) for threads, copies in ways]
            for ways in [((1, 1), (2, 1), (1, 2))] * _RUNS
        ]
        one, two, apart = map(min, zip(*runs, strict=True))
        # Two virtual cores may be halves of a real one, and then nothing gains 1.8 times.
        measured = f"{one / two:.2f} times; two separate processes gain {2 * one / apart:.2f}"
        yield Row(f"Two cores, {name}", measured, "1.8 times", one / two >= 1.8)

    deep = [*GAMMONRY, "hint", "--ply=4", "--json", *_WITH_DICE[::40]]
    _, _, usage = os.wait4(subprocess.Popen(deep, stdout=subprocess.DEVNULL).pid, 0)
    megabytes = usage.ru_maxrss / 1024
    yield Row("Memory at 4-ply", f"{megabytes:.0f} MB", "under 500 MB", megabytes < 500)


def _seconds(command: Sequence[str], ids: Sequence[str], copies: int) -> float:
    """By the clock, from the first answer, which waits for the start-up, to the last."""
    arguments = [*GAMMONRY, *command, "--json", ids[0], *ids]
    running = [subprocess.Popen(arguments, stdout=subprocess.PIPE) for _ in range(copies)]
    with ThreadPoolExecutor(copies) as pool:
        return max(pool.map(_answering, running))


def _answering(process: subprocess.Popen[bytes]) -> float:
    with process:
        times = [time.perf_counter() for _ in process.stdout or ()]
    return times[-1] - times[0]
