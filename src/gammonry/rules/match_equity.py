"""Match-winning chances between games: the Kazaross-XG2 table, continued past 25-away."""

import functools
from pathlib import Path

from gammonry.rules.cube import Cube, Money, Score

_TABLE = Path(__file__).parent / "kazaross-xg2.txt"
# Past the table's edge, a score is worth the mean of the scores that one game leads to.
_POINTS_A_GAME = {1: 0.36, 2: 0.42, 4: 0.19, 8: 0.03}
_GAMMON_RATE = 0.26


@functools.cache
def _rows() -> list[list[float]]:
    lines = _TABLE.read_text(encoding="ascii").splitlines()
    return [list(map(float, line.split())) for line in lines if line[:1].isdigit()]


@functools.cache
def _trailer_after_crawford(away: int) -> float:
    known = _rows()[-1]
    if away <= len(known):
        return known[away - 1]
    return _trailer_wins(away, stake=2)


def _trailer_wins(away: int, stake: int) -> float:
    single, gammon = (_trailer_after_crawford(away - stake * n) for n in (1, 2))
    return (single + _GAMMON_RATE * (gammon - single)) / 2


@functools.cache
def before_crawford(mine: int, theirs: int) -> float:
    """My chance at the start of a game. With a side 1-away, that game is the Crawford game."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    if max(mine, theirs) <= len(_rows()[0]):
        return _rows()[mine - 1][theirs - 1]
    if mine < theirs:
        return 1 - before_crawford(theirs, mine)
    if theirs == 1:
        return _trailer_wins(mine, stake=1)
    return (
        sum(
            share
            * (before_crawford(mine - points, theirs) + before_crawford(mine, theirs - points))
            for points, share in _POINTS_A_GAME.items()
        )
        / 2
    )


def after_game(score: Score, points: int) -> float:
    """The mover's match-winning chance once this game is won by `points`, or lost if negative."""
    mine, theirs = score.away[0] - max(points, 0), score.away[1] + min(points, 0)
    if 1 not in score.away or min(mine, theirs) <= 0:
        return before_crawford(mine, theirs)
    return _trailer_after_crawford(mine) if theirs == 1 else 1 - _trailer_after_crawford(theirs)


def match_winning_chance(equity: float, cube: Cube | None, score: Score | Money) -> float | None:
    """Undo the normalisation that makes a single win +1 and a single loss -1. None for money."""
    if isinstance(score, Money):
        return None
    stake = cube.value if cube else 1
    won, lost = after_game(score, stake), after_game(score, -stake)
    return min(max(lost + (won - lost) * (equity + 1) / 2, 0.0), 1.0)
