"""The computer's four levels. The lower ones see the engine's figures as a person might.

They lean towards safety and hits, misjudge by a bounded amount, and never make a play that is
plainly terrible. Their errors depend on the position alone: the same one gets the same answer.
"""

import random
from dataclasses import dataclass, replace
from enum import Enum

from gammonry.engine.cancel import Cancel
from gammonry.engine.engine import Engine
from gammonry.engine.results import Candidate, CubeDecision
from gammonry.rules import BAR, Cube, Money, Play, Position, Roll, Score
from gammonry.rules.steps import facing, rearmost
from gammonry.text import pgettext


class Level(Enum):
    BEGINNER = "beginner"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def label(self) -> str:
        return {
            Level.BEGINNER: pgettext("level", "Beginner"),
            Level.MEDIUM: pgettext("level", "Medium"),
            Level.HARD: pgettext("level", "Hard"),
            Level.EXPERT: pgettext("level", "Expert"),
        }[self]

    @property
    def uses_cube_by_default(self) -> bool:
        return self in (Level.HARD, Level.EXPERT)


@dataclass(frozen=True)
class _Weakness:
    """How far a level misjudges, in equity."""

    blur: float  # the most by which a play is misjudged
    worst: float  # a play that loses more than this is seen to be bad
    cube_blur: float


_WEAKNESSES = {
    Level.BEGINNER: _Weakness(blur=0.56, worst=0.4, cube_blur=0.4),
    Level.MEDIUM: _Weakness(blur=0.235, worst=0.25, cube_blur=0.3),
    Level.HARD: _Weakness(blur=0.125, worst=0.14, cube_blur=0.18),
}
_EXPERT_PLY = 2
_NOTICED = 10  # plays that a person would think of at all
# Habits, as shares of the blur.
_FEAR_OF_A_BLOT = 0.2
_LOVE_OF_A_HIT = 0.25
_BLUR_IN_A_RACE = 0.15


def choose_play(
    engine: Engine,
    level: Level,
    position: Position,
    roll: Roll,
    *,
    cube: Cube | None,
    score: Score | Money,
    cancel: Cancel | None = None,
) -> Play:
    """Return the play that this level makes, which is empty when no checker can move."""
    weakness = _WEAKNESSES.get(level)
    ply = 0 if weakness else _EXPERT_PLY
    choices = engine.plays(position, roll, cube=cube, score=score, ply=ply, cancel=cancel)
    if not choices:
        return Play()
    best = choices.best
    if weakness is None or best.position.is_over:
        return best.play
    blur = weakness.blur
    if position.is_race:
        # Once a race is decided every play is as good, and noise alone would look like nonsense.
        blur *= _BLUR_IN_A_RACE * 4 * best.chances.win * best.chances.lose
    chance = random.Random(f"{position!r} {roll}")

    def seems(candidate: Candidate) -> float:
        hits = sum(step.hit for step in candidate.play.steps)
        habit = _LOVE_OF_A_HIT * hits - _FEAR_OF_A_BLOT * _blots_left(candidate.position)
        return candidate.equity + blur * (habit + chance.triangular(-1, 1))

    noticed = (each for each in choices[:_NOTICED] if best.equity - each.equity <= weakness.worst)
    return max(noticed, key=seems).play


def judge_cube(
    engine: Engine,
    level: Level,
    position: Position,
    *,
    cube: Cube | None,
    score: Score | Money,
    cancel: Cancel | None = None,
) -> CubeDecision:
    """The cube decision as this level sees it, whether it is the doubler or the taker."""
    weakness = _WEAKNESSES.get(level)
    ply = 0 if weakness else _EXPERT_PLY
    decision = engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel)
    if weakness is None:
        return decision
    doubt = 4 * decision.chances.win * decision.chances.lose
    error = weakness.cube_blur * doubt * random.Random(repr(position)).triangular(-1, 1)
    return replace(
        decision, no_double=decision.no_double + error, double_take=decision.double_take + 2 * error
    )


def _blots_left(after: Position) -> int:
    """Count the blots that the side that has just played has in front of an opposing checker."""
    safe_up_to = facing(rearmost(after.mover))
    return after.opponent[safe_up_to + 1 : BAR].count(1)
