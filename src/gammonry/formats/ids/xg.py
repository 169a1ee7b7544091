"""eXtreme Gammon's XGID. It is written by seat: nothing in it flips with the turn."""

import re

from gammonry.formats.fields import (
    MAX_CUBE_LOG,
    bottom_owns_cube,
    cube_from,
    log2,
    score_from,
    turned,
    wrong_field,
)
from gammonry.rules import BAR, MalformedIdError, Money, Position, Roll, Score, Situation
from gammonry.rules.errors import quoted
from gammonry.rules.position import side_with
from gammonry.rules.steps import facing
from gammonry.text import Message

_LETTERS = "-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_OWNERS = {"1": True, "0": None, "-1": False}  # whether the bottom player owns the cube
_JACOBY, _BEAVERS = 1, 2
_NO_LIMIT = 10  # what programs write when nobody has chosen a cube limit
# A cube that stops at 2 ** 0 is no cube. A single 0 cannot say so: it is also written for no limit.
_NO_CUBE = "00"
_CAPPED = "0"  # before the cube limit, where other programs pass over it

_SCORE = Message("an XGID's score is a whole number from 0 up")
_CUBE = Message("an XGID's cube is a whole number from 0 up")
_MATCH_LENGTH = Message("an XGID's match length is a whole number from 0 up")
_RULES_FIELD = Message("an XGID's rules field is a whole number from 0 up")
_CUBE_LIMIT = Message("an XGID's cube limit is a whole number from 0 up")


def xgid(situation: Situation) -> str:
    """The XGID, with its `XGID=` prefix."""
    score, on_roll = situation.score, situation.bottom_on_roll
    if isinstance(score, Score):
        rules, limit = int(score.crawford), str(_NO_LIMIT)
    else:
        rules = _JACOBY * score.jacoby + _BEAVERS * score.beavers
        limit_log = log2(score.cube_limit) if score.cube_limit else _NO_LIMIT
        limit = f"{_CAPPED * score.capped}{limit_log}"
    fields = (
        write_board(situation.position if on_roll else situation.position.swapped()),
        log2(situation.cube.value),
        next(code for code, owns in _OWNERS.items() if owns is bottom_owns_cube(situation)),
        1 if on_roll else -1,
        "D" if situation.doubled else situation.roll or "00",
        *turned(situation.points, on_roll),
        rules,
        situation.length,
        _NO_CUBE if situation.cubeless else limit,
    )
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(text: str) -> Situation:
    """Read an XGID whose prefix has been taken off."""
    fields = text.split(":")
    if len(fields) == 9:  # the oldest XGIDs stop before the cube limit
        fields.append(str(_NO_LIMIT))
    if len(fields) != 10:
        raise MalformedIdError(
            Message(
                "an XGID has 10 fields between colons, and this one has %(count)s",
                count=len(fields),
            )
        )
    board, cube, owner, turn, dice, bottom, top, rules, length, limit = fields
    if turn not in ("1", "-1"):
        raise wrong_field(Message("an XGID's turn is 1 or -1"), turn)
    if owner not in _OWNERS:
        raise wrong_field(Message("an XGID's cube owner is 1, 0 or -1"), owner)
    on_roll = turn == "1"
    points = turned((_number(_SCORE, bottom), _number(_SCORE, top)), on_roll)
    return Situation(
        read_board(board, on_roll),
        _read_dice(dice),
        cube=cube_from(_number(_CUBE, cube), _OWNERS[owner], on_roll),
        score=_read_score(_number(_MATCH_LENGTH, length), points, rules, limit),
        doubled=dice.upper() == "D",
        points=points,
        bottom_on_roll=on_roll,
        cubeless=limit == _NO_CUBE,
    )


def write_board(from_bottom: Position) -> str:
    bottom, top = (0, *from_bottom.mover[1:]), (0, *from_bottom.opponent[1:])
    return "".join(
        _LETTERS[bottom[index]] if bottom[index] else _LETTERS[top[facing(index)]].lower()
        for index in range(BAR + 1)
    )


def read_board(text: str, bottom_on_roll: bool) -> Position:
    if stray := re.search(r"[^-A-Za-z]", text):
        raise MalformedIdError(
            Message(
                "an XGID's board is letters and hyphens, not %(character)s",
                character=quoted(stray[0]),
            )
        )
    if len(text) != BAR + 1:
        raise MalformedIdError(
            Message(
                "an XGID's board has 26 characters, and this one has %(count)s", count=len(text)
            )
        )
    if text[0].isupper() or text[BAR].islower():
        raise MalformedIdError(Message("the XGID has checkers on the other side's bar"))
    bottom = side_with(max(_LETTERS.find(letter), 0) for letter in text[1:])
    top = side_with(max(_LETTERS.find(letter), 0) for letter in text.swapcase()[-2::-1])
    return Position(bottom, top) if bottom_on_roll else Position(top, bottom)


def _read_dice(text: str) -> Roll | None:
    if text.upper() in ("00", "D"):
        return None
    if text.upper() in ("B", "R"):
        raise MalformedIdError(
            Message(
                "an XGID in the middle of a beaver or raccoon cannot be read: write D for the "
                "double"
            )
        )
    if not re.fullmatch("[1-6]{2}", text):
        raise wrong_field(Message("an XGID's dice field is two numbers from 1 to 6, 00 or D"), text)
    return Roll.of(text)


def _read_score(length: int, points: tuple[int, int], rules: str, limit: str) -> Score | Money:
    flags, limit_log = _number(_RULES_FIELD, rules), _number(_CUBE_LIMIT, limit)
    if length:
        if flags > 1:
            raise wrong_field(Message("an XGID's Crawford field is 0 or 1"), rules)
        return score_from(length, points, crawford=bool(flags))
    if flags > _JACOBY + _BEAVERS:
        raise wrong_field(Message("an XGID's Jacoby and beaver field is 0 to 3"), rules)
    jacoby, beavers = bool(flags & _JACOBY), bool(flags & _BEAVERS)
    capped = limit.startswith(_CAPPED) and not beavers
    if 0 < limit_log <= MAX_CUBE_LOG and (capped or limit_log != _NO_LIMIT):
        return Money(jacoby, beavers, 2**limit_log, capped)
    return Money(jacoby, beavers)


def _number(rule: Message, text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise wrong_field(rule, text)
    return int(text)
