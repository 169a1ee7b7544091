"""Gives the two weightiest reasons for a play in one sentence.

A roll must be played somewhere, so a gain and a cost are often one reason: run, or bury a checker.
And each die may do a job of its own.
"""

from dataclasses import replace

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import BACK, BURIED, MIDPOINT, held
from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.clauses import (
    COSTS,
    GAINS,
    GIVEN_UP,
    HOLDING,
    MOVING,
    PLAIN_GAINS,
    SCORES,
    SPENT,
    clause,
)
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.back_checkers import advance
from gammonry.analysis.why.reasons import PlayReasons
from gammonry.rules.steps import HOME
from gammonry.text import Message

HITTING = Theme.HIT, Theme.ATTACK, Theme.TEMPO

_NEARLY = 0.6  # of the main reason's weight
_AS_MUCH = 0.75  # the same for a point made, whose own sentence says more
_HALF = 0.5  # the same for a second reason of the same sort
_SOME = 0.25  # the same for what is plain to see, where the main reason is not
_OVERLAP = 0.7
_FAULTS = COSTS | GIVEN_UP
_ONE_RUNS = "frees-spare", "runs-one", "runs-freely"
_OF_HITS = "cost-hits-deep", "cost-returns"
"""These clauses have the hit for their subject, and not the play."""

# Translators: the subject of a second clause about the same play, in place of its notation:
# "24/18 8/2(2) makes your 2-point, and it gets a back checker out".
_SAME_PLAY = Message("it")


def contrasted(reasons: PlayReasons, main: Cause) -> Cause:
    """The main cause, joined with its counterpart if it has one."""
    main = _as_whole_run(reasons, main)
    if not (other := _counterpart(reasons, main)):
        return main
    other = _as_whole_run(reasons, other)
    # A hit comes first, then any other gain, then a cost, and the score last.
    sides = [main, other]
    if other.fact.kind in _FAULTS or main.fact.kind in _FAULTS:
        sides = [_as_hit(reasons, each) for each in sides]
    first, second = sorted(sides, key=_place)
    plays = {"play": reasons.better.play, "other": reasons.worse.play}
    one, two = clause(first).having(**plays), clause(second)
    if second.fact.kind in _FAULTS and first.fact.kind not in _FAULTS:
        fact = Fact("gain-against-cost", gain=one, cost=two.having(**plays))
    else:
        fact = Fact("two-reasons", reason=one, also=two.having(play=_SAME_PLAY, other=_SAME_PLAY))
    return replace(main, fact=fact, points=(*first.points, *second.points), joined=(main, other))


def _as_whole_run(reasons: PlayReasons, cause: Cause) -> Cause:
    """Where two back checkers run together, one of them is only half of the play."""
    together = (each for each in reasons.causes if each.fact.kind == "runs-together")
    return next(together, cause) if cause.fact.kind in _ONE_RUNS else cause


def _as_hit(reasons: PlayReasons, cause: Cause) -> Cause:
    """A back checker that hits where it lands is said to hit, and not to run."""
    better, worse = reasons.pair.lines
    if cause.fact.kind in MOVING and cause.points[0] in set(better.hits) - set(worse.hits):
        return replace(cause, fact=Fact("hit", point=cause.points[0]))
    return cause


def repeats(cause: Cause, main: Cause) -> bool:
    if cause.theme is main.theme or (cause.points and set(cause.points) <= set(main.points)):
        return True
    if not (cause.rolls and main.rolls):
        return False
    rolls, said = (set(each.rolls[0]) ^ set(each.rolls[1]) for each in (cause, main))
    return len(rolls & said) > _OVERLAP * len(rolls)


def _place(cause: Cause) -> int:
    kinds = ("hit",), PLAIN_GAINS, GAINS, _FAULTS, SCORES
    return next(n for n, each in enumerate(kinds) if cause.fact.kind in each)


def _counterpart(reasons: PlayReasons, main: Cause) -> Cause | None:
    if main.fact.kind in GAINS:
        finders = [_hit, _score, _plainer, _price, _as_weighty]
    elif main.fact.kind in _FAULTS:
        finders = [_hit, _score, _new_point, _plainer, _purpose, _as_weighty]
    else:
        return None
    return next(filter(None, (find(reasons, main) for find in finders)), None)


def _others(reasons: PlayReasons, main: Cause, share: float) -> list[Cause]:
    """The causes that weigh at least that share of the main one, and are no echo of it."""
    return [
        each
        for each in reasons.causes
        if each.weight >= share * main.weight and not each.is_minor and not repeats(each, main)
    ]


def _score(reasons: PlayReasons, main: Cause) -> Cause | None:
    """The score is no reason for a play by itself, but it may be what makes the reason count."""
    first = reasons.causes[0]
    is_subject = _FAULTS.get(main.fact.kind) not in _OF_HITS
    return first if first.fact.kind in SCORES and is_subject else None


def _plainer(reasons: PlayReasons, main: Cause) -> Cause | None:
    """What a player sees at once, where the main reason takes some counting."""
    if main.fact.kind in PLAIN_GAINS:
        return None
    share = _NEARLY if main.fact.kind in GIVEN_UP else _SOME
    gains = (each for each in _others(reasons, main, share) if each.fact.kind in PLAIN_GAINS)
    return next((gain for gain in gains if not _is_same(gain, main)), None)


def _as_weighty(reasons: PlayReasons, main: Cause) -> Cause | None:
    """A second gain beside a gain, or a second cost beside a cost."""
    kind = main.fact.kind
    if kind in GIVEN_UP or COSTS.get(kind) in _OF_HITS:
        return None
    return next((c for c in _others(reasons, main, _HALF) if _adds_to(c, main)), None)


def _adds_to(cause: Cause, main: Cause) -> bool:
    kind = cause.fact.kind
    if main.fact.kind in COSTS:
        is_apart = not set(cause.points) & set(main.points)
        return kind in COSTS and COSTS[kind] not in _OF_HITS and is_apart
    # What comes of a back checker's move, such as more shots, is no second gain.
    is_effect = kind in MOVING or kind == "more-shots"
    return kind in GAINS and not (main.fact.kind in MOVING and is_effect)


def _price(reasons: PlayReasons, gain: Cause) -> Cause | None:
    least = gain.weight * (_AS_MUCH if gain.fact.kind in HOLDING else _NEARLY)
    costs = (c for c in reasons.causes if c.fact.kind in COSTS and c.weight >= least)
    return next((cost for cost in costs if not _is_same(gain, cost)), None)


def _hit(reasons: PlayReasons, main: Cause) -> Cause | None:
    """A hit is the first thing that a player sees, so one that matters is never left for later."""
    better, worse = reasons.pair.lines
    points = tuple(point for point in better.hits if point not in worse.hits)
    hit = next((each for each in reasons.causes if each.theme in HITTING), None)
    if not points or (len(better.hits) < len(worse.hits) and not hit):
        return None
    # Where the worse play's hit is the fault, the other hit is what avoids it.
    fault = main if COSTS.get(main.fact.kind) in _OF_HITS else None
    hit = hit or fault
    return hit and replace(hit, fact=Fact("hit", point=points[0]), points=points)


def _new_point(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """The better play does more than keep its board."""
    pair = reasons.pair
    home = held(pair.better.own, 1, HOME)
    made = [point for point in home if max(pair.before[point], pair.worse.own[point]) < 2]
    if cost.fact.kind != "keeps-board" or not made:
        return None
    is_larger = len(home) > len(held(pair.before, 1, HOME))
    fact = Fact("makes-board" if is_larger else "makes-point", points=made[:1], size=len(home))
    return replace(cost, fact=fact, points=(made[0],))


def _purpose(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """What the better play does with the pips that the worse one spends badly."""
    if cost.fact.kind not in COSTS:
        return None
    gains = [c for c in reasons.causes if c.fact.kind in GAINS and c.points != cost.points]
    is_spent = cost.fact.kind in SPENT
    for gain in gains:
        is_plain = gain.fact.kind in HOLDING or (is_spent and gain.fact.kind in MOVING)
        share = 0 if is_plain else _NEARLY / 2 if is_spent else _NEARLY
        if gain.weight >= share * cost.weight:
            return gain
    if cover := _cover(reasons, cost):
        return cover
    if not is_spent:
        return None
    # Moving a back checker may gain nothing in itself. The cost's trial shows what it avoids.
    return next((each for each in advance(reasons.pair) if each.fact.kind in MOVING), None)


def _cover(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """The point that the better play makes, if that is how it avoids the cost."""
    pair, form = reasons.pair, COSTS[cost.fact.kind]
    if any(
        pair.better.own[point] < 2 <= pair.worse.own[point] for point in held(pair.before, 1, HOME)
    ):
        return None  # One point for another is no gain.
    for point in held(pair.better.own, 1, MIDPOINT - 1)[::-1]:
        is_new = max(pair.before[point], pair.worse.own[point]) < 2
        is_useful = point > BURIED or point in pair.better.hits
        avoids = {
            "cost-shots": True,
            "cost-more-shots": point in cost.points,
            "cost-buries": pair.before[point] == 1,
        }
        if is_new and is_useful and avoids.get(form):
            return replace(cost, fact=Fact("makes-point", points=[point]), points=(point,))
    return None


def _is_same(gain: Cause, cost: Cause) -> bool:
    """An anchor or a run is already a way out of an attack, and its own sentence says more."""
    is_back = gain.fact.kind in MOVING or max(gain.points, default=0) >= BACK - 1
    return gain.points == cost.points or (is_back and cost.fact.kind == "stays-under-attack")
