"""Engines too strong for the judged decisions, compared by rollouts wherever they disagree.

The decisions are from the computer's own money games. A rollout's noise adds the same to every
engine's PR, and an error that they all share is not seen. So only a difference is exact.
"""

import io
import json
import os
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import GAMMONRY, Row
from benchmarks.peers import Sage, has_sage, on_one_core
from gammonry import Engine, Position, Situation, parse_id, xgid
from gammonry.analysis.judge import are_alike
from gammonry.analysis.sparring.games import play_match
from gammonry.analysis.sparring.style import Style
from gammonry.rules import Terms
from gammonry.training.gate import Mean

RELEASED = "a22e43f"

_SEARCHED, _DEEP = 4000, 600  # decisions
_TRIALS, _PLY = 648, 1  # of a disagreement's rollout
_PEERS_SAMPLE, _PEERS_TRIALS = 40, 324
_NEAR_A_DOUBLE = 0.2  # A cube action that is plainer than this is not counted as a decision.


class CubeAnswer(NamedTuple):
    doubles: bool
    takes: bool

    @classmethod
    def of(cls, no_double: float, double_take: float) -> "CubeAnswer":
        return cls(min(double_take, 1) > no_double, double_take < 1)

    def worth(self, no_double: float, double_take: float) -> float:
        """To the doubler and the taker together, so that each one's error lowers it."""
        doubled = min(double_take, 1) if self.doubles else no_double
        return doubled - (double_take if self.takes else 1)


Answer = Position | CubeAnswer


class Answers(NamedTuple):
    choices: list[Answer]
    cpu_seconds: float
    """For each decision."""


def against_released(share: float) -> Iterator[Row]:
    asked = _decisions(round(share * _SEARCHED))
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.check_output(["git", "archive", RELEASED, "src"])
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")
        source = str(Path(folder) / "src")
        theirs = _hints(asked, "--ply=2", PYTHONPATH=source, XDG_CACHE_HOME=folder)
    ours, deep = _hints(asked, "--ply=2"), _hints(asked, "--level=deep")
    new, old, best = _losses(asked, ours, theirs, deep)
    yield Row(
        f"2-ply PR by rollouts, {len(asked):,} decisions",
        f"{_pr(new)}; {RELEASED} {_pr(old)}; the difference {_pr(new - old)} (95 %)",
        "at most two thirds",
        bool(new.mean() <= 2 / 3 * old.mean()),
    )
    yield Row(
        "CPU for a 2-ply decision",
        f"{1000 * ours.cpu_seconds:.1f} ms; {RELEASED} {1000 * theirs.cpu_seconds:.1f} ms",
        "at most 1.5 times",
        ours.cpu_seconds <= 1.5 * theirs.cpu_seconds,
    )
    yield Row("The deep level's PR on the same", f"{_pr(best)}; less 2-ply's {_pr(best - new)}")
    yield from _peers_opinion(RELEASED, asked, ours, theirs, share)


def against_sage(share: float) -> Iterator[Row]:
    if not has_sage():
        yield Row("The deep level against Open Sage", "not measured: install bgsage")
        return
    asked = _decisions(round(share * _DEEP))
    ours, theirs = _hints(asked, "--level=deep"), _sages_answers(asked, Sage("truncated2"))
    mine, its = _losses(asked, ours, theirs)
    gain = Mean.of(its - mine)
    yield Row(
        f"The deep level's PR by rollouts, {len(asked):,} decisions",
        f"{_pr(mine)}; Open Sage's truncated2 {_pr(its)}; the difference {_pr(mine - its)} (95 %)",
        "all below 0",
        gain.value > 1.96 * gain.standard_error,
    )
    yield Row(
        "CPU for a deep decision",
        f"{ours.cpu_seconds:.2f} s; Open Sage {theirs.cpu_seconds:.1f} s",
        "at most 1 s",
        ours.cpu_seconds <= 1,
    )
    yield from _peers_opinion("Open Sage", asked, ours, theirs, share)


def _decisions(wanted: int) -> list[Situation]:
    engine, styles = Engine(0, 1), (Style(4), Style(4))
    games = (play_match(engine, Terms(single_game=True), styles, seed) for seed in count())
    states = (event.before for game in games for event in game)
    met = (state.situation(0) for state in states if state.roll or state.may_double)
    counted = (each for each in met if each and _is_counted(engine, each))
    # Neighbouring decisions are much alike, so only every third is kept.
    return [replace(each, bottom_on_roll=True) for each in islice(counted, 0, 3 * wanted, 3)]


def _is_counted(engine: Engine, situation: Situation) -> bool:
    if situation.roll:
        choices = engine.plays(situation)
        return len(choices) > 1 and not are_alike(choices) and not choices.best.position.is_over
    cube = engine.cube(situation)
    return abs(min(cube.double_take, 1) - cube.no_double) < _NEAR_A_DOUBLE


def _hints(asked: Sequence[Situation], depth: str, **environment: str) -> Answers:
    """Ask `gammonry hint`. A first run compiles, and a second shows what starting costs."""

    def run(situations: Sequence[Situation]) -> tuple[list[str], float]:
        command, before = [*GAMMONRY, "hint", depth, "--threads=1", "--json"], os.times()
        ids = "\n".join(map(xgid, situations))
        said = subprocess.check_output(command, input=ids, text=True, env=os.environ | environment)
        return said.splitlines(), sum(os.times()[2:4]) - sum(before[2:4])

    _, (_, starting), (lines, seconds) = map(run, (asked[:1], asked[:1], [asked[0], *asked]))
    choices = [
        parse_id(found["plays"][0]["position_id"]).position
        if "plays" in found
        else CubeAnswer.of(found["cube"]["no_double"], found["cube"]["double_take"])
        for found in map(json.loads, lines[1:])
    ]
    return Answers(choices, (seconds - starting) / len(asked))


def _sages_answers(asked: Sequence[Situation], sage: Sage) -> Answers:
    with on_one_core():
        started = time.process_time()
        choices = [sage.best_play(s) if s.roll else CubeAnswer.of(*sage.cube(s)) for s in asked]
        return Answers(choices, (time.process_time() - started) / len(asked))


def _losses(asked: Sequence[Situation], *engines: Answers) -> list[np.ndarray]:
    """Return what each engine loses in each decision."""
    judge, losses = Engine(), np.zeros((len(asked), len(engines)))
    for row, situation, *answers in zip(losses, asked, *(e.choices for e in engines), strict=True):
        if len(set(answers)) > 1:
            worths = _rolled_out(judge, situation, answers)
            row += worths.max() - worths
    return list(losses.T)


def _rolled_out(judge: Engine, situation: Situation, answers: Sequence[Answer]) -> np.ndarray:
    roll_out = partial(judge.rollout, trials=_TRIALS, ply=_PLY, stop_early=False)
    position, roll = situation.position, situation.roll
    if roll is None:
        stay, take = roll_out(situation).lines
        return _cube_worths(answers, stay.equity, take.equity)
    plays = [play for play in position.plays(roll) if position.after(play, roll) in answers]
    lines = roll_out(situation, plays=plays).lines
    equities: dict[Answer, float] = {
        position.after(line.play, roll): line.equity for line in lines if line.play
    }
    return np.array([equities[each] for each in answers])


def _cube_worths(answers: Sequence[Answer], no_double: float, double_take: float) -> np.ndarray:
    return np.array([a.worth(no_double, double_take) for a in answers if isinstance(a, CubeAnswer)])


def _peers_opinion(
    name: str, asked: Sequence[Situation], ours: Answers, theirs: Answers, share: float
) -> Iterator[Row]:
    """Our rollouts might share our search's blind spots, so Open Sage rolls out a sample too."""
    pairs = zip(asked, ours.choices, theirs.choices, strict=True)
    sample = [each for each in pairs if each[1] != each[2]][: max(round(share * _PEERS_SAMPLE), 2)]
    if not has_sage() or len(sample) < 2:
        return
    sage = Sage("rollout", n_trials=_PEERS_TRIALS)
    judges: dict[str, Callable[[Situation, Sequence[Answer]], np.ndarray]] = {
        "Open Sage's rollouts": partial(_rolled_out_by_sage, sage),
        "ours": partial(_rolled_out, Engine()),
    }
    gains = (
        f"{Mean.of(np.array([judge(each, both) for each, *both in sample]) @ [1, -1])} by {whose}"
        for whose, judge in judges.items()
    )
    yield Row(f"Our gain in {len(sample)} disagreements with {name}", "; ".join(gains))


def _rolled_out_by_sage(sage: Sage, situation: Situation, answers: Sequence[Answer]) -> np.ndarray:
    if situation.roll is None:
        return _cube_worths(answers, *sage.cube(situation))
    return np.array([sage.equity_after(situation, a) for a in answers if isinstance(a, Position)])


def _pr(losses: np.ndarray) -> str:
    mean = Mean.of(500 * losses)
    return f"{mean.value:.2f} ± {1.96 * mean.standard_error:.2f}"
