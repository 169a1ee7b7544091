"""Two choices set against each other, in a form that can be asked again in a nearby position."""

import operator
from dataclasses import dataclass, replace
from typing import NamedTuple

from gammonry.analysis.why.judge import PLY, Judge, turned
from gammonry.engine import CubeDecision
from gammonry.rules import GammonryError, Play, Position, Roll, Situation
from gammonry.rules.errors import ImpossiblePositionError, quoted

_OPPOSITES = {"no double": "double", "double": "no double", "take": "pass", "pass": "take"}
_NEAR = 0.015  # what the bare network may be wrong by, between two plays


class NoChoiceError(GammonryError):
    """The play is forced, or there are no dice and the cube cannot be turned."""


class Standing(NamedTuple):
    """How far the first choice leads, in equity to whoever chooses."""

    over_second: float
    over_all: float
    """Over the best of all the other choices."""


@dataclass(frozen=True, slots=True)
class Moved:
    """A play as what it does to the checkers, so that another position can be asked for it."""

    play: Play
    mover: tuple[int, ...]
    opponent: tuple[int, ...]

    @classmethod
    def between(cls, before: Position, play: Play, after: Position) -> "Moved":
        return cls(
            play,
            tuple(map(operator.sub, after.opponent, before.mover)),
            tuple(map(operator.sub, after.mover, before.opponent)),
        )

    def __str__(self) -> str:
        return str(self.play)

    def after(self, position: Position) -> Position | None:
        """None where the checkers are not there for it. It may still be illegal."""
        try:
            return Position(
                tuple(map(operator.add, position.opponent, self.opponent)),
                tuple(map(operator.add, position.mover, self.mover)),
            )
        except ImpossiblePositionError:
            return None


@dataclass(frozen=True, slots=True)
class PlayContest:
    judge: Judge
    roll: Roll
    first: Moved
    second: Moved

    def reversed(self) -> "PlayContest":
        return replace(self, first=self.second, second=self.first)

    def glance(self, situation: Situation) -> float | None:
        """The first choice's lead over the second, by the bare network."""
        first, second = (each.after(situation.position) for each in (self.first, self.second))
        if first is None or second is None:
            return None
        ahead, behind = (self.judge.outcome(turned(situation, at), 0) for at in (first, second))
        return ahead.equity - behind.equity

    def standing(self, situation: Situation, ply: int) -> Standing | None:
        """None unless both choices are legal there."""
        first, second = (each.after(situation.position) for each in (self.first, self.second))
        found = {each.position: each for each in self.judge.plays(situation, self.roll, ply, 2)}
        if first not in found or second not in found:
            return None
        ahead, behind = (
            found[at].equity
            if found[at].ply == ply
            else self.judge.outcome(turned(situation, at), ply).equity
            for at in (first, second)
        )
        field = max(behind, *(each.equity for at, each in found.items() if at != first))
        return Standing(ahead - behind, ahead - field)

    def has_no_third(self, situation: Situation) -> bool:
        """Whether both plays are legal, and at a glance no third is better than either."""
        standing = self.standing(situation, 0)
        return standing is not None and standing.over_all > min(standing.over_second, 0) - _NEAR

    def is_same_idea(self, here: Situation, there: Situation) -> bool:
        """Whether each play leaves the same points, blots and gaps where it moves checkers."""

        def shape(moved: Moved, situation: Situation) -> list[int]:
            changes = zip(situation.position.mover[1:], moved.mover[1:], strict=True)
            return [min(count + change, 2) for count, change in changes if change]

        plays = self.first, self.second
        return here.position.is_race or all(shape(p, here) == shape(p, there) for p in plays)


@dataclass(frozen=True, slots=True)
class CubeContest:
    judge: Judge
    first: str

    @property
    def second(self) -> str:
        return _OPPOSITES[self.first]

    @property
    def is_answer(self) -> bool:
        return self.first in ("take", "pass")

    def reversed(self) -> "CubeContest":
        return replace(self, first=self.second)

    def equities(self, decision: CubeDecision) -> tuple[float, float]:
        """Of the two choices, to whoever chooses."""
        worths = {
            "no double": decision.no_double,
            "double": decision.doubled,
            "take": -(decision.doubled if decision.should_beaver else decision.double_take),
            "pass": -decision.double_pass,
        }
        return worths[self.first], worths[self.second]

    def glance(self, situation: Situation) -> float | None:
        # One ply, as the bare network knows nothing of how much can change in a roll.
        standing = self.standing(situation, 1)
        return standing and standing.over_second

    def standing(self, situation: Situation, ply: int) -> Standing | None:
        decision = self.judge.cube(situation, ply)
        lead = operator.sub(*self.equities(decision))
        return Standing(lead, lead) if decision.available else None

    def has_no_third(self, situation: Situation) -> bool:
        return True

    def is_same_idea(self, here: Situation, there: Situation) -> bool:
        """Too good and not good enough are both no double, and are opposite lessons."""
        before, after = (self.judge.cube(each, PLY).action for each in (here, there))
        return self.is_answer or before is after


Contest = PlayContest | CubeContest


def contest_of(
    judge: Judge,
    situation: Situation,
    choice: str | None,
    against: str | None = None,
    ply: int = PLY,
) -> Contest:
    """The choice, or else the best one, against the best of the others or the play named."""
    if situation.roll:
        return _of_plays(judge, situation, situation.roll, choice, against, ply)
    decision = judge.cube(situation, PLY)
    if not decision.available:
        raise NoChoiceError("there is nothing to explain: no dice to play, and no cube to turn")
    if choice is None and situation.doubled:
        return CubeContest(judge, "take" if decision.should_take else "pass")
    if choice is None:
        return CubeContest(judge, "double" if decision.should_double else "no double")
    if choice not in (*_OPPOSITES, "beaver"):
        raise GammonryError(
            f"without dice the choice is no double, double, take or pass, not {quoted(choice)}"
        )
    if choice == "beaver" and not decision.beavers:
        raise GammonryError("a beaver is not allowed here")
    return CubeContest(judge, "take" if choice == "beaver" else choice)


def _of_plays(
    judge: Judge,
    situation: Situation,
    roll: Roll,
    choice: str | None,
    against: str | None,
    ply: int,
) -> PlayContest:
    position = situation.position
    named = [position.after(text, roll) for text in (choice, against) if text is not None]
    # The deep search is needed only to find a play that is not named.
    choices = judge.plays(situation, roll, ply if len(set(named)) < 2 else PLY, 2)
    if len(choices) < 2:
        cause = "the play is forced" if choices else "no checker can move"
        raise NoChoiceError(f"there is nothing to explain: {cause}")
    plays = {each.position: each.play for each in choices}
    first, second, *_ = dict.fromkeys([*named, *plays])
    return PlayContest(
        judge, roll, *(Moved.between(position, plays[at], at) for at in (first, second))
    )
