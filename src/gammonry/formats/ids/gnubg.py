"""GNU Backgammon's Position ID and Match ID: little-endian bit strings in Base64."""

import base64
import re
from typing import NamedTuple

from gammonry.formats.fields import bottom_owns_cube, cube_from, log2, score_from, turned
from gammonry.rules import (
    BAR,
    ImpossiblePositionError,
    MalformedIdError,
    Money,
    Position,
    Roll,
    Situation,
)
from gammonry.rules.errors import quoted
from gammonry.rules.position import side_with
from gammonry.text import Message

_POSITION_BYTES, _MATCH_BYTES = 10, 9
_CENTRED = 3
_PLAYING, _LAST_STATE = 1, 4


class _MatchId(NamedTuple):
    """The fields from the lowest bit up. Player 0 sits at the top and player 1 at the bottom."""

    cube_log: int
    owner: int
    on_roll: int
    crawford: int
    state: int
    to_act: int
    doubled: int
    resignation: int
    first_die: int
    second_die: int
    length: int
    top_points: int
    bottom_points: int
    no_jacoby: int


_WIDTHS = _MatchId(4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1)


def position_id(position: Position) -> str:
    """The 14-character Position ID."""
    counts = position.opponent[1:] + position.mover[1:]
    bits = "".join("1" * count + "0" for count in counts)
    return _encode(int(bits[::-1], 2), _POSITION_BYTES)


def gnubg_id(situation: Situation) -> str:
    """`PositionID:MatchID`. It has no room for beavers or a cube limit."""
    score, roll, on_roll = situation.score, situation.roll, situation.bottom_on_roll
    bottom_owns = bottom_owns_cube(situation)
    bottom_points, top_points = turned(situation.points, on_roll)
    if max(situation.points) >> _WIDTHS.top_points:
        raise ImpossiblePositionError(
            Message("a Match ID cannot hold %(points)s points", points=max(situation.points))
        )
    fields = _MatchId(
        cube_log=log2(situation.cube.value),
        owner=_CENTRED if bottom_owns is None else bottom_owns,
        on_roll=on_roll,
        crawford=situation.crawford,
        state=_PLAYING,
        to_act=on_roll != situation.doubled,
        doubled=situation.doubled,
        resignation=0,
        first_die=roll.high if roll else 0,
        second_die=roll.low if roll else 0,
        length=situation.length,
        top_points=top_points,
        bottom_points=bottom_points,
        no_jacoby=not (isinstance(score, Money) and score.jacoby),
    )
    number = 0
    for value, width in zip(reversed(fields), reversed(_WIDTHS), strict=True):
        number = number << width | value
    return f"{position_id(situation.position)}:{_encode(number, _MATCH_BYTES)}"


def read_position_id(text: str) -> Position:
    bits = f"{_decode(text, 'Position ID', 14):080b}"[::-1]
    counts = [len(ones) for ones in bits.split("0")] + [0] * 2 * BAR
    position = Position(side_with(counts[BAR : 2 * BAR]), side_with(counts[:BAR]))
    if any(counts[2 * BAR :]):
        raise MalformedIdError(
            Message("the Position ID %(text)s has checkers beyond the board", text=quoted(text))
        )
    return position


def has_double(match_text: str) -> bool:
    """Whether a Match ID waits for the answer to a double, or to a beaver."""
    return bool(_fields(match_text).doubled)


def read_gnubg_id(position_text: str, match_text: str) -> Situation:
    position, fields = read_position_id(position_text), _fields(match_text)
    dice = fields.first_die, fields.second_die
    if fields.owner == 2:
        raise MalformedIdError(
            Message("the Match ID %(text)s has no valid cube owner", text=quoted(match_text))
        )
    if fields.state > _LAST_STATE:
        raise MalformedIdError(
            Message("the Match ID %(text)s has no valid state of the game", text=quoted(match_text))
        )
    if max(dice) > 6 or dice.count(0) == 1:
        raise MalformedIdError(
            Message("the Match ID %(text)s has no valid dice", text=quoted(match_text))
        )
    on_roll = bool(fields.on_roll)
    points = turned((fields.bottom_points, fields.top_points), on_roll)
    bottom_owns = None if fields.owner == _CENTRED else bool(fields.owner)
    return Situation(
        position,
        Roll(*dice) if any(dice) else None,
        cube=cube_from(fields.cube_log, bottom_owns, on_roll),
        score=score_from(fields.length, points, bool(fields.crawford))
        if fields.length
        else Money(jacoby=not fields.no_jacoby),
        doubled=bool(fields.doubled),
        points=points,
        bottom_on_roll=on_roll,
    )


def _fields(match_text: str) -> _MatchId:
    number, values = _decode(match_text, "Match ID", 12), []
    for width in _WIDTHS:
        values.append(number & (1 << width) - 1)
        number >>= width
    return _MatchId(*values)


def _encode(number: int, size: int) -> str:
    return base64.b64encode(number.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str, kind: str, length: int) -> int:
    if stray := re.search(r"[^A-Za-z0-9+/]", text):
        raise MalformedIdError(
            Message(
                "a %(kind)s cannot contain %(character)s: %(text)s",
                kind=kind,
                character=quoted(stray[0]),
                text=quoted(text),
            )
        )
    if len(text) != length:
        raise MalformedIdError(
            Message(
                "a %(kind)s has %(length)s characters, and %(text)s has %(count)s",
                kind=kind,
                length=length,
                text=quoted(text),
                count=len(text),
            )
        )
    return int.from_bytes(base64.b64decode(text + "=" * (-length % 4)), "little")
