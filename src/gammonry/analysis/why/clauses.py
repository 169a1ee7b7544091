"""The short forms of facts, which can share a sentence with another."""

from gammonry.analysis.why.board import BACK
from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.facts import Fact

MOVING = {
    **dict.fromkeys(
        ("runs-one", "runs-ahead", "runs-all", "jumps-prime", "frees-spare", "runs-for-shots"),
        "gain-runs",
    ),
    "runs-freely": "gain-runs",
    **dict.fromkeys(("runs-last", "runs-last-ahead"), "gain-runs-last"),
    **dict.fromkeys(("splits-back", "splits-for-shots"), "gain-splits"),
    **dict.fromkeys(("steps-to-edge", "reaches-edge"), "gain-reaches-edge"),
    **dict.fromkeys(
        ("steps-up", "steps-out", "steps-for-anchor", "joins-anchor", "moves-while-free"),
        "gain-steps-up",
    ),
    "unstacks-back": "gain-unstacks-back",
    "brings-round": "gain-brings-round",
    "runs-two": "gain-runs-two",
    "runs-together": "gain-runs-together",
    "runs-to-safety": "gain-runs-to-safety",
}
HOLDING = {
    **dict.fromkeys(
        ("makes-anchor", "makes-low-anchor", "second-anchor", "makes-higher-anchor"), "gain-anchors"
    ),
    **dict.fromkeys(("covers-outfield", "shifts-point"), "gain-makes-point"),
    **dict.fromkeys(("makes-board", "covers-point", "closes-point"), "gain-makes-board"),
    **dict.fromkeys(
        ("makes-prime", "better-point", "makes-block", "makes-landing", "makes-point"),
        "gain-makes-point",
    ),
    "makes-builders": "gain-makes-point",
}
PLAIN_GAINS = {
    **MOVING,
    **HOLDING,
    **dict.fromkeys(("clears-rear", "clears-safely"), "gain-clears"),
}
"""These are seen at a glance, so a player names them before any count of rolls."""

GAINS = {
    **PLAIN_GAINS,
    **dict.fromkeys(
        ("slots-point", "starts-point", "builds-board", "slots-with-cover"), "gain-slots"
    ),
    "places-builder": "gain-builds",
    "unstacks-spare": "gain-unstacks",
    **dict.fromkeys(("more-builders", "more-attackers"), "gain-builders"),
    "safer-next-turn": "gain-safer-next",
    "has-cover": "gain-has-cover",
    **dict.fromkeys(("more-shots", "aims-at-blot"), "gain-more-shots"),
    **dict.fromkeys(("stays-for-shots", "stays-back"), "gain-stays"),
}
"""The short form of each fact that says what the better play is for."""

SPENT = {
    "buries-checkers": "cost-buries",
    "hits-too-deep": "cost-hits-deep",
    **dict.fromkeys(("keeps-block", "keeps-landing", "keeps-point"), "cost-gives-up"),
    **dict.fromkeys(("blot-in-board", "blot-under-fire", "cheaper-blot"), "cost-leaves-blot"),
    "fewer-blots": "cost-more-blots",
    "keeps-slot": "cost-slot",
}
COSTS = {
    **SPENT,
    **dict.fromkeys(
        ("no-shots", "no-direct-shot", "no-shots-at-board", "leaves-shots"), "cost-shots"
    ),
    **dict.fromkeys(
        ("fewer-shots", "fewer-shots-at-board", "leaves-more-shots"), "cost-more-shots"
    ),
    **dict.fromkeys(("moves-into-attack", "stays-under-attack"), "cost-is-attacked"),
    "splits-into-attack": "cost-splits-into-attack",
    "early-split": "cost-splits",
    **dict.fromkeys(("no-returns", "fewer-returns"), "cost-returns"),
}
"""The short form of each fact that says what is wrong with the worse play."""

GIVEN_UP = {
    **dict.fromkeys(("breaks-anchor", "leaves-anchor", "keeps-second-anchor"), "cost-anchor"),
    **dict.fromkeys(("keeps-board", "keeps-prime"), "cost-gives-up"),
}
"""These costs have a sentence that says more, unless it would pass over a hit or a new point."""

SCORES = {
    **dict.fromkeys(("losses-cheap", "losses-nothing"), "score-losses-cheap"),
    **dict.fromkeys(("wins-cheap", "wins-nothing"), "score-wins-cheap"),
    **dict.fromkeys(("wins-dear", "losses-dear"), "score-gammons-dear"),
}

_FORMS = GAINS | COSTS | GIVEN_UP | SCORES | {"hit": "gain-hits"}


def clause(cause: Cause) -> Fact:
    kind, fields = _FORMS[cause.fact.kind], cause.fact.fields
    if kind == "gain-steps-up" and fields["point"] < BACK:
        kind = "gain-runs"
    if kind == "gain-unstacks" and not fields["is_unstacked"]:  # The other play adds to the stack.
        kind = "gain-builds"
    return Fact(kind, **{"point": next(iter(cause.points), None), **fields})
