"""Full cubeful rollouts beside GNU Backgammon's: 0-ply plays, 1-ply cube, variance reduced.

The positions are from the engine's own games, 4 to 42 turns in. A standard error falls as the
root of the time spent, so the time to reach any one is in proportion to CPU time times variance.
"""

import os
import re
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import Row, gnubg
from gammonry import Engine
from gammonry.formats import parse_id

POSITIONS = Path(__file__).with_name("positions.txt").read_text(encoding="ascii").split()

_TRIALS = 144
_SETTINGS = f"""
set threads 1
set rollout trials {_TRIALS}
set rollout chequerplay plies 0
set rollout cubedecision plies 1
set rollout truncation enable off
set rollout seed 1
"""
_ROLL_OUT = "set xgid {}\nhint\ncmark cube set rollout\nanalyse rollout cube\nhint\n"


def measure() -> Iterator[Row]:
    (my_time, mine), (their_time, theirs) = _ours(), _peers()
    my_variance, their_variance = (sum(e * e for e in each) / len(each) for each in (mine, theirs))
    share = my_time * my_variance / (their_time * their_variance)
    yield Row(
        f"Rollouts of {len(POSITIONS)} positions, to the same standard error",
        f"{share:.3f} of GNU Backgammon's time: {my_time:.0f} s to ± {my_variance**0.5:.3f}, "
        f"against {their_time:.0f} s to ± {their_variance**0.5:.3f}",
        "at most a fifth",
        share <= 0.2,
    )


def _ours() -> tuple[float, list[float]]:
    engine = Engine(threads=1)
    engine.warm_up()
    started = time.process_time()
    errors = [
        line.standard_error
        for each in POSITIONS
        for line in engine.rollout(parse_id(each).position, trials=_TRIALS, stop_early=False).lines
    ]
    return time.process_time() - started, errors


def _peers() -> tuple[float, list[float]]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as home:
        said = subprocess.check_output(
            [gnubg(), "--tty", "--quiet"],
            input=_SETTINGS + "".join(map(_ROLL_OUT.format, POSITIONS)),
            env=os.environ | {"HOME": home, "LC_ALL": "C"},
            text=True,
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    errors = [float(error) for error in re.findall(r"CF +([\d.]+)\]", said)]
    if len(errors) != 2 * len(POSITIONS):
        raise SystemExit(f"GNU Backgammon gave {len(errors)} standard errors.")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, errors
