"""The fields that both kinds of ID hold, by seat, and their turning to the mover's side."""

from gammonry.rules import (
    MAX_CUBE,
    MAX_MATCH_LENGTH,
    Cube,
    CubeOwner,
    ImpossiblePositionError,
    Score,
    Situation,
)

MAX_CUBE_LOG = MAX_CUBE.bit_length() - 1


def log2(value: int) -> int:
    return value.bit_length() - 1


def cube_from(log: int, bottom_owns: bool | None, bottom_on_roll: bool) -> Cube:
    if log > MAX_CUBE_LOG:
        raise ImpossiblePositionError(f"the cube is on 2 to the power {log}, above {MAX_CUBE}")
    if bottom_owns is None:
        return Cube(2**log)
    return Cube(2**log, CubeOwner.MOVER if bottom_owns == bottom_on_roll else CubeOwner.OPPONENT)


def bottom_owns_cube(situation: Situation) -> bool | None:
    if situation.cube.owner is CubeOwner.CENTRED:
        return None
    return (situation.cube.owner is CubeOwner.MOVER) == situation.bottom_on_roll


def turned(pair: tuple[int, int], bottom_on_roll: bool) -> tuple[int, int]:
    """(bottom, top) as (mover, opponent), or the other way round."""
    return pair if bottom_on_roll else (pair[1], pair[0])


def score_from(length: int, points: tuple[int, int], crawford: bool) -> Score:
    if length > MAX_MATCH_LENGTH:
        raise ImpossiblePositionError(
            f"the match is to {length} points, and the longest allowed is {MAX_MATCH_LENGTH}"
        )
    if max(points) >= length:
        raise ImpossiblePositionError(
            f"the match is over: a side has {max(points)} points in a match to {length}"
        )
    away = (length - points[0], length - points[1])
    # With nobody 1-away the flag can only mean that the Crawford rule is in force.
    return Score(away, crawford and 1 in away)
