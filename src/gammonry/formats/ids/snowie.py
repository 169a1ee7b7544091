"""Snowie's position text: one line of 40 fields, all seen from the side on roll."""

import re

from gammonry.formats.fields import position_from, score_from
from gammonry.rules import Cube, CubeOwner, MalformedIdError, Money, Roll, Situation
from gammonry.rules.errors import quoted
from gammonry.text import Message

SNOWIE = re.compile(r"(?:[0-9]{1,9} ?; ?){5}(?:[^;]{0,200};){2} ?[01] ?;")
"""The beginning that tells a Snowie position from other text."""

_FIELDS = 40
_NAMES = 5, 6
_OWNERS = {1: CubeOwner.MOVER, 0: CubeOwner.CENTRED, -1: CubeOwner.OPPONENT}


def read_snowie(text: str) -> tuple[Situation, tuple[str, str]]:
    """The position, and the names of the side on roll and its opponent."""
    fields = [field.strip() for field in text.rstrip("; ").split(";")]
    if len(fields) != _FIELDS:
        raise MalformedIdError(
            Message(
                "a Snowie position has %(wanted)s fields between semicolons, and this one has "
                "%(count)s",
                wanted=_FIELDS,
                count=len(fields),
            )
        )
    numbers = [_number(field) for place, field in enumerate(fields) if place not in _NAMES]
    length, jacoby, _, _, seat, crawford, won, lost, cube, owner, *counts, first, second = numbers
    if owner not in _OWNERS:
        raise MalformedIdError(
            Message("a Snowie position's cube owner is 1, 0 or -1, not %(owner)s", owner=owner)
        )
    situation = Situation(
        position_from(counts),
        Roll(first, second) if first or second else None,
        cube=Cube(cube, _OWNERS[owner]),
        score=score_from(length, (won, lost), bool(crawford)) if length else Money(bool(jacoby)),
        points=(won, lost),
        bottom_on_roll=seat == 1,
    )
    return situation, (fields[_NAMES[0]], fields[_NAMES[1]])


def _number(field: str) -> int:
    if not re.fullmatch("-?[0-9]{1,9}", field):
        raise MalformedIdError(
            Message("a Snowie position has %(text)s where a number belongs", text=quoted(field))
        )
    return int(field)
