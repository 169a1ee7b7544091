"""A cube and a score, worked out into the tables that the kernels read."""

import functools

import numpy as np

from gammonry.engine.layout import CENTRED, DOUBLES, LEVELS, STAKES, STATES, Array, Record, allocate
from gammonry.rules import MAX_CUBE, Cube, CubeOwner, Money, Score, may_double
from gammonry.rules.match_equity import after_game

MOST_FOR_A_GAMMON = 2  # times what it is worth for money, as when it wins the match

_OWNERS = {CubeOwner.CENTRED: CENTRED, CubeOwner.MOVER: 0, CubeOwner.OPPONENT: 1}
_MOST_LIVE = LEVELS - 3  # the kernels read two levels beyond the last live one


def worth(points: int, cube: Cube, score: Score | Money) -> float:
    """The mover's equity, per unit of the cube, for a game won by `points` or lost if negative."""
    if isinstance(score, Money):
        return score.paid(points) / score.paid(cube.value)
    won, lost = after_game(score, cube.value), after_game(score, -cube.value)
    return 2 * (after_game(score, points) - lost) / (won - lost) - 1


@functools.lru_cache(maxsize=1024)
def stakes_for(cube: Cube | None, score: Score | Money) -> Array:
    """The mover is side 0. The result is shared, so nobody may write to it."""
    if cube is None:
        cubeless = stakes_for(Cube(), score).copy()
        cubeless["may_double"], cubeless["dead"] = False, True
        cubeless["gammon_values"] = _gammon_values(cubeless[0])
        return cubeless
    array = allocate(STAKES)
    stakes = array[0]
    values = [cube.value << level for level in range(LEVELS)]
    stakes["owner"] = _OWNERS[cube.owner]
    stakes["wins"] = [
        [[sign * worth(sign * n * value, cube, score) for n in (1, 2, 3)] for value in values]
        for sign in (1, -1)
    ]

    stakes["may_double"][:, 0] = (
        may_double(cube, score),
        may_double(cube.swapped(), score.swapped()),
    )
    for state in range(1, STATES):
        level, owner = divmod(state + 1, 2)
        # From the last level, further doubles are left to the cube formula.
        if level < DOUBLES and values[level] < MAX_CUBE:
            owned = Cube(values[level], CubeOwner.MOVER)
            stakes["may_double"][owner, state] = may_double(owned, (score, score.swapped())[owner])

    if isinstance(score, Money):
        # Under a cap a double shrinks the gammons, so cash points are found as in a match.
        stakes["money"] = not score.cap
        if score.cap:
            stakes["last_live"] = sum(score.cap > 2 * value for value in values[:_MOST_LIVE])
        stakes["jacoby"] = score.jacoby and cube.owner is CubeOwner.CENTRED
        stakes["dead"] = [value >= (score.cube_limit or MAX_CUBE) for value in values]
    else:
        near, far = sorted(score.away)
        # At 2-away 2-away the cube is turned at once, so there is no cash point to play for.
        stakes["dead"] = [score.crawford or far <= value or near == far == 2 for value in values]
        stakes["riskless"] = [near <= value < far for value in values]
        stakes["last_live"] = sum(near > 2 * value for value in values)
        stakes["redoubled"] = [
            [mine <= 2 * value < theirs for value in values]
            for mine, theirs in (score.away, score.away[::-1])
        ]
    stakes["gammon_values"] = _gammon_values(stakes)
    return array


def _gammon_values(stakes: Record) -> Array:
    """They guide the pruner. A live cube may yet be turned, so the next level counts for half."""
    singles, gammons = stakes["wins"][..., 0], stakes["wins"][..., 1]
    values: Array = (2 * (gammons - singles) / singles.sum(axis=0)).clip(0, MOST_FOR_A_GAMMON)
    lives = stakes["dead"] == 0
    lives[0] |= stakes["may_double"][:, 0].any()
    values[:, :-1] += lives[:-1] * np.diff(values) / 2
    return values
