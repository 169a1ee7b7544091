"""What a game is played for: the doubling cube, and a match score or the rules of money play."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import Enum
from functools import cache

from gammonry.rules.errors import ImpossiblePositionError
from gammonry.text import Message

MAX_CUBE = 2**15
MAX_MATCH_LENGTH = 64


class CubeOwner(Enum):
    CENTRED = "centred"
    MOVER = "mover"
    OPPONENT = "opponent"

    def __repr__(self) -> str:
        return f"CubeOwner.{self.name}"


@dataclass(frozen=True, slots=True)
class Cube:
    """The doubling cube, seen from the side on roll."""

    value: int = 1
    owner: CubeOwner = CubeOwner.CENTRED

    def __post_init__(self) -> None:
        if not _is_cube_value(self.value):
            raise ImpossiblePositionError(
                Message(
                    "the cube shows a power of two up to %(limit)s, not %(value)s",
                    limit=MAX_CUBE,
                    value=repr(self.value),
                )
            )
        if not isinstance(self.owner, CubeOwner):
            raise ImpossiblePositionError(f"the cube's owner is a CubeOwner, not {self.owner!r}")

    def swapped(self) -> Cube:
        """The same cube seen from the other side."""
        if self.owner is CubeOwner.CENTRED:
            return self
        return _owned(self.value, self.owner is CubeOwner.OPPONENT)


@cache
def _owned(value: int, by_mover: bool) -> Cube:
    return Cube(value, CubeOwner.MOVER if by_mover else CubeOwner.OPPONENT)


@dataclass(frozen=True, slots=True)
class Score:
    """A match score as the points that each side still needs, the side on roll first.

    With a side 1-away, `crawford` tells the Crawford game from the games after it.
    """

    away: tuple[int, int]
    crawford: bool = False

    def __post_init__(self) -> None:
        away = tuple(self.away) if isinstance(self.away, Iterable) else ()
        if len(away) != 2 or any(type(n) is not int or not 0 < n <= MAX_MATCH_LENGTH for n in away):
            raise ImpossiblePositionError(
                Message(
                    "each side is 1 to %(limit)s points away, not %(away)s",
                    limit=MAX_MATCH_LENGTH,
                    away=repr(self.away),
                )
            )
        if self.crawford and 1 not in away:
            raise ImpossiblePositionError(Message("in the Crawford game one side is 1-away"))
        object.__setattr__(self, "away", away)

    @property
    def post_crawford(self) -> bool:
        return 1 in self.away and not self.crawford

    def swapped(self) -> Score:
        """The same score seen from the other side."""
        return Score((self.away[1], self.away[0]), self.crawford)


@dataclass(frozen=True, slots=True)
class Money:
    """Play outside a match, where every point is worth the same."""

    jacoby: bool = False
    """Gammons and backgammons count only once the cube has been turned."""
    beavers: bool = False
    """A doubled player may redouble at once and keep the cube."""
    cube_limit: int | None = None
    capped: bool = False
    """No game is worth more than the cube limit, not even a gammon."""

    def __post_init__(self) -> None:
        limit = self.cube_limit
        if limit is not None and not (_is_cube_value(limit) and limit > 1):
            raise ImpossiblePositionError(
                Message(
                    "a cube limit is a power of two from 2 to %(limit)s, not %(value)s",
                    limit=MAX_CUBE,
                    value=repr(limit),
                )
            )
        if self.capped and limit is None:
            raise ImpossiblePositionError(
                Message("a capped game needs a cube limit, which is its cap")
            )
        if self.capped and self.beavers:
            raise ImpossiblePositionError(Message("a capped game has no beavers"))

    def __repr__(self) -> str:
        # A saved position's stored fingerprint is made from this text, so the default stays out.
        names = (each.name for each in fields(self) if each.name != "capped" or self.capped)
        return f"Money({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    @property
    def cap(self) -> int | None:
        """The most that one game is worth."""
        return self.cube_limit if self.capped else None

    def paid(self, points: int) -> int:
        """What a game of so many points pays. They are negative for a loss."""
        return max(-self.cap, min(points, self.cap)) if self.cap else points

    def swapped(self) -> Money:
        """Money play is the same from both sides."""
        return self


def may_double(cube: Cube, score: Score | Money) -> bool:
    """Whether the side on roll may double, and has something to gain by it."""
    if cube.owner is CubeOwner.OPPONENT:
        return False
    if isinstance(score, Money):
        return 2 * cube.value <= (score.cube_limit or MAX_CUBE)
    return not score.crawford and cube.value < score.away[0]


def may_beaver(cube: Cube, score: Score | Money) -> bool:
    """Whether a double from this cube may be beavered."""
    return (
        isinstance(score, Money)
        and score.beavers
        and 4 * cube.value <= (score.cube_limit or MAX_CUBE)
    )


def _is_cube_value(value: int) -> bool:
    return type(value) is int and 0 < value <= MAX_CUBE and value.bit_count() == 1
