"""What a board must have on it, written like `my6>=2,their5=0,theirbar>=1`."""

from __future__ import annotations

import re
from typing import NamedTuple

from gammonry.rules import BAR, CHECKERS, OFF, GammonryError
from gammonry.rules.errors import quoted
from gammonry.rules.steps import facing
from gammonry.text import Message, PluralMessage

_PLACES = {"bar": BAR, "off": OFF}
_CONDITION = re.compile(r"(my|their)(bar|off|[0-9]{1,2})(>=|<=|=)([0-9]{1,2})")


class PointCondition(NamedTuple):
    """The least and the most checkers of one side on a point, by that side's own numbers."""

    mine: bool
    """The side is the one that decides."""
    point: int
    least: int
    most: int


def read_pattern(text: str) -> tuple[PointCondition, ...]:
    """Return one condition for each place. Raise `GammonryError` if no board could fit."""
    merged: dict[tuple[bool, int], PointCondition] = {}
    for word in re.sub(r"\s", "", text.lower()).split(","):
        new = _read_condition(word)
        old = merged.get(new[:2], new)
        both = merged[new[:2]] = new._replace(
            least=max(old.least, new.least), most=min(old.most, new.most)
        )
        if both.least > both.most:
            raise GammonryError(
                Message("%(word)s contradicts what comes before it", word=quoted(word))
            )
    for mine in True, False:
        if sum(each.least for each in merged.values() if each.mine is mine) > CHECKERS:
            raise GammonryError(
                PluralMessage(
                    "it needs more than %(num)s checker of one side",
                    "it needs more than %(num)s checkers of one side",
                    CHECKERS,
                )
            )
    for (mine, point), condition in merged.items():
        rival = merged.get((False, facing(point))) if mine and OFF < point < BAR else None
        if rival and rival.least and condition.least:
            raise GammonryError(
                Message(
                    "my%(point)s and their%(facing_point)s are one point, held by both",
                    point=point,
                    facing_point=rival.point,
                )
            )
    return tuple(merged.values())


def _read_condition(word: str) -> PointCondition:
    found = _CONDITION.fullmatch(word)
    if not found:
        raise GammonryError(
            Message("%(word)s is not written like my6>=2, their5=0 or mybar<=1", word=quoted(word))
        )
    side, place, sign, count = found[1], found[2], found[3], int(found[4])
    if place not in _PLACES and not OFF < int(place) < BAR:
        raise GammonryError(Message("the points are 1 to 24, not %(place)s", place=place))
    if count > CHECKERS:
        raise GammonryError(
            PluralMessage(
                "a side has %(num)s checker, not %(count)s",
                "a side has %(num)s checkers, not %(count)s",
                CHECKERS,
                count=count,
            )
        )
    point = _PLACES[place] if place in _PLACES else int(place)
    least, most = 0 if sign == "<=" else count, CHECKERS if sign == ">=" else count
    return PointCondition(side == "my", point, least, most)
