"""Puts the confirmed causes of a play in the order in which a player would give them."""

from dataclasses import replace

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import BACK, MIDPOINT
from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.contrast import HITTING, contrasted, repeats
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes import is_aside
from gammonry.analysis.why.reasons import PlayReasons
from gammonry.rules import BAR, OFF

OF_RESULTS = Theme.GAMMON, Theme.SCORE

_SECOND = 0.4  # of the main reason's weight
_NEARLY = 0.55  # of the main reason's weight
_FEW_WINS = 0.2  # of the gap
_SAFETY = Theme.SHOTS, Theme.RETURN_SHOTS
_POINTS = Theme.HOME_BOARD, Theme.PRIME, Theme.OUTFIELD
_HELD = Theme.ANCHOR, *_POINTS, *HITTING
_RUNNING = Theme.ESCAPE, Theme.RACE
_FOR_SHOTS = "more-shots", "runs-for-shots"
_INTO_ATTACK = "moves-into-attack", "splits-into-attack"
_YIELDS_TO = {
    "stays-under-attack": (*_HELD, *_RUNNING),
    **dict.fromkeys(_INTO_ATTACK, (*_HELD, *_RUNNING)),
    **dict.fromkeys(_FOR_SHOTS, _HELD),
    **dict.fromkeys(("aims-at-blot", "blocks-escape"), (*_HELD, *_SAFETY)),
    **dict.fromkeys(("stays-for-shots", "stays-back", "more-builders", "has-cover"), _HELD),
    "buries-checkers": (*HITTING, Theme.CLEARING, *_SAFETY),
    "hits-too-deep": (Theme.CLEARING,),
    **dict.fromkeys(("blot-in-board", "blot-under-fire", "keeps-block", "closes-point"), HITTING),
    "early-split": (*_HELD, Theme.BUILDERS),
    **dict.fromkeys(("makes-point", "keeps-point"), (*_SAFETY, *_RUNNING)),
    **dict.fromkeys(("hits-other-blot", "picks-and-passes"), _SAFETY),
    **dict.fromkeys(("slots-with-cover", "builds-board", "places-builder"), (Theme.CONTACT,)),
    "keeps-builder": (Theme.CONTACT, Theme.SPLIT, Theme.ESCAPE, *_SAFETY),
    "goes-for-backgammon": HITTING,
}
"""Facts that are often the effect of another, with the themes that a player would name first."""

_KEPT = "keeps-prime", "keeps-board", "switches-point", "keeps-better-point", "second-checker"
_AGAINST_MOVING = *_INTO_ATTACK, "early-split", "too-far-up"
_LESSER_KEPT = "keeps-block", "slots-prime"
_SEVERAL_RUN = "runs-two", "runs-all", "runs-together"
_WITH_GAMMONS = {
    ("saves-gammon", Theme.ANCHOR): "anchor-saves-gammon",
    ("saves-gammon", Theme.RETURN_SHOTS): "hit-risks-gammon",
    ("saves-gammon", Theme.ESCAPE): "runs-from-gammon",
    ("goes-for-gammon", Theme.RACE): "off-for-gammon",
    ("goes-for-gammon", Theme.BUILDERS): "attacks-for-gammon",
    ("goes-for-backgammon", Theme.RACE): "off-for-backgammon",
}


def spoken(reasons: PlayReasons) -> list[Cause]:
    """The main cause, and the next that adds something to it."""
    if not reasons.causes:
        return []
    if joined := _for_gammons(reasons):
        return [joined, *(each for each in reasons.causes if each.theme is Theme.SCORE)]
    main = contrasted(reasons, _main(reasons.causes))
    more = [
        each
        for each in reasons.causes
        if (each.theme in OF_RESULTS or each.weight >= _SECOND * main.weight)
        and not any(repeats(each, other) for other in main.sides)
    ]
    # The score is the one reason that a player cannot find by looking at the board.
    return [main, *sorted(more, key=lambda each: each.theme is not Theme.SCORE)[:1]]


def _main(causes: list[Cause]) -> Cause:
    if causes[0].fact.kind == "saves-gammon":  # which no builder does
        causes = [each for each in causes if each.theme is not Theme.BUILDERS]
    if any(each.theme is not Theme.SCORE and not is_aside(each) for each in causes):
        causes = [each for each in causes if each.theme is not Theme.SCORE]
    minor = [each for each in causes if each.is_minor]
    floor = _SECOND * minor[0].weight if minor else 0
    causes = [c for c in causes if not is_aside(c) and c.weight >= floor] or minor or causes
    first, *rest = causes
    themes, least = _YIELDS_TO.get(first.fact.kind, ()), _NEARLY * first.weight
    for cause in rest:
        if _is_behind(cause, first):
            return cause
    return next((c for c in rest if c.theme in themes and c.weight >= least), first)


def _is_behind(cause: Cause, effect: Cause) -> bool:
    """Whether the one is only another side of the other, whatever their trials weigh."""
    kind, point = cause.fact.kind, effect.fact.fields.get("point", 0)
    if effect.theme is Theme.SHOTS and kind in _KEPT and cause.points[0] in effect.points:
        return cause.weight >= _NEARLY * effect.weight  # The blot is what is left of the point.
    if effect.theme in (Theme.SHOTS, Theme.BLOTS) and point > MIDPOINT:
        # The blots that an anchor's checkers become are the price of giving it up.
        return kind in ("breaks-anchor", "leaves-anchor")
    if effect.fact.kind == "breaks-anchor" and point == BAR - 1:
        # Players speak of a split from the deepest point, and not of an anchor given up.
        return kind in _INTO_ATTACK and cause.points[0] >= BACK
    if effect.fact.kind in ("buries-checkers", "hits-too-deep"):
        # To bring the checker back into play also mends the point that it left. And one that
        # plays for a second checker is meant to be hit, and not to stay in play.
        return kind in _KEPT or (kind in _LESSER_KEPT and cause.weight >= _SECOND * effect.weight)
    if effect.fact.kind == "blot-in-board":
        # The exchange of hits in which it is a liability begins with the shot.
        return cause.theme is Theme.SHOTS and not is_aside(cause)
    if effect.fact.kind in _FOR_SHOTS:
        # A back checker that moves on is splitting or running, whatever it then aims at.
        return cause.theme in (Theme.SPLIT, Theme.ESCAPE) and kind not in _AGAINST_MOVING
    if effect.fact.kind in ("makes-landing", "makes-builders", "makes-point", "covers-outfield"):
        return kind == "runs-to-safety" and cause.points == effect.points
    is_deep = effect.theme is Theme.HOME_BOARD and effect.points[0] == 1
    return is_deep and effect.fact.kind == "makes-board" and cause.theme is Theme.CONTACT


def _for_gammons(reasons: PlayReasons) -> Cause | None:
    """Where the better play gains only by gammons, they and their cause make one reason."""
    gammons = next((each for each in reasons.causes if each.theme is Theme.GAMMON), None)
    if not gammons:
        return None
    pair, is_alone = reasons.pair, gammons.trial.remaining <= _FEW_WINS * gammons.trial.gap
    # An anchor that is given up is the mistake itself, and has its own sentence.
    is_alone &= not any(c.fact.kind in ("breaks-anchor", "leaves-anchor") for c in reasons.causes)
    is_told = {
        Theme.RETURN_SHOTS: is_alone
        and reasons.causes[0].theme not in _HELD
        and len(pair.worse.hits) > len(pair.better.hits),
        Theme.RACE: pair.better.own[OFF] > pair.worse.own[OFF],
        Theme.ANCHOR: is_alone,
        # That sentence is of one back checker, which the worse play may well move too.
        Theme.ESCAPE: is_alone and not any(c.fact.kind in _SEVERAL_RUN for c in reasons.causes),
    }
    is_quiet = not any(c.theme in (*HITTING, Theme.HOME_BOARD) for c in reasons.causes)
    for cause in reasons.causes:
        kind = _WITH_GAMMONS.get((gammons.fact.kind, cause.theme))
        is_told[Theme.BUILDERS] = is_alone and is_quiet and cause.fact.kind == "more-attackers"
        if kind and is_told[cause.theme] and cause.weight >= _SECOND * gammons.weight:
            fact = Fact(kind, **cause.fact.fields, **gammons.fact.fields)
            return replace(gammons, fact=fact, points=cause.points)
    return None
