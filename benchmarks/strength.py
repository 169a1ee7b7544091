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
    tools, decisions = yardsticks / "tools", yardsticks / "decisions" / "real-matches.jsonl.gz"
    if not decisions.exists():
        sys.exit(f"The judged decisions are not at {decisions}: see --yardsticks.")
    gnubg()

    def score(rows: int, *command: str | Path) -> dict[str, float]:
        scorer = [sys.executable, tools / "score-decisions", decisions, f"--first={rows}", "--"]
        found: dict[str, float] = json.loads(
            subprocess.check_output([*map(str, [*scorer, *command])])
        )
        return found

    def ours(ply: int, rows: int) -> dict[str, float]:
        return score(rows, *GAMMONRY, "hint", f"--ply={ply}", "--threads=1", "--json")

    def peers(ply: int, rows: int) -> dict[str, float]:
        return score(rows, sys.executable, tools / "peer-hint", "gnubg", str(ply))

    for ply, most in ((0, 4.0), (2, 1.5)):
        found = ours(ply, _ALL)
        yield Row(f"{ply}-ply PR, all {_ALL:,}", _pr(found), f"at most {most}", found["pr"] <= most)
    yield Row(f"GNU Backgammon's 0-ply PR, all {_ALL:,}", _pr(peers(0, _ALL)))

    mine, theirs = ours(2, _BESIDE_THE_PEER), peers(2, _BESIDE_THE_PEER)
    yield Row(f"2-ply PR, first {_BESIDE_THE_PEER:,}", _pr(mine))
    yield Row(f"GNU Backgammon's 2-ply PR, first {_BESIDE_THE_PEER:,}", _pr(theirs))
    my_time, their_time = mine["cpu_ms_per_row"], theirs["cpu_ms_per_row"]
    yield Row(
        "CPU for a 2-ply `hint`",
        f"{my_time:.1f} ms; GNU Backgammon {their_time:.1f} ms",
        "less",
        my_time < their_time,
    )


def _pr(found: dict[str, float]) -> str:
    parts = f"checker {found['checker_pr']:.2f}, cube {found['cube_pr']:.2f}"
    return f"{found['pr']:.2f} ± {found['standard_error']:.2f} ({parts})"
