"""One player's counted decisions, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gammonry.analysis.habits import Habit, habits_of
from gammonry.analysis.judge import Judgement, Kind, judge
from gammonry.analysis.phases import GamePhase, phase_of
from gammonry.engine import Engine
from gammonry.rules import Event
from gammonry.rules.choices import choice_in

LARGEST_LOSS = 0.4
"""A greater loss counts as this much, so that a few disasters neither make nor hide a habit."""

Mask = NDArray[np.bool_]

_KINDS, _PHASES = tuple(Kind), tuple(GamePhase)
_ABOVE_A_PASS = -0.9995
_NEEDS_A_PASS = {
    Habit.TAKES_TOO_MUCH: True,
    Habit.TAKES_RACES: True,
    Habit.PASSES_TOO_MUCH: False,
    Habit.PASSES_RACES: False,
}


@dataclass(frozen=True)
class Sample:
    """The oldest decision is first. Kinds and phases are places in their enumerations."""

    kinds: NDArray[np.uint8]
    phases: NDArray[np.uint8]
    habits: NDArray[np.uint32]
    """The sum of `Habit.bit` over the habits that each shows."""
    full_losses: NDArray[np.float64]
    """In points, with one-point matches weighted as in a PR."""
    equities: NDArray[np.float64]
    """Those of the best choices, in points."""

    @classmethod
    def of(cls, judgements: Iterable[Judgement]) -> Self:
        counted = [each for each in judgements if each.counted]
        phases = (phase_of(each.situation.position) for each in counted)
        return cls(
            np.array([_KINDS.index(each.kind) for each in counted], np.uint8),
            np.array([_PHASES.index(each) for each in phases], np.uint8),
            np.array([sum(habit.bit for habit in habits_of(each)) for each in counted], np.uint32),
            np.array([each.loss for each in counted], float),
            np.array([each.equity for each in counted], float),
        )

    @classmethod
    def joined(cls, samples: Iterable[Self]) -> Self:
        parts = ([getattr(each, field.name) for field in fields(cls)] for each in samples)
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def __len__(self) -> int:
        return len(self.kinds)

    @cached_property
    def losses(self) -> NDArray[np.float64]:
        return np.minimum(self.full_losses, LARGEST_LOSS)

    @cached_property
    def pr(self) -> float:
        return 500 * float(self.losses.mean())

    def chances_for(self, habit: Habit) -> Mask:
        """Return the decisions in which it could show. Only a take can be wrongly passed."""
        kinds = np.array([each in habit.scope.kinds for each in _KINDS])
        phases = np.array([each in habit.scope.phases for each in _PHASES])
        chances = kinds[self.kinds] & phases[self.phases]
        if habit in _NEEDS_A_PASS:
            chances &= (self.equities < _ABOVE_A_PASS) == _NEEDS_A_PASS[habit]
        return np.asarray(chances)

    def in_phase(self, phase: GamePhase) -> Mask:
        return np.asarray(self.phases == _PHASES.index(phase))

    def showing(self, *habits: Habit) -> Mask:
        """Return the decisions that show any of them."""
        return (self.habits & sum(each.bit for each in habits)) > 0


def samples_of(engine: Engine, story: Iterable[Event]) -> list[Sample]:
    """Return each player's decisions in a match, as the bare network judges them."""
    judged: tuple[list[Judgement], list[Judgement]] = [], []
    for event in story:
        state, player = event.before, event.action.by
        if (choice := choice_in(state, event.action)) is not None:
            situation = state.situation(player)
            assert situation
            judged[player].append(judge(engine, situation, choice, ply=0))
    return [Sample.of(each) for each in judged]
