"""How far the engine looks: some plies of search or, beyond them all, the deep level."""

from enum import IntEnum
from typing import Final

from gammonry.engine.layout import MAX_PLY
from gammonry.rules import GammonryError
from gammonry.text import Message, gettext, pgettext


class _Beyond(IntEnum):
    DEEP = MAX_PLY + 1

    def __repr__(self) -> str:
        return self.name


DEEP: Final = _Beyond.DEEP
"""In place of a number of plies, the deep level. It compares as deeper than any search."""


def checked_depth(ply: int) -> int:
    if ply is not DEEP and not (isinstance(ply, int) and 0 <= ply <= MAX_PLY):
        raise GammonryError(
            Message(
                "the engine searches from 0 to %(limit)s plies deep, not %(ply)s",
                limit=MAX_PLY,
                ply=repr(ply),
            )
        )
    return ply


def stored_depth(number: int) -> int:
    """The depth that was written as this number, as a query takes it."""
    return DEEP if number == DEEP else number


def depth_label(ply: int) -> str:
    return pgettext("depth", "deep") if ply == DEEP else gettext("%(ply)s-ply", ply=ply)
