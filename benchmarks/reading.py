"""How long `gammonry show` takes over a folder of real matches, and in how much memory."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from shutil import copyfile

import psutil

from benchmarks.common import GAMMONRY, Row

_FLAT = 1.1


def measure(yardsticks: Path) -> Iterator[Row]:
    """The sample files, of every format, are copied as often as it takes."""
    folder = yardsticks / "matches"
    samples = [folder / name for name in json.loads((folder / "expected.json").read_bytes())]
    seconds, _, rolls = _read(samples, 1000)
    yield Row(
        f"Reading 1,000 matches ({rolls:,} rolls)", f"{seconds:.1f} s", "under 30 s", seconds < 30
    )
    few, many = (_read(samples, count)[1] for count in (200, 2000))
    yield Row(
        "Memory to read 200 and 2,000 files",
        f"{few:.0f} MB and {many:.0f} MB",
        "within 10%",
        many < _FLAT * few,
    )


def _read(samples: list[Path], count: int) -> tuple[float, float, int]:
    """The seconds taken, the most megabytes in use after any file, and the rolls read."""
    with tempfile.TemporaryDirectory() as folder:
        for number, sample in enumerate(islice(cycle(samples), count)):
            copyfile(sample, Path(folder, f"{number}{sample.suffix}"))
        started, peak, rolls = time.perf_counter(), 0, []
        with psutil.Popen([*GAMMONRY, "show", "--json", folder], stdout=subprocess.PIPE) as shown:
            for line in shown.stdout:
                rolls.append(sum(game["rolls"] for game in json.loads(line)["games"]))
                with suppress(psutil.Error):  # it may have ended
                    peak = max(peak, shown.memory_info().rss)
        assert len(rolls) == count
        return time.perf_counter() - started, peak / 2**20, sum(rolls)
