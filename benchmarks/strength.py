"""PR and CPU time on judged decisions from real matches, beside GNU Backgammon and Open Sage."""

import gzip
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.common import GAMMONRY, Row, gnubg
from benchmarks.peers import has_sage
from gammonry.engine.kernels.layers import PATH, X86_PATHS, path_for
from gammonry.formats import position_id, xgid
from gammonry.formats.reading import read_match

Figures = dict[str, float]

_ALL = 20_000
_BESIDE_THE_PEER = 3000  # at 2-ply it needs minutes for these


def measure(yardsticks: Path) -> Iterator[Row]:
    peers = {"GNU Backgammon": _score(yardsticks, _peer(yardsticks, "gnubg", 0))}
    if has_sage():
        peers["Open Sage"] = _score(yardsticks, _peer(yardsticks, "sage", 0))
    else:
        yield Row("Open Sage", "not measured: install bgsage")
    for name, found in peers.items():
        yield Row(f"{name}'s 0-ply PR, all {_ALL:,}", _pr(found))
    bare, searched = (_score(yardsticks, _ours(ply)) for ply in (0, 2))
    for figure, found, key, most in (
        (f"0-ply PR, all {_ALL:,}", bare, "pr", 1.1),
        (f"2-ply PR, all {_ALL:,}", searched, "pr", 0.4),
        ("0-ply cube PR", bare, "cube_pr", 1.0),
        ("2-ply cube PR", searched, "cube_pr", 0.6),
    ):
        measured = _pr(found) if key == "pr" else f"{found[key]:.2f}"
        yield Row(figure, measured, f"at most {most:.2f}", found[key] <= most)


def measure_search(yardsticks: Path) -> Iterator[Row]:
    engines = _ours(2), _peer(yardsticks, "gnubg", 2)
    mine, theirs = (_score(yardsticks, each, rows=_BESIDE_THE_PEER) for each in engines)
    yield Row(f"2-ply PR, first {_BESIDE_THE_PEER:,}", f"{_pr(mine)}; GNU Backgammon {_pr(theirs)}")
    my_time, their_time = mine["cpu_ms_per_row"], theirs["cpu_ms_per_row"]
    yield Row(
        "CPU for a 2-ply `hint`",
        f"{my_time:.1f} ms; GNU Backgammon {their_time:.1f} ms; {their_time / my_time:.0f} times",
        "at most a fifth",
        5 * my_time <= their_time,
    )

    if PATH in X86_PATHS[X86_PATHS.index(path_for("haswell", "+avx2")) :]:
        forced = ["env", "NUMBA_CPU_NAME=haswell", "NUMBA_CPU_FEATURES=+avx2", *_ours(2)]
        _score(yardsticks, forced, rows=100)  # This compiles for that CPU.
        on_avx2 = _score(yardsticks, forced, rows=_BESIDE_THE_PEER)["cpu_ms_per_row"]
        measured = f"{on_avx2:.1f} ms; {their_time / on_avx2:.1f} times"
        yield Row("The same on AVX2", measured, "at least 8 times", 8 * on_avx2 <= their_time)

    with tempfile.TemporaryDirectory() as folder:
        judged = Path(folder) / "judged.jsonl.gz"
        with gzip.open(judged, "wt") as file:
            file.writelines(f"{json.dumps(row)}\n" for row in _judged_by_xg(yardsticks))
        mine, theirs = (_score(yardsticks, each, judged) for each in engines)
    yield Row(
        f"2-ply PR, {mine['rows']} decisions judged by XG",
        f"{_pr(mine)}; GNU Backgammon {_pr(theirs)}",
        "within one standard error, or better",
        mine["pr"] <= theirs["pr"] + theirs["standard_error"],
    )


def _judged_by_xg(yardsticks: Path) -> Iterator[dict[str, object]]:
    """The analysis stored in the .xg files, as the scorer reads it."""
    for path in sorted((yardsticks / "matches").rglob("*.xg")):
        match = read_match(path)
        for event in (event for story in match.stories() for event in story):
            stored, before = match.analysis.get(event.seq), event.before.situation(0)
            if stored is None or before is None or before.doubled:
                continue
            row = {"xgid": xgid(replace(before, bottom_on_roll=True))}
            if before.roll and len(stored.plays) > 1:
                # XG ranks a deeper search first, even where a shallow figure is higher.
                plays = {
                    position_id(before.position.after(each.play, before.roll)): min(
                        each.equity, stored.plays[0].equity
                    )
                    for each in stored.plays
                }
                yield {**row, "plays": plays}
            elif (cube := stored.cube) and event.before.may_double:
                stay, take, drop = cube.no_double, cube.double_take, cube.double_pass
                if abs(min(take, drop) - stay) < 0.2:  # as XG counts decisions
                    yield {**row, "cube": [stay, take, drop]}


def _ours(ply: int) -> list[str]:
    return [*GAMMONRY, "hint", f"--ply={ply}", "--threads=1", "--json"]


def _peer(yardsticks: Path, name: str, ply: int) -> list[str]:
    gnubg()  # says so if it is missing
    return [sys.executable, str(yardsticks / "tools" / "peer-hint"), name, str(ply)]


def _score(
    yardsticks: Path, command: list[str], decisions: Path | None = None, rows: int = _ALL
) -> Figures:
    decisions = decisions or yardsticks / "decisions" / "real-matches.jsonl.gz"
    if not decisions.exists():
        sys.exit(f"The judged decisions are not at {decisions}: see --yardsticks.")
    scorer = [sys.executable, str(yardsticks / "tools" / "score-decisions"), str(decisions)]
    found: Figures = json.loads(
        subprocess.check_output([*scorer, f"--first={rows}", "--", *command])
    )
    return found


def _pr(found: Figures) -> str:
    parts = f"checker {found['checker_pr']:.2f}, cube {found['cube_pr']:.2f}"
    return f"{found['pr']:.2f} ± {found['standard_error']:.2f} ({parts})"
