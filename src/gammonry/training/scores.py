"""The cubes and scores that training games are played at."""

from random import Random

from gammonry.engine.layout import Array
from gammonry.engine.stakes import stakes_for
from gammonry.rules import Cube, CubeOwner, Money, Score

_AWAY = (2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 7, 8, 9, 11, 15)
_CUBES = (
    *[Cube()] * 12,
    *(Cube(value, owner) for value in (2, 2, 4) for owner in (CubeOwner.MOVER, CubeOwner.OPPONENT)),
)


def random_stakes(random: Random) -> Array:
    """For money one time in four, and otherwise at a match score with the cube still alive."""
    if random.random() < 0.25:
        cap = random.choice((2, 4, 8, 16)) if random.random() < 0.12 else None
        jacoby = bool(cap) or random.random() < 0.3
        return stakes_for(Cube(), Money(jacoby=jacoby, cube_limit=cap, capped=bool(cap)))
    while True:
        cube, away = random.choice(_CUBES), (random.choice(_AWAY), random.choice(_AWAY))
        if min(away) > cube.value:
            return stakes_for(cube, Score(away))
