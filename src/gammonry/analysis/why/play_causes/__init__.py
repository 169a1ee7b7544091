"""The themes that tell two plays apart. Each file reads some from the board, and tries them."""

from dataclasses import replace
from itertools import chain

from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.play_causes import (
    back_checkers,
    hits,
    results,
    safety,
    spares,
    structure,
)
from gammonry.analysis.why.play_causes.pair import Line, Pair

__all__ = ["Line", "Pair", "is_aside", "merits", "play_causes"]

_ASIDES = "has-returns", "cheaper-blot", "goes-for-gammon", "saves-gammon"
"""These facts say why a risk is cheap or what it comes to, and not what a play is for."""

_PLAIN_TO_SEE = hits.hits, back_checkers.anchor, structure.points, safety.shots
_ALL = (
    *_PLAIN_TO_SEE,
    back_checkers.advance,
    back_checkers.under_attack,
    back_checkers.contact,
    spares.builders,
    spares.prime_slot,
    spares.kept_slot,
    hits.too_soon,
    spares.timing,
    structure.containment,
    structure.second_checker,
    safety.loose_blots,
    safety.boldness,
    safety.coming_home,
    results.gammons,
    results.score,
    results.wastage,
)
_QUIET = (
    results.near_race,
    safety.tidied_blot,
    structure.broken_point,
    safety.thinner_rear,
    back_checkers.restored_anchor,
    back_checkers.too_far_up,
    back_checkers.freed_spare,
    spares.any_slot,
    structure.any_point,
    structure.restored_point,
    spares.ammunition,
)
"""These hold of too many plays to be weighed against the others, and are tried last, in turn."""


def play_causes(pair: Pair) -> list[Cause]:
    """Those that the engine confirms, weightiest first."""
    if any(line.after.position.is_over for line in pair.lines):
        return []
    tried = [cause for find in _ALL for cause in find(pair)]
    if any(cause.fact.kind == "goes-for-gammon" for cause in _confirmed(tried)):
        tried += spares.ammunition(pair)
    found = _confirmed(tried)
    undivided = [replace(cause, overlaps=False) for cause in tried if cause not in found]
    readings = chain([undivided], ([*find(pair)] for find in _QUIET))
    while all(map(is_aside, found)) and (more := next(readings, None)) is not None:
        found = _confirmed([*found, *more])
    return found


def is_aside(cause: Cause) -> bool:
    return cause.is_minor or cause.fact.kind in _ASIDES


def merits(pair: Pair) -> list[Cause]:
    """What makes the worse play tempting, weightiest first."""
    return _confirmed([cause for find in _PLAIN_TO_SEE for cause in find(pair.reversed())])


def _confirmed(causes: list[Cause]) -> list[Cause]:
    return sorted((each for each in causes if each.is_confirmed), key=lambda each: -each.weight)
