"""Whether thrown dice look fair, by Pearson's chi-squared test on the 21 rolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, factorial

from gammonry.rules.dice import ROLLS, Roll

FEWEST_THROWS = 180  # the test wants five of each double to be expected
SUSPICIOUS = 0.01


@dataclass(frozen=True, slots=True)
class Fairness:
    throws: int
    chance: float | None
    """The chance that fair dice would be at least this uneven, or None after too few throws."""

    @property
    def is_suspicious(self) -> bool:
        return self.chance is not None and self.chance < SUSPICIOUS


def expected_share(roll: Roll) -> float:
    return roll.ways / 36


def fairness(hands: Sequence[Counter[Roll]]) -> Fairness:
    """One verdict on several throwers' rolls.

    Once each has thrown enough they are tested apart, so that one's good luck cannot be hidden
    by another's bad luck.
    """
    together = sum(hands, Counter[Roll]())
    if together.total() < FEWEST_THROWS:
        return Fairness(together.total(), None)
    tested = [hand for hand in hands if hand.total()]
    if any(hand.total() < FEWEST_THROWS for hand in tested):
        tested = [together]
    degrees = (len(ROLLS) - 1) * len(tested)
    return Fairness(together.total(), chi_squared_tail(sum(map(_chi_squared, tested)), degrees))


def chi_squared_tail(value: float, degrees: int) -> float:
    """The chance of this value or more. The series is exact for even degrees of freedom."""
    half = value / 2
    return min(exp(-half) * sum(half**k / factorial(k) for k in range(degrees // 2)), 1.0)


def _chi_squared(hand: Counter[Roll]) -> float:
    expected = {roll: hand.total() * expected_share(roll) for roll in ROLLS}
    return sum((hand[roll] - count) ** 2 / count for roll, count in expected.items())
