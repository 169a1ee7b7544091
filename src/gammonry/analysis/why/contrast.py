"""Sets what the better play gains against what the worse one costs, in one sentence.

A roll must be played somewhere, so the two are often one reason: run, or bury a checker.
"""

from dataclasses import replace

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import BACK, BURIED, MIDPOINT, held
from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.back_checkers import advance
from gammonry.analysis.why.reasons import PlayReasons
from gammonry.rules.steps import HOME

HITTING = Theme.HIT, Theme.ATTACK, Theme.TEMPO

_NEARLY = 0.6  # of the main reason's weight
_AS_MUCH = 0.75  # the same for a point made, whose own sentence says more

_MOVING = {
    **dict.fromkeys(
        ("runs-one", "runs-ahead", "runs-all", "jumps-prime", "frees-spare"), "gain-runs"
    ),
    **dict.fromkeys(("runs-last", "runs-last-ahead"), "gain-runs-last"),
    **dict.fromkeys(("splits-back", "splits-for-shots"), "gain-splits"),
    **dict.fromkeys(("steps-to-edge", "reaches-edge"), "gain-reaches-edge"),
    **dict.fromkeys(("steps-up", "joins-anchor", "moves-while-free"), "gain-steps-up"),
    "runs-two": "gain-runs-two",
    "runs-to-safety": "gain-runs-to-safety",
}
_HOLDING = {
    **dict.fromkeys(("makes-anchor", "makes-low-anchor", "second-anchor"), "gain-anchors"),
    "covers-outfield": "gain-makes-point",
    **dict.fromkeys(("makes-board", "covers-point", "closes-point"), "gain-makes-board"),
    **dict.fromkeys(
        ("makes-prime", "better-point", "makes-block", "makes-landing", "makes-point"),
        "gain-makes-point",
    ),
    "makes-builders": "gain-makes-point",
}
_GAINS = {
    **_MOVING,
    **_HOLDING,
    **dict.fromkeys(("slots-point", "starts-point", "builds-board"), "gain-slots"),
    **dict.fromkeys(("places-builder", "unstacks-spare"), "gain-builds"),
    **dict.fromkeys(("stays-for-shots", "stays-back"), "gain-stays"),
}
"""The short form of each fact that says what the better play is for."""

_SPENT = {
    "buries-checkers": "cost-buries",
    "hits-too-deep": "cost-hits-deep",
    **dict.fromkeys(("keeps-block", "keeps-landing", "keeps-point"), "cost-gives-up"),
    **dict.fromkeys(("blot-in-board", "blot-under-fire", "cheaper-blot"), "cost-leaves-blot"),
    "fewer-blots": "cost-more-blots",
}
_COSTS = {
    **_SPENT,
    **dict.fromkeys(
        ("no-shots", "no-direct-shot", "no-shots-at-board", "leaves-shots"), "cost-shots"
    ),
    **dict.fromkeys(
        ("fewer-shots", "fewer-shots-at-board", "leaves-more-shots"), "cost-more-shots"
    ),
    **dict.fromkeys(("moves-into-attack", "stays-under-attack"), "cost-is-attacked"),
}
"""The short form of each fact that says what is wrong with the worse play."""

_GIVEN_UP = {
    **dict.fromkeys(("breaks-anchor", "leaves-anchor", "keeps-second-anchor"), "cost-anchor"),
    **dict.fromkeys(("keeps-board", "keeps-prime"), "cost-gives-up"),
}
"""These costs have a sentence that says more, unless it would pass over a hit or a new point."""


def contrasted(reasons: PlayReasons, main: Cause) -> Cause:
    """The main cause, joined with its counterpart if it has one."""
    is_gain = main.fact.kind in _GAINS
    if is_gain:
        other = _price(reasons, main)
    else:
        other = _hit(reasons, main) or _new_point(reasons, main) or _purpose(reasons, main)
    if not other:
        return main
    gain, cost = (main, other) if is_gain else (other, main)
    fact = Fact(
        "gain-against-cost",
        gain=_short(gain, {**_GAINS, "hit": "gain-hits"}).having(play=reasons.better.play),
        cost=_short(cost, _COSTS | _GIVEN_UP).having(other=reasons.worse.play),
    )
    return replace(main, fact=fact, points=(*gain.points, *cost.points), joined=(main, other))


def _price(reasons: PlayReasons, gain: Cause) -> Cause | None:
    least = gain.weight * (_AS_MUCH if gain.fact.kind in _HOLDING else _NEARLY)
    costs = (c for c in reasons.causes if c.fact.kind in _COSTS and c.weight >= least)
    return next((cost for cost in costs if not _is_same(gain, cost)), None)


def _hit(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """A hit is the first thing that a player sees, so one that matters is never left for later."""
    better, worse = reasons.pair.lines
    if cost.fact.kind not in _COSTS | _GIVEN_UP or len(better.hits) <= len(worse.hits):
        return None
    hit = next((each for each in reasons.causes if each.theme in HITTING), None)
    points = [point for point in better.hits if point not in worse.hits]
    return hit and replace(hit, fact=Fact("hit", point=points[0]))


def _new_point(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """The better play does more than keep its board."""
    pair = reasons.pair
    home = held(pair.better.own, 1, HOME)
    made = [point for point in home if max(pair.before[point], pair.worse.own[point]) < 2]
    if cost.fact.kind != "keeps-board" or not made:
        return None
    fact = Fact("makes-board", points=made[:1], size=len(home))
    return replace(cost, fact=fact, points=(made[0],))


def _purpose(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """What the better play does with the pips that the worse one spends badly."""
    if cost.fact.kind not in _COSTS:
        return None
    gains = [c for c in reasons.causes if c.fact.kind in _GAINS and c.points != cost.points]
    is_spent = cost.fact.kind in _SPENT
    for gain in gains:
        is_plain = gain.fact.kind in _HOLDING or (is_spent and gain.fact.kind in _MOVING)
        share = 0 if is_plain else _NEARLY / 2 if is_spent else _NEARLY
        if gain.weight >= share * cost.weight:
            return gain
    if cover := _cover(reasons, cost):
        return cover
    if not is_spent:
        return None
    # Moving a back checker may gain nothing in itself. The cost's trial shows what it avoids.
    return next((each for each in advance(reasons.pair) if each.fact.kind in _MOVING), None)


def _cover(reasons: PlayReasons, cost: Cause) -> Cause | None:
    """The point that the better play makes, if that is how it avoids the cost."""
    pair, form = reasons.pair, _COSTS[cost.fact.kind]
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
    is_back = gain.fact.kind in _MOVING or gain.points[0] >= BACK - 1
    return gain.points == cost.points or (is_back and cost.fact.kind == "stays-under-attack")


def _short(cause: Cause, forms: dict[str, str]) -> Fact:
    kind, fields = forms[cause.fact.kind], cause.fact.fields
    if kind == "gain-steps-up" and fields["point"] < BACK:
        kind = "gain-runs"
    return Fact(kind, **{"point": cause.points[0], **fields})
