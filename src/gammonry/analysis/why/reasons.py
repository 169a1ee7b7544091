"""Gathers the evidence on one decision. What costs much is worked out only when it is asked for."""

import operator
from dataclasses import dataclass, replace
from functools import cached_property

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.causes import Cause, shares
from gammonry.analysis.why.change import Change, smallest_change
from gammonry.analysis.why.comparison import (
    CubeComparison,
    PlayComparison,
    compare,
    right_choices,
)
from gammonry.analysis.why.counts import Counts, counts
from gammonry.analysis.why.cube import MarketRoll, TakePoint, market, take_point
from gammonry.analysis.why.cube_causes import CubeQuestion, cube_causes, share_of
from gammonry.analysis.why.play_causes import Line, Pair, merits, play_causes
from gammonry.analysis.why.replies import RollComparison, compare_rolls, key_rolls
from gammonry.analysis.why.searcher import PLY, Outcome, Searcher, turned
from gammonry.analysis.why.split import Payoffs, Split, split
from gammonry.engine import Cancel, CubeDecision, Engine
from gammonry.engine.panel import millipoints
from gammonry.rules import CubeOwner, Play, Position, Situation
from gammonry.rules.choices import CubeChoice

TOSS_UP = 10
"""A gap of fewer millipoints than this is below the engine's own error."""


@dataclass(frozen=True, slots=True)
class PlayEvidence:
    """One of the two plays, with what it leads to."""

    play: Play
    after: Situation
    outcome: Outcome
    is_chosen: bool

    @property
    def is_doubled(self) -> bool:
        """Whether the opponent should double after it."""
        return bool(self.outcome.answer and self.outcome.answer.should_double)


@dataclass(frozen=True)
class PlayReasons:
    situation: Situation
    ply: int
    comparison: PlayComparison
    """It has the better play first."""
    better: PlayEvidence
    worse: PlayEvidence
    is_reversed: bool
    """The play to compare with was expected to be the better, and is not."""
    is_disputed: bool
    """The better play is so by a deeper analysis, and not by this one."""

    @cached_property
    def pair(self) -> Pair:
        searcher, situation = self.comparison.searcher, self.situation
        better, worse = (Line(searcher, situation, each.after) for each in self.lines)
        return Pair(better, worse, Payoffs.of_play(situation))

    @property
    def lines(self) -> tuple[PlayEvidence, PlayEvidence]:
        return self.better, self.worse

    @cached_property
    def split(self) -> Split:
        return split(self.situation, self.better.outcome, self.worse.outcome)

    @property
    def is_close(self) -> bool:
        return self.split.gap < TOSS_UP and not self.is_disputed

    @cached_property
    def causes(self) -> list[Cause]:
        return [] if self.is_close else play_causes(self.pair)

    @cached_property
    def merits(self) -> list[Cause]:
        return merits(self.pair) if self.causes else []

    @property
    def themes(self) -> dict[Theme, float]:
        return shares(((each.theme, each.weight) for each in self.causes), self.pair.gap)

    @cached_property
    def rolls(self) -> tuple[RollComparison, ...]:
        """The opponent's 21 rolls. There are none if a play ends the game."""
        if any(line.after.position.is_over for line in self.lines):
            return ()
        return compare_rolls(self.comparison.searcher, self.better.after, self.worse.after)

    @property
    def key_rolls(self) -> tuple[RollComparison, ...]:
        return key_rolls(self.rolls)

    @property
    def counts(self) -> tuple[Counts, Counts]:
        before = self.situation.position
        return (
            counts(before, self.better.after.position, [each.better for each in self.rolls]),
            counts(before, self.worse.after.position, [each.worse for each in self.rolls]),
        )

    @property
    def is_settled(self) -> bool:
        """The usual depth, at which a change is looked for, also puts the better play ahead."""
        is_ahead = self.pair.better.outcome.equity > self.pair.worse.outcome.equity
        return is_ahead and self.split.gap > 0 and not self.is_reversed

    @cached_property
    def change(self) -> Change | None:
        """The smallest change that makes the worse play the best."""
        worse_first = self.comparison.reversed()
        return smallest_change(worse_first, self.situation) if self.is_settled else None


@dataclass(frozen=True)
class CubeReasons:
    situation: Situation
    ply: int
    comparison: CubeComparison
    """It has the better choice first."""
    chosen: CubeChoice | None
    decision: CubeDecision
    verdict: CubeChoice | None = None
    """The right choice by a deeper analysis."""
    is_clear: bool = False
    """That analysis calls the other choice an error."""

    @property
    def right(self) -> CubeChoice:
        return self.verdict or self._own_verdict

    @property
    def is_disputed(self) -> bool:
        """The better choice is so by a deeper analysis, and not by this one."""
        return self.right is not self._own_verdict

    @property
    def _own_verdict(self) -> CubeChoice:
        if self.comparison.is_answer and self.decision.should_beaver:
            return CubeChoice.BEAVER
        return right_choices(self.decision)[self.comparison.is_answer]

    @cached_property
    def question(self) -> CubeQuestion:
        waiting = replace(self.situation, doubled=False)
        return CubeQuestion(self.comparison.searcher, waiting, self.comparison.first)

    @cached_property
    def causes(self) -> list[Cause]:
        return cube_causes(self.question)

    @property
    def themes(self) -> dict[Theme, float]:
        return shares(((each.theme, share_of(each)) for each in self.causes), 1.0)

    @cached_property
    def take_point(self) -> TakePoint:
        return take_point(self.situation, self.decision)

    @cached_property
    def market(self) -> tuple[MarketRoll, ...]:
        """It is empty for the answer to a double, where waiting is no longer a choice."""
        return () if self.comparison.is_answer else market(self.comparison.searcher, self.situation)

    @property
    def is_settled(self) -> bool:
        """The usual depth, at which a change is looked for, makes the same choice."""
        is_same = self.comparison.first in right_choices(self.question.decision)
        return is_same and not self.is_disputed

    @cached_property
    def change(self) -> Change | None:
        worse_first = self.comparison.reversed()
        return smallest_change(worse_first, self.situation) if self.is_settled else None

    @property
    def options(self) -> dict[CubeChoice, float]:
        """The right choice and the one set against it, with their equities to the chooser."""
        comparison, decision = self.comparison, self.decision
        worths = dict(
            zip((comparison.first, comparison.second), comparison.equities(decision), strict=True)
        )
        right = self.right
        if comparison.is_answer:
            worths |= {
                CubeChoice.TAKE: -decision.double_take,
                CubeChoice.BEAVER: -2 * decision.double_take,
            }
        other = self.chosen if self.chosen and self.chosen != right else comparison.second
        return {right: worths[right], other: worths[other]}

    def name_of(self, choice: CubeChoice) -> str:
        """The choice's value, but with "redouble" for a double by the cube's owner."""
        is_owned = self.situation.cube.owner is CubeOwner.MOVER
        return choice.value.replace("double", "redouble") if is_owned else choice.value

    @property
    def gap(self) -> int:
        better, worse = map(millipoints, self.options.values())
        return max(better - worse, 0)


def explain(
    engine: Engine,
    situation: Situation,
    choice: str | None = None,
    *,
    against: str | None = None,
    best: str | None = None,
    is_clear: bool = False,
    ply: int = PLY,
    cancel: Cancel | None = None,
) -> PlayReasons | CubeReasons:
    """Set a choice against the best one or, if it is the best or left out, the runner-up.

    `against` names the play to compare with, and `ply` is the depth of the equities. `best` is the
    verdict of a deeper analysis, which then stands whatever this one finds. Any other
    choice is set against it, and only the best itself against `against`. `is_clear` says that the
    deeper analysis calls the worse of the two an error, so that they are not called close. Raises
    a `GammonryError` for a choice that is not legal, and where there is nothing to choose.
    """
    searcher = Searcher(engine, cancel or Cancel())
    comparison = compare(
        searcher, situation, best if choice is None else choice, best, against, ply=ply
    )
    is_clear = is_clear and best is not None
    # Whoever names a choice that seems the worse has searched deeper, and so do we.
    depths = (PLY, PLY + 1) if ply == PLY else (ply,)
    if isinstance(comparison, CubeComparison):
        both = comparison, comparison.reversed()
        is_fitting = best and compare(searcher, situation, best) in both
        verdict = CubeChoice(best) if best and is_fitting else None
        return _of_cube(comparison, situation, choice, verdict, depths, is_clear=is_clear)
    name = best or against
    named = None if name is None else situation.position.after(name, comparison.roll)
    has_choice = choice is not None
    return _of_plays(
        comparison,
        situation,
        named,
        depths,
        has_choice,
        is_final=best is not None,
        is_clear=is_clear,
    )


def _of_plays(
    comparison: PlayComparison,
    situation: Situation,
    named: Position | None,
    depths: tuple[int, ...],
    has_choice: bool,
    *,
    is_final: bool,
    is_clear: bool,
) -> PlayReasons:
    """`named` is the position after the play that the asker holds to be the best."""
    searcher, position = comparison.searcher, situation.position
    afters = {
        each: turned(situation, each.after(position))
        for each in (comparison.first, comparison.second)
    }
    chosen = comparison.first if has_choice and afters[comparison.first].position != named else None
    for ply in depths:
        outcomes = {each: searcher.outcome(after, ply) for each, after in afters.items()}
        if outcomes[comparison.second].equity > outcomes[comparison.first].equity + 1e-9:
            comparison = comparison.reversed()
        gap = abs(operator.sub(*(millipoints(each.equity) for each in outcomes.values())))
        differs = afters[comparison.second].position == named
        if differs and is_final and not gap:  # A tie does not dispute the verdict.
            comparison, differs = comparison.reversed(), False
        is_unseen = is_clear and gap < TOSS_UP
        if not (differs or is_unseen):
            break
    if differs and is_final:
        comparison = comparison.reversed()
    better, worse = (
        PlayEvidence(each.play, afters[each], outcomes[each], each == chosen)
        for each in (comparison.first, comparison.second)
    )
    flags = differs and not is_final, (differs or is_unseen) and is_final
    return PlayReasons(situation, ply, comparison, better, worse, *flags)


def _of_cube(
    comparison: CubeComparison,
    situation: Situation,
    chosen: str | None,
    verdict: CubeChoice | None,
    depths: tuple[int, ...],
    *,
    is_clear: bool,
) -> CubeReasons:
    searcher, situation = comparison.searcher, replace(situation, doubled=comparison.is_answer)
    choice = CubeChoice(chosen) if chosen else None
    for ply in depths:
        decision = searcher.cube(situation, ply)
        right = verdict or right_choices(decision)[comparison.is_answer]
        ordered = replace(
            comparison, first=CubeChoice.TAKE if right is CubeChoice.BEAVER else right
        )
        reasons = CubeReasons(situation, ply, ordered, choice, decision, verdict, is_clear)
        if not reasons.is_disputed:
            break
    return reasons
