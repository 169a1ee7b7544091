"""What each habit costs beyond the usual, and whether that can be chance.

A sum of losses is mostly its few largest, and so says little. The evidence for a habit is how often
the player erred that way, out of the chances to do so.
"""

from dataclasses import dataclass, replace
from math import copysign, sqrt

import numpy as np
from numpy.typing import NDArray

from gammonry.analysis.diagnosis.peers import usual_loss, usual_rate
from gammonry.analysis.diagnosis.sample import Mask, Sample
from gammonry.analysis.habits import Habit
from gammonry.analysis.phases import GamePhase

MOST_NAMED = 3

# In standard deviations. With so many habits, it takes this much to name one in under 5% of the
# players who have none, as `python -m benchmarks diagnosis` checks.
_CONFIRMING = 2.8
_SUSPECTING = 2.15
_PEERS_ERROR = 1.1  # The usual rate is itself an estimate, and is given this much room.
_STRETCH = 50  # Errors come in runs, so the unit of the variance is about two games' decisions.
_FEWEST_ERRORS = 3
_ITS_OWN = 0.85  # With this share of its errors unexplained, a habit is no echo of another.
_TREND_PARTS, _SMALLEST_PART = 8, 250
_RATES = np.geomspace(1e-6, 1 - 1e-6, 4000)


@dataclass(frozen=True, slots=True)
class HabitCost:
    habit: Habit
    errors: int
    chances: int
    bunching: float
    """How many times as much the errors vary as independent ones would. It is 1 at least."""
    usual_rate: float
    """The share of its chances in which a player of the same level errs."""
    cost: float
    """The habit's part of the player's whole PR."""
    usual: float
    """What it would have cost a player of the same level, with the same chances."""

    @property
    def excess(self) -> float:
        return self.cost - self.usual

    @property
    def usual_errors(self) -> float:
        return self.usual_rate * self.chances

    @property
    def times_as_often(self) -> float:
        return self.errors / self.usual_errors if self.errors else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The range of `times_as_often`. It is wide enough to hold for all the habits at once."""
        low, high = self.rate_bounds(_CONFIRMING)
        return low / self.usual_rate / _PEERS_ERROR, high / self.usual_rate * _PEERS_ERROR

    @property
    def is_confirmed(self) -> bool:
        return self._stands_out(_CONFIRMING)

    @property
    def is_suspected(self) -> bool:
        """It stands out, but among so many habits one may do so by chance."""
        return self._stands_out(_SUSPECTING)

    @property
    def evidence(self) -> float:
        """By how many standard deviations there are more errors than is usual."""
        rate = min(self.usual_rate * _PEERS_ERROR, _RATES[-1])
        distance = sqrt(self._deviances(np.array([rate])).item())
        return copysign(distance, self.errors - rate * self.chances)

    @property
    def growth_to_confirm(self) -> float:
        """How much more play of the same sort would confirm a suspect, as a share of its play."""
        return (_CONFIRMING / self.evidence) ** 2 - 1

    def rate_bounds(self, deviations: float) -> tuple[float, float]:
        """Return the likelihood-ratio interval of the share of chances in which the player errs."""
        deviances = self._deviances(_RATES)
        likely = _RATES[deviances <= max(deviations**2, deviances.min())]
        return float(likely[0]), float(likely[-1])

    def _stands_out(self, deviations: float) -> bool:
        return self.errors >= _FEWEST_ERRORS and self.excess > 0 and self.evidence > deviations

    def _deviances(self, rates: NDArray[np.float64]) -> NDArray[np.float64]:
        outcomes = (self.errors, rates), (self.chances - self.errors, 1 - rates)
        terms = (n * np.log(n / (self.chances * share)) for n, share in outcomes if n)
        return np.maximum(2 * sum(terms, np.zeros_like(rates)) / self.bunching, 0)


def habit_costs(sample: Sample, others: Sample | None = None) -> list[HabitCost]:
    """Return every habit, the greatest excess first. `others` is the play of other people."""
    costs = [_cost(sample, habit, sample.showing(habit)) for habit in Habit]
    if others:
        costs = [_among(others, each) for each in costs]
    return sorted(costs, key=lambda each: -each.excess)


def named_habits(sample: Sample, costs: list[HabitCost]) -> list[HabitCost]:
    """Return the costliest confirmed habits and then, if there is room, the suspected ones.

    One error can show several habits. So the costliest is taken first, a habit with a direction
    before a broad one, and each later one must stand out by the errors that are still unexplained.
    """
    suspected = sorted(
        (each for each in costs if each.is_suspected),
        key=lambda each: (not each.is_confirmed, each.habit.scope.is_broad, -each.excess),
    )
    named, unexplained = [], np.ones(len(sample), np.bool_)
    for each in suspected:
        showing = sample.showing(each.habit)
        rest = _cost(sample, each.habit, showing & unexplained)
        rest = replace(rest, usual=each.usual, usual_rate=each.usual_rate)
        if rest.is_suspected or rest.errors >= _ITS_OWN * each.errors:
            named.append(each)
            unexplained &= ~showing
    return sorted(named, key=lambda each: (not each.is_confirmed, -each.excess))[:MOST_NAMED]


def trend(sample: Sample, *habits: Habit) -> list[float]:
    """Return the habits' cost in each of some equal parts of the sample, the oldest first."""
    count = min(max(len(sample) // _SMALLEST_PART, 1), _TREND_PARTS)
    parts = np.array_split(sample.losses * sample.showing(*habits), count)
    return [500 * float(part.mean()) for part in parts]


def costliest_phase(sample: Sample) -> GamePhase:
    """Return the phase in which the player has lost most beyond what is usual at their level."""

    def excess(phase: GamePhase) -> float:
        losses = sample.losses[sample.in_phase(phase)]
        return float(losses.sum()) - len(losses) * usual_loss(phase, sample.pr)

    return max((each for each in GamePhase if sample.in_phase(each).any()), key=excess)


def _among(others: Sample, cost: HabitCost) -> HabitCost:
    """What other people clearly do more often than the computer is not one player's own habit."""
    theirs = _cost(others, cost.habit, others.showing(cost.habit))
    times = max(theirs.rate_bounds(1)[0] / theirs.usual_rate, 1)
    return replace(cost, usual=cost.usual * times, usual_rate=min(cost.usual_rate * times, 1))


def _cost(sample: Sample, habit: Habit, errors: Mask) -> HabitCost:
    chances = sample.chances_for(habit) | errors
    return HabitCost(
        habit,
        errors=int(errors.sum()),
        chances=int(chances.sum()),
        bunching=_bunching(errors, chances),
        usual_rate=usual_rate(habit, sample.pr),
        cost=500 * float((sample.losses * errors).mean()),
        usual=500 * usual_loss(habit, sample.pr) * float(chances.mean()),
    )


def _bunching(errors: Mask, chances: Mask) -> float:
    if not 0 < errors.sum() < chances.sum():
        return 1.0
    rate = errors.sum() / chances.sum()
    surplus = np.bincount(np.arange(len(errors)) // _STRETCH, errors - rate * chances)
    return max(float(surplus @ surplus / (errors.sum() * (1 - rate))), 1.0)
