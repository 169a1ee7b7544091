"""Gathers all the evidence on one decision."""

from dataclasses import dataclass, replace

from gammonry.analysis.judge import CubeChoice
from gammonry.analysis.why.change import Change, smallest_change
from gammonry.analysis.why.comparison import CubeComparison, PlayComparison, compare, right_choices
from gammonry.analysis.why.counts import Counts, counts
from gammonry.analysis.why.cube import MarketRoll, TakePoint, market, take_point
from gammonry.analysis.why.replies import RollComparison, compare_rolls, key_rolls
from gammonry.analysis.why.searcher import PLY, Outcome, Searcher, turned
from gammonry.analysis.why.split import Split, split
from gammonry.engine import Cancel, CubeDecision, Engine
from gammonry.engine.panel import millipoints
from gammonry.rules import CubeOwner, Play, Position, Situation

TOSS_UP = 10
"""A gap of fewer millipoints than this is below the engine's own error."""


@dataclass(frozen=True, slots=True)
class PlayEvidence:
    """One of the two plays, with what it leads to."""

    play: Play
    after: Situation
    outcome: Outcome
    counts: Counts
    is_chosen: bool

    @property
    def is_doubled(self) -> bool:
        """Whether the opponent should double after it."""
        return bool(self.outcome.answer and self.outcome.answer.should_double)


@dataclass(frozen=True, slots=True)
class PlayReasons:
    situation: Situation
    ply: int
    better: PlayEvidence
    worse: PlayEvidence
    split: Split
    rolls: tuple[RollComparison, ...]
    """The opponent's 21 rolls. There are none if a play ends the game."""
    key_rolls: tuple[RollComparison, ...]
    change: Change | None
    """The smallest change that makes the worse play the best."""
    is_disputed: bool
    """The play that was named as the best is the worse one, even at this depth."""
    is_settled: bool
    """The usual depth, at which a change is looked for, also puts the better play ahead."""


@dataclass(frozen=True, slots=True)
class CubeReasons:
    situation: Situation
    ply: int
    comparison: CubeComparison
    """It has the better choice first."""
    chosen: CubeChoice | None
    decision: CubeDecision
    take_point: TakePoint
    market: tuple[MarketRoll, ...]
    """It is empty for the answer to a double, where waiting is no longer a choice."""
    change: Change | None
    is_settled: bool
    """The usual depth, at which a change is looked for, makes the same choice."""

    @property
    def options(self) -> dict[CubeChoice, float]:
        """The right choice and the one set against it, with their equities to the chooser."""
        comparison, decision = self.comparison, self.decision
        worths = dict(
            zip((comparison.first, comparison.second), comparison.equities(decision), strict=True)
        )
        right = comparison.first
        if comparison.is_answer:
            worths |= {
                CubeChoice.TAKE: -decision.double_take,
                CubeChoice.BEAVER: -2 * decision.double_take,
            }
            right = CubeChoice.BEAVER if decision.should_beaver else right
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
    ply: int = PLY,
    cancel: Cancel | None = None,
) -> PlayReasons | CubeReasons:
    """Set a choice against the best one or, if it is the best or left out, the runner-up.

    `against` names the play to compare with, such as the best by a rollout, and `ply` is the depth
    of the equities. Raises a `GammonryError` for a choice that is not legal, and where there is
    nothing to choose.
    """
    searcher = Searcher(engine, cancel or Cancel())
    comparison = compare(searcher, situation, choice, against, ply)
    if isinstance(comparison, CubeComparison):
        return _of_cube(comparison, situation, choice, ply)
    named = None if against is None else situation.position.after(against, comparison.roll)
    return _of_plays(comparison, situation, named, ply, has_choice=choice is not None)


def _of_plays(
    comparison: PlayComparison,
    situation: Situation,
    named: Position | None,
    depth: int,
    *,
    has_choice: bool,
) -> PlayReasons:
    """`named` is the position after the play that the asker holds to be the best."""
    searcher, position = comparison.searcher, situation.position
    afters = {
        each: turned(situation, each.after(position))
        for each in (comparison.first, comparison.second)
    }
    chosen = comparison.first if has_choice and afters[comparison.first].position != named else None
    # Whoever names a play that seems the worse has searched deeper, and so do we.
    for ply in (PLY, PLY + 1) if depth == PLY else (depth,):
        outcomes = {each: searcher.outcome(after, ply) for each, after in afters.items()}
        if outcomes[comparison.second].equity > outcomes[comparison.first].equity + 1e-9:
            comparison = comparison.reversed()
        is_disputed = afters[comparison.second].position == named
        if not is_disputed:
            break
    ahead, behind = comparison.first, comparison.second
    is_over = any(after.position.is_over for after in afters.values())
    found = () if is_over else compare_rolls(searcher, afters[ahead], afters[behind])
    better, worse = (
        PlayEvidence(
            each.play,
            afters[each],
            outcomes[each],
            counts(position, afters[each].position, replies),
            each == chosen,
        )
        for each, replies in (
            (ahead, [each.better for each in found]),
            (behind, [each.worse for each in found]),
        )
    )
    has_cube = situation.may_double or better.after.may_double
    parts = split(situation, better.outcome, worse.outcome, has_cube=has_cube)
    is_settled = parts.gap > 0 and not is_disputed
    if is_settled and ply > PLY:
        first, second = (searcher.outcome(line.after, PLY).equity for line in (better, worse))
        is_settled = first > second
    change = smallest_change(comparison.reversed(), situation) if is_settled else None
    return PlayReasons(
        situation,
        ply,
        better,
        worse,
        parts,
        found,
        key_rolls(found),
        change,
        is_disputed,
        is_settled,
    )


def _of_cube(
    comparison: CubeComparison, situation: Situation, chosen: str | None, ply: int
) -> CubeReasons:
    searcher, situation = comparison.searcher, replace(situation, doubled=comparison.is_answer)
    decision = searcher.cube(situation, ply)
    if comparison.first not in right_choices(decision):
        comparison = comparison.reversed()
    is_settled = ply == PLY or comparison.first in right_choices(searcher.cube(situation, PLY))
    return CubeReasons(
        situation,
        ply,
        comparison,
        CubeChoice(chosen) if chosen else None,
        decision,
        take_point(situation, decision),
        () if comparison.is_answer else market(searcher, situation),
        smallest_change(comparison.reversed(), situation) if is_settled else None,
        is_settled,
    )
