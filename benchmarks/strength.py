"""PR and CPU time on judged decisions from real matches, beside GNU Backgammon."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import GAMMONRY, Row, gnubg

_ALL = 20_000
_BESIDE_THE_PEER = 3000  # at 2-ply it needs minutes for these


def measure(yardsticks: Path) -> Iterator[Row]:
    for ply, most in ((0, 4.0), (2, 1.5)):
        found = _ours(yardsticks, ply, _ALL)
        yield Row(f"{ply}-ply PR, all {_ALL:,}", _pr(found), f"at most {most}", found["pr"] <= most)
    yield Row(f"GNU Backgammon's 0-ply PR, all {_ALL:,}", _pr(_peers(yardsticks, 0, _ALL)))


def measure_search(yardsticks: Path) -> Iterator[Row]:
    mine, theirs = (score(yardsticks, 2, _BESIDE_THE_PEER) for score in (_ours, _peers))
    yield Row(f"2-ply PR, first {_BESIDE_THE_PEER:,}", _pr(mine))
    yield Row(f"GNU Backgammon's 2-ply PR, first {_BESIDE_THE_PEER:,}", _pr(theirs))
    my_time, their_time = mine["cpu_ms_per_row"], theirs["cpu_ms_per_row"]
    yield Row(
        "CPU for a 2-ply `hint`",
        f"{my_time:.1f} ms; GNU Backgammon {their_time:.1f} ms",
        "less",
        my_time < their_time,
    )


def _ours(yardsticks: Path, ply: int, rows: int) -> dict[str, float]:
    return _score(yardsticks, rows, *GAMMONRY, "hint", f"--ply={ply}", "--threads=1", "--json")


def _peers(yardsticks: Path, ply: int, rows: int) -> dict[str, float]:
    gnubg()  # says so if it is missing
    bridge = yardsticks / "tools" / "peer-hint"
    return _score(yardsticks, rows, sys.executable, str(bridge), "gnubg", str(ply))


def _score(yardsticks: Path, rows: int, *command: str) -> dict[str, float]:
    decisions = yardsticks / "decisions" / "real-matches.jsonl.gz"
    if not decisions.exists():
        sys.exit(f"The judged decisions are not at {decisions}: see --yardsticks.")
    scorer = [sys.executable, str(yardsticks / "tools" / "score-decisions"), str(decisions)]
    said = subprocess.check_output([*scorer, f"--first={rows}", "--", *command])
    found: dict[str, float] = json.loads(said)
    return found


def _pr(found: dict[str, float]) -> str:
    parts = f"checker {found['checker_pr']:.2f}, cube {found['cube_pr']:.2f}"
    return f"{found['pr']:.2f} ± {found['standard_error']:.2f} ({parts})"
