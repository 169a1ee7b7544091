"""What a board must have on it, written like `my6>=2,their5=0,theirbar>=1`."""

from __future__ import annotations

import re
from typing import NamedTuple

from gammonry.rules import BAR, OFF, GammonryError
from gammonry.rules.errors import quoted
from gammonry.rules.steps import facing

CHECKERS = 15

_PLACES = {"bar": BAR, "off": OFF}
_DEMAND = re.compile(r"(my|their)(bar|off|[0-9]{1,2})(>=|<=|=)([0-9]{1,2})")


class PointCondition(NamedTuple):
    """Between so many checkers of one side, on a point by that side's own numbers."""

    mine: bool
    """The side is the one that decides."""
    point: int
    least: int
    most: int


def read_pattern(text: str) -> tuple[PointCondition, ...]:
    """One demand for each place. Raises `GammonryError` unless some board could meet them all."""
    merged: dict[tuple[bool, int], PointCondition] = {}
    for word in re.sub(r"\s", "", text.lower()).split(","):
        new = _read_condition(word)
        old = merged.get(new[:2], new)
        both = merged[new[:2]] = new._replace(
            least=max(old.least, new.least), most=min(old.most, new.most)
        )
        if both.least > both.most:
            raise GammonryError(f"{quoted(word)} contradicts what comes before it")
    for mine in True, False:
        if sum(each.least for each in merged.values() if each.mine is mine) > CHECKERS:
            raise GammonryError(f"it needs more than {CHECKERS} checkers of one side")
    for (mine, point), demand in merged.items():
        rival = merged.get((False, facing(point))) if mine and OFF < point < BAR else None
        if rival and rival.least and demand.least:
            raise GammonryError(f"my{point} and their{rival.point} are one point, held by both")
    return tuple(merged.values())


def _read_condition(word: str) -> PointCondition:
    found = _DEMAND.fullmatch(word)
    if not found:
        raise GammonryError(f"{quoted(word)} is not written like my6>=2, their5=0 or mybar<=1")
    side, place, sign, count = found[1], found[2], found[3], int(found[4])
    if place not in _PLACES and not OFF < int(place) < BAR:
        raise GammonryError(f"the points are 1 to 24, not {place}")
    if count > CHECKERS:
        raise GammonryError(f"a side has {CHECKERS} checkers, not {count}")
    point = _PLACES[place] if place in _PLACES else int(place)
    least, most = 0 if sign == "<=" else count, CHECKERS if sign == ">=" else count
    return PointCondition(side == "my", point, least, most)
