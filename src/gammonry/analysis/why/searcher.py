"""Puts questions about a situation to the engine, with the cube in play or without it."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from gammonry.engine import Cancel, Chances, Choices, CubeDecision, Engine, SearchCancelled
from gammonry.engine.results import RollResult
from gammonry.engine.stakes import worth
from gammonry.rules import Cube, Money, Position, Roll, Situation, points_for, result_against
from gammonry.text import Message

PLY = 2
"""The depth of the analysis board's first answer, so that a figure can be checked there."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a play leads to, for the player who makes it."""

    equity: float
    chances: Chances
    answer: CubeDecision | None
    """The opponent's cube decision, or None once the game is over."""


@dataclass(frozen=True, slots=True)
class Searcher:
    """The engine, with the searches that one explanation has made so far."""

    engine: Engine
    cancel: Cancel = field(default_factory=Cancel)
    _searched: dict[Hashable, Choices] = field(default_factory=dict, init=False, compare=False)

    def plays(self, situation: Situation, roll: Roll, ply: int, breadth: int = 1) -> Choices:
        """A search is kept, as several steps of one explanation start from the same one."""
        position, cube, score = situation.position, self._cube(situation), situation.score
        question = position, roll, cube, score, ply, breadth
        if question in self._searched:
            return self._searched[question]
        choices = self.engine.plays(
            position, roll, cube=cube, score=score, ply=ply, breadth=breadth, cancel=self.cancel
        )
        if ply:
            self._searched[question] = choices
        return choices

    def cube(self, situation: Situation, ply: int) -> CubeDecision:
        return self.engine.cube(
            situation.position,
            cube=self._cube(situation),
            score=situation.score,
            ply=ply,
            cancel=self.cancel,
        )

    def played(self, situation: Situation, roll: Roll, ply: int = 0) -> Position:
        """Where the roll's best play leads, with every play judged."""
        choices = self.plays(situation, roll, ply)
        return choices.best.position if choices else situation.position.swapped()

    def best_plays(self, situation: Situation, ply: int) -> dict[Roll, RollResult]:
        """What each roll is worth inside the search.

        Its play comes from a shortlist that can miss the best, so a count must ask `played`.
        """
        return self.engine.best_plays(situation, ply=ply, cancel=self.cancel)

    def outcome(self, after: Situation, ply: int) -> Outcome:
        """The outcome for the side that has just played, as `plays` gives it at this depth."""
        if after.position.is_over:
            result = result_against(after.position.mover)
            equity = -worth(-points_for(result, after.cube, after.score), after.cube, after.score)
            return Outcome(equity, Chances(1, result > 1, result > 2, 0, 0), None)
        answer = self.cube(after, ply)
        # The search leaves beavers out, and a double that can be beavered is no threat anyway.
        equity = replace(answer, beavers=False).equity
        return Outcome(-equity, answer.chances.swapped(), answer)

    def _cube(self, situation: Situation) -> Cube | None:
        if self.cancel.is_set():  # the engine looks only while it searches, and 0-ply does not
            raise SearchCancelled(Message("the search was cancelled"))
        return situation.cube_in_play


def turned(situation: Situation, after: Position | None = None) -> Situation:
    """The opponent's turn, in the position after a play or, without one, on the same board."""
    return Situation(
        after or situation.position.swapped(),
        cube=situation.cube.swapped(),
        score=situation.score.swapped(),
        points=(situation.points[1], situation.points[0]),
        bottom_on_roll=not situation.bottom_on_roll,
        cubeless=situation.cubeless,
    )


def for_money(situation: Situation) -> Situation:
    return replace(situation, score=Money(), points=(0, 0))
