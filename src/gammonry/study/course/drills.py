"""Finds a lesson's problems in the engine's own games, and checks them.

A problem is the harder, the less the second choice loses. Each drill gives its search as attempts
of one game each, so that other work for the engine can come between them.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

from gammonry.analysis import Judgement, judge
from gammonry.engine import Cancel, Engine
from gammonry.formats import xgid
from gammonry.rules import BAR, ROLLS, Cube, Money, Position, Score, Situation
from gammonry.rules.choices import CubeChoice
from gammonry.study.answers import PLY, solve
from gammonry.study.course.subjects import Contrast, is_any
from gammonry.study.problems import OPENING_ROLLS, game, opening
from gammonry.study.variations import CLEAR

LEVELS = 5
EXCEPTIONS_FROM = 3
"""The level from which a drill also asks the positions in which its rule of thumb fails."""

_GAMES = 300  # for one problem; a handful usually do
_PATIENCE = 12  # the games after which the range of margins has doubled at each end
_ROLLS_TRIED = 4  # in each position of the right kind
_TRIED_IN_A_GAME = 60
_EXCEPTIONS_IF_OVERDONE = 0.65
_DECIDED = 0.9  # of the winning chances
_NO, _DOUBLE = CubeChoice.NO_DOUBLE, CubeChoice.DOUBLE
_TAKE, _PASS = CubeChoice.TAKE, CubeChoice.PASS
DOUBLES, TAKES = (_NO, _DOUBLE), (_TAKE, _PASS)


class Count(StrEnum):
    PIPS = "pips"
    OPPONENTS_PIPS = "opponents-pips"
    LEAD = "lead"
    SHOTS = "shots"
    MATCH_EQUITY = "match-equity"
    TAKE_POINT = "take-point"


@dataclass(frozen=True, slots=True)
class Problem:
    situation: Situation
    count: Count | None = None
    """What is to be counted, where the answer is a number."""


Attempt = Callable[[Engine, Cancel], Problem | None]


class Wanted(NamedTuple):
    """What one attempt looks for."""

    level: int
    seed: str
    """It is the same for all attempts at one problem."""
    attempt: int
    seen: Sequence[str]
    """The XGIDs that are not to be asked again, the oldest first."""
    is_overdone: bool = False
    """The player follows the lesson's rule of thumb too far, and so needs its exceptions."""

    def dice(self) -> random.Random:
        return random.Random(f"{self.seed} {self.attempt}")

    def is_new(self, situation: Situation) -> bool:
        return xgid(situation) not in self.seen

    def freshest(self, few: Sequence[Situation]) -> list[Situation]:
        """Return those that are new, or else the half that were seen longest ago."""
        last_seen = {text: place for place, text in enumerate(self.seen)}
        fresh = list(filter(self.is_new, few))
        return fresh or sorted(few, key=lambda each: last_seen[xgid(each)])[: len(few) // 2]


@dataclass(frozen=True, kw_only=True)
class Drill:
    def attempts(
        self, level: int, seed: int, seen: Sequence[str] = (), *, is_overdone: bool = False
    ) -> Iterator[Attempt]:
        """Yield queries to run until one finds a problem. One seed gives one problem."""
        for attempt in range(_GAMES):
            yield partial(self.find, wanted=Wanted(level, str(seed), attempt, seen, is_overdone))

    def find(self, engine: Engine, cancel: Cancel, wanted: Wanted) -> Problem | None:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class ChoiceDrill(Drill):
    """Its problems have one answer, which is the same at 0-ply, at 2-ply and as it is graded."""

    fits: Callable[[Position], bool] = is_any
    margins: tuple[float, float] = (CLEAR, 0.25)
    """What the second choice loses at the hardest level, and at the easiest."""
    turns: range = range(2, 200)
    handicap: int = 0
    """The checkers that one side begins with on the bar, which makes a rare kind common."""
    scores: tuple[Score, ...] = ()
    unlike: Callable[[Situation], Score | Money] | None = None
    """A score at which the answer must be another."""

    def find(self, engine: Engine, cancel: Cancel, wanted: Wanted) -> Problem | None:
        dice = wanted.dice()
        played = game(engine, cancel, dice, _start(self.handicap), always_take=True)
        turns = islice(played, self.turns.start, self.turns.stop)
        fitting = (turn for turn in turns if self.fits(turn.position))
        posed = [each for turn in fitting for each in self.pose(turn, wanted)]
        if self.scores:
            posed = [replace(each, cube=Cube(), score=dice.choice(self.scores)) for each in posed]
        for situation in dice.sample(posed, min(len(posed), _TRIED_IN_A_GAME)):
            if self._holds(engine, cancel, situation, wanted) and wanted.is_new(situation):
                return Problem(situation)
        return None

    def pose(self, turn: Situation, wanted: Wanted) -> Iterator[Situation]:
        raise NotImplementedError

    def is_wanted(self, solved: Judgement, wanted: Wanted) -> bool:
        raise NotImplementedError

    def _holds(self, engine: Engine, cancel: Cancel, situation: Situation, wanted: Wanted) -> bool:
        low, high = self._range(wanted)
        answers = set()
        for ply in 0, 2, PLY:
            solved = _solved(engine, cancel, situation, ply)
            if solved is None:
                return False
            (best, equity), (_, second) = solved.options[:2]
            answers.add(best)
            if ply == PLY:  # The slow search only confirms, and may find any clear margin.
                low, high = self.margins[0], inf
            is_clear = low <= equity - second <= high and len(answers) == 1
            if not (is_clear and self.is_wanted(solved, wanted)):
                return False
            if self.unlike:
                elsewhere = replace(situation, score=self.unlike(situation), points=(0, 0))
                other = _solved(engine, cancel, elsewhere, ply)
                if other is None or other.options[0][0] == best:
                    return False
        return True

    def _range(self, wanted: Wanted) -> tuple[float, float]:
        """Return the level's margins. They overlap the next level's, and widen if none is found."""
        least, most = self.margins
        step, slack = (most / least) ** (1 / (LEVELS + 1)), 1 + wanted.attempt / _PATIENCE
        low = least * step ** (LEVELS - wanted.level)
        return max(least, low / slack), low * step**2 * slack


@dataclass(frozen=True, kw_only=True)
class PlayDrill(ChoiceDrill):
    contrast: Contrast | None = None
    exceptions: float = 0.0
    """The share of problems in which the contrast favours the second play."""
    exceptions_from: int = EXCEPTIONS_FROM
    decided: bool = False
    """The game may be all but won or lost."""

    def pose(self, turn: Situation, wanted: Wanted) -> Iterator[Situation]:
        cube = Cube(min(turn.cube.value, 2), turn.cube.owner)
        dice = random.Random(repr(turn) + wanted.seed)
        for roll in dice.sample(ROLLS, _ROLLS_TRIED, counts=[roll.ways for roll in ROLLS]):
            yield Situation(turn.position, roll, cube=cube)

    def is_wanted(self, solved: Judgement, wanted: Wanted) -> bool:
        if not self.decided and not 1 - _DECIDED < solved.chances.win < _DECIDED:
            return False
        if self.contrast is None:
            return True
        share = self.exceptions if wanted.level >= self.exceptions_from else 0
        if wanted.is_overdone:
            share = _EXCEPTIONS_IF_OVERDONE
        sign = -1 if random.Random(wanted.seed).random() < share else 1
        return sign * self.contrast(*solved.candidates[:2]) > 0


@dataclass(frozen=True, kw_only=True)
class CubeDrill(ChoiceDrill):
    answers: tuple[CubeChoice, ...]
    """Games hold far more of some than of others, so the answer is drawn first."""
    cube: Cube = field(default_factory=Cube)
    too_good: bool = False
    """The doubles are those between cashing and playing on, and not the earliest ones."""

    def pose(self, turn: Situation, wanted: Wanted) -> Iterator[Situation]:
        is_take = self._answer(wanted) in TAKES
        yield Situation(turn.position, cube=self.cube, doubled=is_take, bottom_on_roll=not is_take)

    def is_wanted(self, solved: Judgement, wanted: Wanted) -> bool:
        assert solved.cube
        if solved.options[0][0] is not self._answer(wanted):
            return False
        if self.too_good:
            return not solved.cube.should_take and solved.cube.chances.win_gammon > 0.2
        return solved.situation.doubled or solved.cube.double_take < 1.1

    def _answer(self, wanted: Wanted) -> CubeChoice:
        return random.Random(wanted.seed).choice(self.answers)


@dataclass(frozen=True, kw_only=True)
class OpeningDrill(Drill):
    """Many opening plays are too close to call. The rolls with one clear play come first."""

    def find(self, engine: Engine, cancel: Cancel, wanted: Wanted) -> Problem | None:
        def margin(situation: Situation) -> float:
            solved = _solved(engine, cancel, situation, 0)
            assert solved
            return solved.options[0][1] - solved.options[1][1]

        ranked = sorted(map(opening, OPENING_ROLLS), key=margin, reverse=True)
        return Problem(wanted.dice().choice(wanted.freshest(ranked)[: 3 * wanted.level]))


@dataclass(frozen=True, kw_only=True)
class MixedDrill(Drill):
    parts: tuple[Drill, ...]

    def find(self, engine: Engine, cancel: Cancel, wanted: Wanted) -> Problem | None:
        part = random.Random(f"part {wanted.seed}").choice(self.parts)
        return part.find(engine, cancel, wanted)


def _solved(engine: Engine, cancel: Cancel, situation: Situation, ply: int) -> Judgement | None:
    """Return the choices in their order, or None if there are too few for a problem."""
    position, cube, score = situation.position, situation.cube, situation.score
    if situation.roll is None:
        choice = _TAKE if situation.doubled else _NO
        return judge(engine, situation, choice, ply=ply, cancel=cancel)
    if ply == PLY:  # A narrower search than the grader's may find another second choice.
        solved = solve(engine, cancel, situation=situation)
        return solved if len(solved.candidates) > 1 else None
    plays = engine.plays(
        position, situation.roll, cube=cube, score=score, ply=ply, breadth=2, cancel=cancel
    )
    return Judgement(situation, plays.best.play, tuple(plays)) if len(plays) > 1 else None


def _start(handicap: int) -> Position:
    side = list(Position.opening().mover)
    side[13] -= handicap
    side[BAR] += handicap
    return Position(Position.opening().mover, tuple(side))
