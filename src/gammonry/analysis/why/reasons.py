"""Gathers all the evidence on one decision."""

from dataclasses import dataclass, replace

from gammonry.analysis.why.change import Change, smallest_change
from gammonry.analysis.why.comparison import CubeContest, PlayContest, contest_of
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
    is_settled: bool
    """The usual depth, at which a change is looked for, also puts the better play ahead."""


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
    is_settled: bool
    """The usual depth, at which a change is looked for, makes the same choice."""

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
    ply: int = PLY,
    cancel: Cancel | None = None,
) -> PlayReasons | CubeReasons:
    """Set a choice against the best one or, if it is the best or left out, the runner-up.

    `against` names the play to compare with, such as the best by a rollout, and `ply` is the depth
    of the equities. Raises a `GammonryError` for a choice that is not legal, and where there is
    nothing to choose.
    """
    judge = Judge(engine, cancel or Cancel())
    contest = contest_of(judge, situation, choice, against, ply)
    if isinstance(contest, CubeContest):
        return _of_cube(contest, situation, choice, ply)
    named = None if against is None else situation.position.after(against, contest.roll)
    return _of_plays(contest, situation, named, ply, has_choice=choice is not None)


def _of_plays(
    contest: PlayContest,
    situation: Situation,
    named: Position | None,
    depth: int,
    *,
    has_choice: bool,
) -> PlayReasons:
    """`named` is the position after the play that the asker holds to be the best."""
    judge, position = contest.judge, situation.position
    afters = {
        each: turned(situation, each.after(position)) for each in (contest.first, contest.second)
    }
    chosen = contest.first if has_choice and afters[contest.first].position != named else None
    # Whoever names a play that seems the worse has searched deeper, and so do we.
    for ply in (PLY, PLY + 1) if depth == PLY else (depth,):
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
    is_settled = parts.gap > 0 and not is_disputed
    if is_settled and ply > PLY:
        first, second = (judge.outcome(line.after, PLY).equity for line in (better, worse))
        is_settled = first > second
    change = smallest_change(contest.reversed(), situation) if is_settled else None
    return PlayReasons(
        situation, ply, better, worse, parts, found, telling(found), change, is_disputed, is_settled
    )


def _of_cube(
    contest: CubeContest, situation: Situation, chosen: str | None, ply: int
) -> CubeReasons:
    judge, situation = contest.judge, replace(situation, doubled=contest.is_answer)
    decision = judge.cube(situation, ply)
    if contest.first not in _right_choices(decision):
        contest = contest.reversed()
    is_settled = ply == PLY or contest.first in _right_choices(judge.cube(situation, PLY))
    return CubeReasons(
        situation,
        ply,
        contest,
        chosen,
        decision,
        take_point(situation, decision),
        () if contest.is_answer else market(judge, situation),
        smallest_change(contest.reversed(), situation) if is_settled else None,
        is_settled,
    )


def _right_choices(decision: CubeDecision) -> tuple[str, str]:
    return (
        "double" if decision.should_double else "no double",
        "take" if decision.should_take else "pass",
    )
