"""What can happen in a match. A match is its terms and a list of these."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from gammonry.rules.dice import Roll
from gammonry.rules.play import Play
from gammonry.rules.result import Result

Player = int
WHITE, BLACK = 0, 1
COLOURS = "White", "Black"


class Origin(Enum):
    """Where a throw came from."""

    RANDOM = "random"
    BY_HAND = "by hand"
    REPLAYED = "replayed"
    """It was first thrown after a play that has since been undone."""


@dataclass(frozen=True, slots=True)
class OpeningThrow:
    """A game begins: `by` threw the higher die, and plays both."""

    by: Player
    roll: Roll
    origin: Origin = Origin.RANDOM


@dataclass(frozen=True, slots=True)
class Throw:
    by: Player
    roll: Roll
    origin: Origin = Origin.RANDOM


@dataclass(frozen=True, slots=True)
class Move:
    """A whole play as (start, end) for each die, in playing order; empty if nothing can move."""

    by: Player
    steps: tuple[tuple[int, int], ...]
    automatic: bool = False
    """It was made for the player, who did not choose it."""

    @classmethod
    def of(cls, by: Player, play: Play) -> Move:
        """From a play that a position gave, and which so has a step for each die."""
        return cls(by, tuple((step.start, step.end) for step in play.steps))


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


@dataclass(frozen=True, slots=True)
class Undo:
    """Back to the last play that `by` chose in this game, with its roll showing."""

    by: Player


Action = (
    OpeningThrow | Throw | Move | Double | Take | Drop | Beaver | Resign | Accept | Decline | Undo
)
