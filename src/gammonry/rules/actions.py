"""What can happen in a match. A match is its terms and a list of these."""

from dataclasses import dataclass

from gammonry.rules.dice import Roll
from gammonry.rules.result import Result

Player = int
"""0 or 1."""


@dataclass(frozen=True, slots=True)
class OpeningThrow:
    """A game begins: `by` threw the higher die, and plays both."""

    by: Player
    roll: Roll


@dataclass(frozen=True, slots=True)
class Throw:
    by: Player
    roll: Roll


@dataclass(frozen=True, slots=True)
class Move:
    """A whole play as (start, end) for each die, in playing order; empty if nothing can move."""

    by: Player
    steps: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Double:
    by: Player


@dataclass(frozen=True, slots=True)
class Take:
    by: Player


@dataclass(frozen=True, slots=True)
class Drop:
    by: Player


@dataclass(frozen=True, slots=True)
class Beaver:
    by: Player


@dataclass(frozen=True, slots=True)
class Resign:
    """An offer, which the opponent accepts or declines."""

    by: Player
    result: Result


@dataclass(frozen=True, slots=True)
class Accept:
    by: Player


@dataclass(frozen=True, slots=True)
class Decline:
    by: Player


Action = OpeningThrow | Throw | Move | Double | Take | Drop | Beaver | Resign | Accept | Decline
