"""Keeps two opposite habits from being shown side by side, where they read as a contradiction."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from gammonry.analysis.diagnosis.costs import HabitCost
from gammonry.analysis.habits import Habit
from gammonry.text import gettext


class _Scale(Enum):
    """Something that can be misjudged either way, with the habits at each end."""

    DOUBLING = (Habit.DOUBLES_EARLY,), (Habit.DOUBLES_LATE,)
    TAKING = (Habit.TAKES_TOO_MUCH, Habit.TAKES_RACES), (Habit.PASSES_TOO_MUCH, Habit.PASSES_RACES)
    LEAVING = (Habit.BREAKS_ANCHOR, Habit.RUNS_EARLY), (Habit.HOLDS_ANCHOR, Habit.RUNS_LATE)
    SPLITTING = (Habit.SPLITS_TOO_MUCH,), (Habit.SPLITS_TOO_LITTLE,)
    HITTING = (Habit.HITS_TOO_MUCH,), (Habit.MISSES_HITS,)
    RISK = (Habit.PLAYS_TOO_BOLD, Habit.BEARS_IN_LOOSELY), (Habit.PLAYS_TOO_SAFE,)

    @property
    def label(self) -> str:
        return {
            _Scale.DOUBLING: gettext("You misjudge when to double, both ways"),
            _Scale.TAKING: gettext("You misjudge when to take, both ways"),
            _Scale.LEAVING: gettext("You misjudge when to run, both ways"),
            _Scale.SPLITTING: gettext("You misjudge when to split, both ways"),
            _Scale.HITTING: gettext("You misjudge when to hit, both ways"),
            _Scale.RISK: gettext("You misjudge when to play safe, both ways"),
        }[self]


_PLACES = {
    habit: (scale, end)
    for scale in _Scale
    for end, habits in enumerate(scale.value)
    for habit in habits
}


@dataclass(frozen=True, slots=True)
class ShownHabit:
    costs: tuple[HabitCost, ...]
    """One habit, or two confirmed opposites with the costlier first."""

    @property
    def habits(self) -> tuple[Habit, ...]:
        return tuple(each.habit for each in self.costs)

    @property
    def label(self) -> str:
        """Nobody is said to have a habit that could still be chance."""
        first, *opposite = self.costs
        if opposite:
            return _PLACES[first.habit][0].label
        return first.habit.label if first.is_confirmed else first.habit.topic


def shown_habits(named: Iterable[HabitCost]) -> list[ShownHabit]:
    """Join two confirmed opposites, and leave out any other opposite of an earlier habit.

    To name one direction alone would push a player who errs both ways further in the other.
    Nothing takes a place that is freed, so no habit is shown that was not named.
    """
    groups: list[list[HabitCost]] = []
    for cost in named:
        opposed = [each for each in groups if any(_are_opposite(cost, one) for one in each)]
        if not opposed:
            groups.append([cost])
        elif cost.is_confirmed and len(opposed[0]) == 1:
            opposed[0].append(cost)
            groups = [each for each in groups if each not in opposed[1:]]
    return [ShownHabit(tuple(each)) for each in groups]


def _are_opposite(one: HabitCost, other: HabitCost) -> bool:
    here, there = _PLACES.get(one.habit), _PLACES.get(other.habit)
    return bool(here and there and here[0] is there[0] and here[1] != there[1])
