"""A mistake asked again in a nearby position, so that the lesson is learned and not the picture."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from gammonry.analysis.why.change import Change, changes, described
from gammonry.analysis.why.comparison import Contest, CubeContest, NoChoiceError, contest_of
from gammonry.analysis.why.counts import BURIED
from gammonry.analysis.why.judge import PLY, Judge
from gammonry.analysis.why.neighbours import Shift, shifted, shifts
from gammonry.engine import Cancel, Engine
from gammonry.rules import Position, Situation
from gammonry.rules.steps import HOME, rearmost

CLEAR = 0.04
"""The least equity by which the right choice beats the tempting one."""

_ALONE = 0.01  # the least by which it beats every other choice
_STILL_TEMPTING = 0.15  # by which the gap may grow, beyond doubling
_DRIFT = 0.08  # of the winning chances; any more and it is another kind of game
_GENTLE = 6  # pips for one checker
_CHECKERS = (4,) * 60 + (3,) * 200 + (2,) * 200  # moved in each draw: the more, the less alike
_SEARCHED, _DEEPENED = 8, 2


@dataclass(frozen=True, slots=True)
class Variation:
    situation: Situation
    best: str
    tempting: str
    """Each a play, or no double, double, take or pass."""
    margin: float
    changes: tuple[str, ...]
    """How it differs from the original, in words."""


def variation(
    engine: Engine,
    situation: Situation,
    mistake: str,
    *,
    seed: int,
    cancel: Cancel | None = None,
) -> Variation | None:
    """Two to four checkers stand elsewhere, and the same choice clearly beats the same mistake.

    None where no neighbour passes, or the engine finds no fault with `mistake`.
    """
    wrong = _mistaken(Judge(engine, cancel or Cancel()), situation, mistake)
    if wrong is None:
        return None
    right = wrong.reversed()
    return _first_to_hold(right, situation, _alike(right, situation, random.Random(seed)))


def reversal(
    engine: Engine,
    situation: Situation,
    mistake: str,
    *,
    seed: int,
    cancel: Cancel | None = None,
) -> Variation | None:
    """A small change to the checkers, the cube or the score that makes `mistake` clearly right."""
    wrong = _mistaken(Judge(engine, cancel or Cancel()), situation, mistake)
    if wrong is None:
        return None
    found = list(islice(changes(wrong, situation, CLEAR), _DEEPENED))
    random.Random(seed).shuffle(found)
    return _first_to_hold(wrong, situation, iter(found))


def holds(engine: Engine, situation: Situation, *, cancel: Cancel | None = None) -> bool:
    """Whether the best choice is still best one ply deeper. False with nothing to choose."""
    try:
        best = contest_of(Judge(engine, cancel or Cancel()), situation, None)
    except NoChoiceError:
        return False
    return _holds(best, situation)


def _holds(contest: Contest, situation: Situation) -> bool:
    standing = contest.standing(situation, PLY + 1)
    return standing is not None and standing.over_all >= 0


def _mistaken(judge: Judge, situation: Situation, mistake: str) -> Contest | None:
    """The mistake against the best choice."""
    contest = contest_of(judge, situation, mistake)
    standing = contest.standing(situation, PLY)
    return contest if standing and standing.over_second < 0 else None


def _first_to_hold(
    contest: Contest, original: Situation, found: Iterator[Change]
) -> Variation | None:
    is_answer = isinstance(contest, CubeContest) and contest.is_answer
    for change in islice(found, _DEEPENED):
        if _holds(contest, change.situation):
            return Variation(
                replace(change.situation, doubled=is_answer),
                str(contest.first),
                str(contest.second),
                change.margin,
                described(original, change, for_mover=not is_answer),
            )
    return None


def _alike(right: Contest, situation: Situation, draws: random.Random) -> Iterator[Change]:
    """Neighbours in which the engine confirms the first choice."""
    searched, glanced = right.standing(situation, PLY), right.glance(situation)
    gentle = [each for each in shifts(situation.position) if _is_gentle(situation.position, each)]
    if searched is None or glanced is None or not gentle:
        return
    gap = searched.over_second
    least, most = max(CLEAR, min(gap / 2, 2 * CLEAR)), 2 * gap + _STILL_TEMPTING
    wins = right.judge.cube(situation, 0).chances.win

    def is_likely(near: Situation) -> bool:
        lead = right.glance(near)
        if lead is None or not least < lead + gap - glanced < most:
            return False
        is_like = abs(right.judge.cube(near, 0).chances.win - wins) < _DRIFT
        return is_like and right.is_same_idea(situation, near) and right.has_no_third(near)

    groups = (tuple(draws.choices(gentle, k=count)) for count in _CHECKERS)
    drawn = ((group, _moved(situation, group)) for group in groups)
    likely = ((group, near) for group, near in drawn if near and is_likely(near))
    for group, near in islice(likely, _SEARCHED):
        standing = right.standing(near, PLY)
        if standing and standing.over_second >= least and standing.over_all >= _ALONE:
            yield Change(near, group, standing.over_second)


def _moved(situation: Situation, group: tuple[Shift, ...]) -> Situation | None:
    """Two checkers from one point could break it up, and would look like one change."""
    is_spread = len({(each.is_movers, each.start) for each in group}) == len(group)
    return shifted(situation, group) if is_spread else None


def _is_gentle(position: Position, shift: Shift) -> bool:
    """Whether a player might well have had the checker there instead."""
    own = position.mover if shift.is_movers else position.opponent
    if rearmost(own) <= HOME:
        return shift.pips <= _GENTLE // 2 and (position.is_race or own[shift.start] != 2)
    is_buried = shift.end <= BURIED < shift.start and not own[shift.end]
    return shift.pips <= _GENTLE and not is_buried and (position.is_race or own[shift.start] != 2)
