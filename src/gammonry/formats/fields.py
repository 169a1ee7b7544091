"""The fields that IDs and files hold, by seat, and their turning to the mover's side."""

from collections.abc import Sequence

from gammonry.rules import (
    MAX_CUBE,
    MAX_MATCH_LENGTH,
    Cube,
    CubeOwner,
    ImpossiblePositionError,
    MalformedIdError,
    Money,
    Position,
    Score,
    Situation,
)
from gammonry.rules.errors import quoted
from gammonry.rules.position import side_with
from gammonry.text import Message

MAX_CUBE_LOG = MAX_CUBE.bit_length() - 1

_LIMITS = [2**log for log in range(1, 10)]


def wrong_field(rule: Message, text: str) -> MalformedIdError:
    """The rule says what the field of an ID must hold."""
    return MalformedIdError(Message("%(rule)s, not %(text)s", rule=rule, text=quoted(text)))


def log2(value: int) -> int:
    return value.bit_length() - 1


def position_from(counts: Sequence[int]) -> Position:
    """Read the opponent's bar, the mover's 24 points and the mover's bar. The mover is positive."""
    opponents_bar, *points, movers_bar = counts
    return Position(
        side_with([max(count, 0) for count in points] + [abs(movers_bar)]),
        side_with([max(-count, 0) for count in reversed(points)] + [abs(opponents_bar)]),
    )


def cube_limit(value: int) -> int | None:
    """Read a cube limit. Programs write 1024, 0 or -1 when there is none."""
    return value if value in _LIMITS else None


def cube_from(log: int, bottom_owns: bool | None, bottom_on_roll: bool) -> Cube:
    if log > MAX_CUBE_LOG:
        raise ImpossiblePositionError(
            Message(
                "the cube is on 2 to the power %(log)s, above %(limit)s", log=log, limit=MAX_CUBE
            )
        )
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
            Message(
                "the match is to %(length)s points, and the longest allowed is %(limit)s",
                length=length,
                limit=MAX_MATCH_LENGTH,
            )
        )
    if max(points) >= length:
        raise ImpossiblePositionError(
            Message(
                "the match is over: a side has %(points)s points in a match to %(length)s",
                points=max(points),
                length=length,
            )
        )
    away = (length - points[0], length - points[1])
    # With nobody 1-away the flag can only mean that the Crawford rule is in force.
    return Score(away, crawford and 1 in away)


def money_from(jacoby: bool, beavers: bool, limit: int, cap: int) -> Money:
    """Read a file's money options, where 0 means none. A cap is also the cube's limit."""
    if 1 < cap <= 2**MAX_CUBE_LOG and cap.bit_count() == 1 and not beavers:
        return Money(jacoby, cube_limit=cap, capped=True)
    return Money(jacoby, beavers, cube_limit(limit))
