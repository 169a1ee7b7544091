"""A throw of two dice."""

from __future__ import annotations

import re
from dataclasses import dataclass

from gammonry.rules.errors import ImpossiblePositionError, quoted
from gammonry.text import Message

FACES = range(1, 7)


@dataclass(frozen=True, slots=True, order=True)
class Roll:
    """Two dice. Their order does not matter: `Roll(1, 3) == Roll(3, 1)`."""

    high: int
    low: int

    def __post_init__(self) -> None:
        high, low = self.high, self.low
        for die in (high, low):
            if type(die) is not int or die not in FACES:
                raise ImpossiblePositionError(
                    Message("a die shows 1 to 6, not %(die)s", die=repr(die))
                )
        if high < low:
            object.__setattr__(self, "high", low)
            object.__setattr__(self, "low", high)

    @classmethod
    def of(cls, roll: RollLike) -> Roll:
        """The roll written as `"31"`, `"3-1"` or `(3, 1)`."""
        if isinstance(roll, Roll):
            return roll
        if isinstance(roll, str):
            if found := re.fullmatch(r"\s*([0-9])[-, ]?([0-9])\s*", roll):
                return cls(int(found[1]), int(found[2]))
        elif isinstance(roll, tuple | list) and len(roll) == 2:
            return cls(*roll)
        raise ImpossiblePositionError(
            Message('a roll is two dice, such as "31", not %(text)s', text=quoted(roll))
        )

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def ways(self) -> int:
        """How many of the 36 ways that two dice can fall give this roll."""
        return 1 if self.is_double else 2

    @property
    def dice(self) -> tuple[int, ...]:
        """The numbers to play, higher first: four of them for doubles."""
        return (self.high,) * 4 if self.high == self.low else (self.high, self.low)

    def __str__(self) -> str:
        return f"{self.high}{self.low}"

    def __repr__(self) -> str:
        return f"Roll({self.high}, {self.low})"


RollLike = Roll | str | tuple[int, int]

ROLLS = tuple(Roll(high, low) for high in FACES for low in range(1, high + 1))
