"""Two choices set against each other, in a form that can be asked again in a nearby position."""

import operator
from dataclasses import dataclass, replace
from typing import NamedTuple

from gammonry.analysis.why.searcher import PLY, Searcher, turned
from gammonry.engine import CubeDecision
from gammonry.rules import GammonryError, Play, Position, Roll, Situation
from gammonry.rules.choices import CubeChoice
from gammonry.rules.errors import ImpossiblePositionError, quoted
from gammonry.text import Message

_OPPOSITES = {
    CubeChoice.NO_DOUBLE: CubeChoice.DOUBLE,
    CubeChoice.DOUBLE: CubeChoice.NO_DOUBLE,
    CubeChoice.TAKE: CubeChoice.PASS,
    CubeChoice.PASS: CubeChoice.TAKE,
}
_NEAR = 0.015  # what the bare network may be wrong by, between two plays


class NothingToExplainError(GammonryError):
    """The play is forced, or there are no dice and the cube cannot be turned."""


class Lead(NamedTuple):
    """How far the first choice leads, in equity to whoever chooses."""

    over_second: float
    over_all: float
    """Its lead over the best of all the other choices."""


@dataclass(frozen=True, slots=True)
class PlayEffect:
    """A play as what it does to the checkers, so that another position can be asked for it."""

    play: Play
    mover: tuple[int, ...]
    opponent: tuple[int, ...]

    @classmethod
    def between(cls, before: Position, play: Play, after: Position) -> "PlayEffect":
        return cls(
            play,
            tuple(map(operator.sub, after.opponent, before.mover)),
            tuple(map(operator.sub, after.mover, before.opponent)),
        )

    def __str__(self) -> str:
        return str(self.play)

    def after(self, position: Position) -> Position | None:
        """Make the play, legal or not. Return None if the checkers for it are not there."""
        try:
            return Position(
                tuple(map(operator.add, position.opponent, self.opponent)),
                tuple(map(operator.add, position.mover, self.mover)),
            )
        except ImpossiblePositionError:
            return None


@dataclass(frozen=True, slots=True)
class PlayComparison:
    searcher: Searcher
    roll: Roll
    first: PlayEffect
    second: PlayEffect

    def reversed(self) -> "PlayComparison":
        return replace(self, first=self.second, second=self.first)

    def quick_lead(self, situation: Situation) -> float | None:
        """The first choice's lead over the second, by the bare network."""
        first, second = (each.after(situation.position) for each in (self.first, self.second))
        if first is None or second is None:
            return None
        ahead, behind = (self.searcher.outcome(turned(situation, at), 0) for at in (first, second))
        return ahead.equity - behind.equity

    def lead(self, situation: Situation, ply: int) -> Lead | None:
        """The first choice's lead by a search, or None unless both choices are legal there."""
        first, second = (each.after(situation.position) for each in (self.first, self.second))
        found = {each.position: each for each in self.searcher.plays(situation, self.roll, ply, 2)}
        if first not in found or second not in found:
            return None
        ahead, behind = (
            found[at].equity
            if found[at].ply == ply
            else self.searcher.outcome(turned(situation, at), ply).equity
            for at in (first, second)
        )
        field = max(behind, *(each.equity for at, each in found.items() if at != first))
        return Lead(ahead - behind, ahead - field)

    def are_both_on_top(self, situation: Situation) -> bool:
        """Whether both plays are legal, and at 0-ply no third is better than either."""
        lead = self.lead(situation, 0)
        return lead is not None and lead.over_all > min(lead.over_second, 0) - _NEAR

    def is_same_idea(self, here: Situation, there: Situation) -> bool:
        """Whether each play leaves the same points, blots and gaps where it moves checkers."""

        def shape(effect: PlayEffect, situation: Situation) -> list[int]:
            changes = zip(situation.position.mover[1:], effect.mover[1:], strict=True)
            return [min(count + change, 2) for count, change in changes if change]

        plays = self.first, self.second
        return here.position.is_race or all(shape(p, here) == shape(p, there) for p in plays)


@dataclass(frozen=True, slots=True)
class CubeComparison:
    searcher: Searcher
    first: CubeChoice

    @property
    def second(self) -> CubeChoice:
        return _OPPOSITES[self.first]

    @property
    def is_answer(self) -> bool:
        return self.first in (CubeChoice.TAKE, CubeChoice.PASS)

    def reversed(self) -> "CubeComparison":
        return replace(self, first=self.second)

    def equities(self, decision: CubeDecision) -> tuple[float, float]:
        """The equities of the two choices, to whoever chooses."""
        worths = {
            CubeChoice.NO_DOUBLE: decision.no_double,
            CubeChoice.DOUBLE: decision.doubled,
            CubeChoice.TAKE: -(
                decision.doubled if decision.should_beaver else decision.double_take
            ),
            CubeChoice.PASS: -decision.double_pass,
        }
        return worths[self.first], worths[self.second]

    def quick_lead(self, situation: Situation) -> float | None:
        # One ply, as the bare network knows nothing of how much can change in a roll.
        lead = self.lead(situation, 1)
        return lead and lead.over_second

    def lead(self, situation: Situation, ply: int) -> Lead | None:
        decision = self.searcher.cube(situation, ply)
        lead = operator.sub(*self.equities(decision))
        return Lead(lead, lead) if decision.available else None

    def are_both_on_top(self, situation: Situation) -> bool:
        return True

    def is_same_idea(self, here: Situation, there: Situation) -> bool:
        """Too good and not good enough are both no double, and are opposite lessons."""
        before, after = (self.searcher.cube(each, PLY).action for each in (here, there))
        return self.is_answer or before is after


Comparison = PlayComparison | CubeComparison


def compare(
    searcher: Searcher,
    situation: Situation,
    choice: str | None,
    *against: str | None,
    ply: int = PLY,
) -> Comparison:
    """Set the choice, or else the best, against the first other play named or the best other."""
    if situation.roll:
        return _of_plays(searcher, situation, situation.roll, choice, against, ply)
    decision = searcher.cube(situation, PLY)
    if not decision.available:
        raise NothingToExplainError(
            Message("there is nothing to explain: no dice to play, and no cube to turn")
        )
    if choice is None:
        return CubeComparison(searcher, right_choices(decision)[situation.doubled])
    if choice not in map(str, CubeChoice):
        # Translators: the four choices are typed in English.
        cause = Message(
            "without dice the choice is no double, double, take or pass, not %(choice)s",
            choice=quoted(choice),
        )
        raise GammonryError(cause)
    if (chosen := CubeChoice(choice)) is not CubeChoice.BEAVER:
        return CubeComparison(searcher, chosen)
    if not decision.beavers:
        raise GammonryError(Message("a beaver is not allowed here"))
    return CubeComparison(searcher, CubeChoice.TAKE)


def right_choices(decision: CubeDecision) -> tuple[CubeChoice, CubeChoice]:
    """The doubler's right choice, and the taker's."""
    return (
        CubeChoice.DOUBLE if decision.should_double else CubeChoice.NO_DOUBLE,
        CubeChoice.TAKE if decision.should_take else CubeChoice.PASS,
    )


def _of_plays(
    searcher: Searcher,
    situation: Situation,
    roll: Roll,
    choice: str | None,
    against: tuple[str | None, ...],
    ply: int,
) -> PlayComparison:
    position = situation.position
    named = [position.after(text, roll) for text in (choice, *against) if text is not None]
    # A search is needed only to find a play that is not named.
    choices = searcher.plays(situation, roll, ply if len(set(named)) < 2 else 0, 2)
    if len(choices) < 2:
        raise NothingToExplainError(
            Message("there is nothing to explain: the play is forced")
            if choices
            else Message("there is nothing to explain: no checker can move")
        )
    plays = {each.position: each.play for each in choices}
    first, second, *_ = dict.fromkeys([*named, *plays])
    return PlayComparison(
        searcher, roll, *(PlayEffect.between(position, plays[at], at) for at in (first, second))
    )
