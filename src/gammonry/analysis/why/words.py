"""Figures and names as a player would say them, and the phrases that a summary is made of."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from gammonry.analysis.why.judge import millipoints
from gammonry.rules import Roll
from gammonry.rules.dice import FACES

Evidence = Literal["split", "rolls", "counts", "take", "market", "equities"]

TOSS_UP = 10
"""In millipoints: a gap below the engine's own error."""

_POINTS = {7: "your bar point", 13: "the midpoint", 18: "the opponent's bar point"}


class Phrase(NamedTuple):
    text: str
    opens: Evidence | None = None
    """Where the figure in it can be checked."""


Words = list[Phrase]


def say(*parts: str | Phrase | Words) -> Words:
    words: Words = []
    for part in parts:
        words += (
            part if isinstance(part, list) else [Phrase(part) if isinstance(part, str) else part]
        )
    return words


def joined(parts: Sequence[Phrase]) -> Words:
    words: Words = []
    for n, part in enumerate(parts):
        words += say(" and " if n == len(parts) - 1 else ", ", part) if n else [part]
    return words


def listed(names: Iterable[object]) -> str:
    return "".join(each.text for each in joined([Phrase(str(name)) for name in names]))


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def tenths(share: float) -> int:
    """Of a per cent, as shown. Differences are taken between these, so that they can be checked."""
    return round(1000 * share)


def percent(share: float) -> str:
    return f"{tenths(share) / 10:.1f}%"


def signed(equity: float) -> str:
    return f"{millipoints(equity) / 1000:+.3f}"


def roll_names(rolls: Iterable[Roll]) -> list[str]:
    """Highest first, with "any 6" for all eleven ways to throw one."""
    rolls = set(rolls)
    whole = [die for die in reversed(FACES) if all(Roll(die, other) in rolls for other in FACES)]
    rest = sorted((roll for roll in rolls if not set(roll.dice) & set(whole)), reverse=True)
    return (
        ["every roll"]
        if len(whole) == len(FACES)
        else [*(f"any {die}" for die in whole), *map(str, rest)]
    )


def point_names(points: Sequence[int]) -> str:
    """Points in the player's own numbering, by the names that players give them."""
    if len(points) > 1 and all(point < 13 for point in points):
        return f"your {listed(f'{point}-' for point in points)}points"
    return listed(
        _POINTS.get(point)
        or (f"your {point}-point" if point < 13 else f"the {point}-point{' anchor' * (point > 18)}")
        for point in points
    )
