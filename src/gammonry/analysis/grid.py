"""One cube decision at every match score."""

from dataclasses import dataclass

from gammonry.engine import Cancel, CubeDecision, Engine
from gammonry.rules import Score, Situation, may_double

FARTHEST = 9


@dataclass(frozen=True, slots=True)
class ScoreDecision:
    score: Score
    decision: CubeDecision | None
    """It is None where the side on roll may not double, or has nothing to gain by it."""


def scores(situation: Situation) -> list[list[Score]]:
    """A row for each distance of the doubler from victory, and a column for each of the taker.

    A taker who is 1-away has two columns: the Crawford game, then the games after it. A doubler
    who is 1-away has no row, having no use for the cube. The situation's own score is added if it
    lies beyond the others.
    """
    own = situation.score.away if isinstance(situation.score, Score) else (1, 1)
    doubler, taker = ([*range(2, FARTHEST + 1), *[away] * (away > FARTHEST)] for away in own)
    columns = [(1, True), (1, False), *((away, False) for away in taker)]
    return [[Score((row, away), crawford) for away, crawford in columns] for row in doubler]


def cells(
    engine: Engine,
    cancel: Cancel | None = None,
    *,
    situation: Situation,
    row: list[Score],
    ply: int | None = None,
) -> list[ScoreDecision]:
    """The situation's checkers and cube, judged before the roll at each of these scores."""
    position, cube = situation.position, situation.cube_in_play
    return [
        ScoreDecision(score, engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel))
        if cube and may_double(cube, score)
        else ScoreDecision(score, None)
        for score in row
    ]
