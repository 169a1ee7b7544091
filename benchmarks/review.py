"""Our PR beside eXtreme Gammon's, and the time that each pass takes over a match."""

import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.common import OPENING, Row, gnubg
from benchmarks.server import serving
from gammonry.analysis.bulk import engine_for, review
from gammonry.formats.matches.mat import write_mat
from gammonry.formats.reading import read_match
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.store import Store
from gammonry.store.matches.queries import find_match
from gammonry.store.review.progress import Stage, review_progress

_PLY = 2
_CORES = 2
_BETWEEN_LOOKS = 0.05  # seconds
_SEVEN_POINTERS = "xg/xg_01.xg", "xg/xg_02.xg", "mat/galaxy_01.txt"  # The last is the longest.
_GNUBG_SETTINGS = f"""set threads {_CORES}
set analysis chequerplay evaluation plies {_PLY}
set analysis chequerplay evaluation prune on
set analysis cubedecision evaluation plies {_PLY}
set analysis cubedecision evaluation prune on
import mat match.mat
"""


def measure(yardsticks: Path) -> Iterator[Row]:
    folder = yardsticks / "matches"
    entries = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    engine_for(_PLY, _CORES).warm_up()
    gaps = []
    for path in sorted(folder.glob("xg/*.xg")):
        match, stored = read_match(path), entries[f"xg/{path.name}"]["pr_from_stored_analysis"]
        started, cpu_before = time.perf_counter(), time.process_time()
        found = review(match, ply=_PLY, threads=_CORES)
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_before
        ours = [pr or 0.0 for pr in found.pr]
        gaps += [abs(mine - theirs) for mine, theirs in zip(ours, stored, strict=True)]
        yield Row(f"{path.name}: our PRs, and XG's", f"{_both(ours)}; {_both(stored)}")
        rolls = sum(game.rolls for game in match.games)
        yield Row(
            f"{path.name}: first pass, {match.match_length} points, {rolls} rolls",
            f"{seconds:.2f} s",
            "under 3 s",
            seconds < 3,
        )
        # What GNU Backgammon spends on starting and on reading is left out, as ours is.
        theirs = _gnubg_cpu(match, "analyse match\n") - _gnubg_cpu(match, "")
        yield Row(
            f"{path.name}: CPU time, and GNU Backgammon's",
            f"{cpu:.2f} s and {theirs:.1f} s, {cpu / theirs:.0%}",
            "20% at most",
            cpu <= theirs / 5,
        )
    gap = statistics.fmean(gaps)
    yield Row(f"Our 2-ply PR from XG's, mean of {len(gaps)}", f"{gap:.2f}", "0.5", gap <= 0.5)


def measure_second_pass(yardsticks: Path) -> Iterator[Row]:
    """From sending a match to a real server. CPU time says what two idle cores would take."""
    with tempfile.TemporaryDirectory() as home, serving(home) as (client, pid):
        client.post(
            "/api/analysis/rollout", json={"id": OPENING}
        ).raise_for_status()  # It warms up.
        server = psutil.Process(pid)
        for name in _SEVEN_POINTERS:
            path = yardsticks / "matches" / name
            rolls = sum(game.rolls for game in read_match(path).games)
            started, cpu_before = time.perf_counter(), sum(server.cpu_times()[:2])
            match = client.post("/api/imports", content=path.read_bytes()).json()["id"]
            client.get(f"/api/reviews/{match}/progress").raise_for_status()  # It is being watched.
            for verdicts, stage, seconds in (
                ("first", Stage.WAITING, 1),
                ("final", Stage.DEEPENING, 60),
            ):
                _wait_out(stage, Path(home), match)
                cpu = sum(server.cpu_times()[:2]) - cpu_before
                yield Row(
                    f"{name}: {verdicts} verdicts on {rolls} rolls",
                    f"{cpu:.1f} s of CPU, {time.perf_counter() - started:.1f} s by the clock",
                    f"{seconds} s of {_CORES} cores",
                    cpu <= seconds * _CORES,
                )


def _wait_out(stage: Stage, home: Path, match_id: str) -> None:
    """The store is read from here, so that asking costs the server nothing."""
    with closing(Store.open(home)) as store:
        match = store.run(find_match, match_id)
        assert match
        while (progress := store.run(review_progress, match)).stage in (Stage.NONE, stage):
            time.sleep(_BETWEEN_LOOKS)
    if progress.failure:
        raise RuntimeError(f"The review failed: {progress.failure}")


def _both(prs: list[float]) -> str:
    return " and ".join(f"{pr:.2f}" for pr in prs)


def _gnubg_cpu(match: Transcript, commands: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as home:
        Path(home, "match.mat").write_text(write_mat(match), encoding="utf-8")
        said = subprocess.check_output(
            [gnubg(), "--tty", "--quiet"],
            input=f"{_GNUBG_SETTINGS}{commands}show statistics match\n",
            cwd=home,
            env=os.environ | {"HOME": home, "LC_ALL": "C"},
            text=True,
            errors="replace",
        )
    if commands and "Unforced moves" not in said:
        raise RuntimeError(f"GNU Backgammon did not analyse the match:\n{said[-500:]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
