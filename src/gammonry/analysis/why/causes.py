"""A theme that might carry the gap between two choices, with the engine's test of it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeVar

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.facts import Fact
from gammonry.rules import ROLLS, Roll, Situation

_LEAST = 0.008  # of equity; any less may be the network's own error
_LEAST_SHARE = 0.25  # of the gap
_AMPLE = 0.08  # of equity; a blunder in itself, however large the gap

_Case = TypeVar("_Case")


class Method(Enum):
    """How a theme is taken away."""

    BOARD = auto()
    """A few checkers are placed elsewhere."""
    ROLLS = auto()
    """The rolls on which the theme makes a difference are left out."""
    MONEY = auto()
    NO_GAMMONS = auto()
    NO_WINS = auto()
    """Only the gammons are counted, as the race is all that is left to decide the game."""
    DEAD_CUBE = auto()
    CENTRED_CUBE = auto()


@dataclass(frozen=True, slots=True)
class Trial:
    """The gap with the theme, and without it."""

    method: Method
    gap: float
    remaining: float
    changed: tuple[Situation | None, ...] = ()
    """What was judged instead: for plays, after the better one and after the worse."""

    @property
    def carried(self) -> float:
        return self.gap - self.remaining

    @property
    def confirms(self) -> bool:
        return self.carried >= max(_LEAST, min(_LEAST_SHARE * self.gap, _AMPLE))


@dataclass(frozen=True, slots=True)
class Cause:
    theme: Theme
    fact: Fact
    trial: Trial
    points: tuple[int, ...] = ()
    """Those that it speaks of, as the side that chooses counts them."""
    rolls: tuple[tuple[Roll, ...], ...] = ()
    """Those that it counts: for plays, after the better one and after the worse."""
    discount: float = 0.0
    """What the trial's change is worth for another reason, such as the pips that it moves."""
    overlaps: bool = False
    """Another theme may be a better reading of the same gain, so this one counts half."""
    is_minor: bool = False
    """It is too slight, or too much at odds with the results, to come before another reason."""
    joined: tuple["Cause", ...] = ()
    """The causes that its sentence sets against each other, the main one first."""

    @property
    def sides(self) -> tuple["Cause", ...]:
        return self.joined or (self,)

    @property
    def weight(self) -> float:
        return (self.trial.carried - self.discount) / (2 if self.overlaps else 1)

    @property
    def is_confirmed(self) -> bool:
        trial = self.trial
        return Trial(trial.method, trial.gap, trial.gap - self.weight).confirms

    def halved(self) -> "Cause":
        return replace(self, overlaps=True)


def without(
    gaps: Mapping[_Case, float], left_out: Collection[_Case], ways: Callable[[_Case], int]
) -> Trial:
    """Set the mean gap over some rolls, or sequences of them, against that over the rest."""

    def mean(cases: list[_Case]) -> float:
        total = sum(map(ways, cases))
        return sum(ways(case) * gaps[case] for case in cases) / total if total else 0.0

    rest = [case for case in gaps if case not in left_out]
    return Trial(Method.ROLLS, mean(list(gaps)), mean(rest))


def rolls_that(does: Callable[[Roll], object]) -> tuple[Roll, ...]:
    return tuple(roll for roll in ROLLS if does(roll))


def of_36(rolls: Iterable[Roll]) -> int:
    return sum(roll.ways for roll in rolls)


def shares(weights: Iterable[tuple[Theme, float]], gap: float) -> dict[Theme, float]:
    """Each theme's share of the gap, from its first and weightiest cause.

    Themes may carry more than the whole, since the worse choice has its merits too.
    """
    carried: dict[Theme, float] = {}
    for theme, weight in weights:
        carried.setdefault(theme, weight)
    whole = max(sum(carried.values()), gap)
    return {theme: weight / whole for theme, weight in carried.items()}
