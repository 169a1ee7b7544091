"""A person's costliest habits, and how each is going in drills and in real play."""

from dataclasses import dataclass, field
from datetime import date
from math import ceil

from gammonry.analysis.diagnosis import costs
from gammonry.analysis.diagnosis.costs import HabitCost
from gammonry.analysis.diagnosis.opposites import ShownHabit, shown_habits
from gammonry.analysis.habits import Habit
from gammonry.analysis.phases import GamePhase
from gammonry.analysis.sample_size import matches_needed
from gammonry.store import Store
from gammonry.store.drills import answers
from gammonry.store.search.filters import Filter
from gammonry.store.search.samples import LatestPlay, latest_play, others_play
from gammonry.study.quizzes import ROUND_SIZE

FEWEST_DECISIONS = 500

_ROUNDS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Diagnosis:
    play: LatestPlay
    every_habit: list[HabitCost] = field(default_factory=list)
    """The greatest excess first. Like the fields below, it is empty with too few matches."""
    named: list[HabitCost] = field(default_factory=list)
    """At most three: the confirmed habits, the costliest first, and then the suspected ones."""
    costliest_phase: GamePhase | None = None

    @property
    def costliest(self) -> HabitCost | None:
        """The habit to work on, which may be no more than chance."""
        return next(iter(self.named or self.every_habit), None)

    @property
    def shown(self) -> list[ShownHabit]:
        """The named habits as a page puts them, with no two that are opposites."""
        return shown_habits(self.named)

    @property
    def matches_needed(self) -> int:
        return matches_needed(FEWEST_DECISIONS, len(self.play.sample), self.play.matches)

    def matches_to_confirm(self, suspect: HabitCost) -> int:
        return ceil(suspect.growth_to_confirm * self.play.matches)

    def trend(self, *habits: Habit) -> list[float]:
        return costs.trend(self.play.sample, *habits)

    def errors(self, *habits: Habit) -> int:
        return int(self.play.sample.showing(*habits).sum())

    def search(self, *habits: Habit) -> Filter:
        """Return the search for the errors that were counted."""
        since, listed = str(self.play.since or ""), ",".join(each.value for each in habits)
        words = {"who": "me", "practice": "no", "since": since, "habit": listed}
        return Filter.parse(words.items())


def diagnose(store: Store, owner: int, since: date | None = None) -> Diagnosis:
    play = store.run(latest_play, owner, since)
    if len(sample := play.sample) < FEWEST_DECISIONS:
        return Diagnosis(play)
    every = costs.habit_costs(sample, store.run(others_play, owner))
    return Diagnosis(play, every, costs.named_habits(sample, every), costs.costliest_phase(sample))


def drill_rounds(store: Store, owner: int, *habits: Habit) -> list[list[bool]]:
    """Return whether the latest answers that train the habits were right, the oldest round first.

    The rounds are counted back from the newest answer, so only the first can be short.
    """
    found = store.run(answers.latest, owner, habits=habits, limit=_ROUNDS_SHOWN * ROUND_SIZE)
    right = [each.is_right for each in found]
    return [right[start : start + ROUND_SIZE] for start in range(0, len(right), ROUND_SIZE)][::-1]
