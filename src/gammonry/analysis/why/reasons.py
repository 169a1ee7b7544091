"""Gathers all the evidence on one decision."""

from dataclasses import dataclass, replace

from gammonry.analysis.why.change import Change, smallest_change
from gammonry.analysis.why.contest import CubeContest, PlayContest, contest_of
from gammonry.analysis.why.counts import Counts, counts
from gammonry.analysis.why.cube import Opening, TakePoint, market, take_point
from gammonry.analysis.why.judge import PLY, Judge, Outcome, millipoints, turned
from gammonry.analysis.why.replies import Throw, telling, throws
from gammonry.analysis.why.split import Split, split
from gammonry.engine import Cancel, CubeDecision, Engine
from gammonry.rules import Play, Position, Situation


@dataclass(frozen=True, slots=True)
class Line:
    play: Play
    after: Situation
    outcome: Outcome
    counts: Counts
    is_chosen: bool


@dataclass(frozen=True, slots=True)
class PlayReasons:
    situation: Situation
    ply: int
    better: Line
    worse: Line
    split: Split
    throws: tuple[Throw, ...]
    """Empty where a play ends the game."""
    telling: tuple[Throw, ...]
    change: Change | None
    """That makes the worse play the best."""
    is_disputed: bool
    """The play that was named as the best is the worse one, even at this depth."""

    @property
    def is_settled(self) -> bool:
        """Whether the usual depth tells the plays apart. If not, no change could show anything."""
        return self.ply == PLY and self.split.gap > 0


@dataclass(frozen=True, slots=True)
class CubeReasons:
    situation: Situation
    ply: int
    contest: CubeContest
    """With the better choice first."""
    chosen: str | None
    decision: CubeDecision
    take_point: TakePoint
    market: tuple[Opening, ...]
    """Empty for the answer to a double, where waiting is no longer a choice."""
    change: Change | None

    @property
    def options(self) -> dict[str, float]:
        """The right choice and the one set against it, with their equities to the chooser."""
        contest, decision = self.contest, self.decision
        worths = dict(zip((contest.first, contest.second), contest.equities(decision), strict=True))
        right = contest.first
        if contest.is_answer:
            worths |= {"take": -decision.double_take, "beaver": -2 * decision.double_take}
            right = "beaver" if decision.should_beaver else right
        other = self.chosen if self.chosen and self.chosen != right else contest.second
        return {right: worths[right], other: worths[other]}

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
    cancel: Cancel | None = None,
) -> PlayReasons | CubeReasons:
    """Set a choice against the best one or, if it is the best or left out, the runner-up.

    `against` names the play to compare with, such as the best by a deeper search. Raises a
    `GammonryError` for a choice that is not legal, and where there is nothing to choose.
    """
    judge = Judge(engine, cancel or Cancel())
    contest = contest_of(judge, situation, choice, against)
    if isinstance(contest, CubeContest):
        return _of_cube(contest, situation, choice)
    named = None if against is None else situation.position.after(against, contest.roll)
    return _of_plays(contest, situation, named, has_choice=choice is not None)


def _of_plays(
    contest: PlayContest, situation: Situation, named: Position | None, *, has_choice: bool
) -> PlayReasons:
    """`named` is the position after the play that the asker holds to be the best."""
    judge, position = contest.judge, situation.position
    afters = {
        each: turned(situation, each.after(position)) for each in (contest.first, contest.second)
    }
    chosen = contest.first if has_choice and afters[contest.first].position != named else None
    # Whoever names a play that seems the worse has searched deeper, and so do we.
    for ply in (PLY, PLY + 1):
        outcomes = {each: judge.outcome(after, ply) for each, after in afters.items()}
        if outcomes[contest.second].equity > outcomes[contest.first].equity + 1e-9:
            contest = contest.reversed()
        is_disputed = afters[contest.second].position == named
        if not is_disputed:
            break
    ahead, behind = contest.first, contest.second
    is_over = any(after.position.is_over for after in afters.values())
    found = () if is_over else throws(judge, afters[ahead], afters[behind])
    better, worse = (
        Line(
            each.play,
            afters[each],
            outcomes[each],
            counts(position, afters[each].position, replies),
            each == chosen,
        )
        for each, replies in (
            (ahead, [throw.better for throw in found]),
            (behind, [throw.worse for throw in found]),
        )
    )
    has_cube = situation.may_double or better.after.may_double
    parts = split(situation, better.outcome, worse.outcome, has_cube=has_cube)
    reasons = PlayReasons(
        situation, ply, better, worse, parts, found, telling(found), None, is_disputed
    )
    if not reasons.is_settled:
        return reasons
    return replace(reasons, change=smallest_change(contest.reversed(), situation))


def _of_cube(contest: CubeContest, situation: Situation, chosen: str | None) -> CubeReasons:
    judge, situation = contest.judge, replace(situation, doubled=contest.is_answer)
    decision = judge.cube(situation, PLY)
    right = (
        "double" if decision.should_double else "no double",
        "take" if decision.should_take else "pass",
    )
    if contest.first not in right:
        contest = contest.reversed()
    return CubeReasons(
        situation,
        PLY,
        contest,
        chosen,
        decision,
        take_point(situation, decision),
        () if contest.is_answer else market(judge, situation),
        smallest_change(contest.reversed(), situation),
    )
