"""The counts that a coach would mention: what the better play does and the other does not."""

from collections.abc import Iterator

from gammonry.analysis.why import replies
from gammonry.analysis.why.counts import BURIED, of_36
from gammonry.analysis.why.reasons import PlayReasons
from gammonry.analysis.why.words import counted, point_names
from gammonry.rules import BAR

_SHOTS_MATTER = 0.35  # of the better play's gain, on the rolls that hit only after the other
_LONG_PRIME = 4
_MIDPOINT = 13
_BACK = 24  # nobody holds this point for its own sake


def facts(reasons: PlayReasons) -> Iterator[str]:
    """The weightiest first."""
    yield from _hits(reasons)
    yield from _contact(reasons)
    yield from _points(reasons)
    yield from _checkers(reasons)


def _hits(reasons: PlayReasons) -> Iterator[str]:
    ours, theirs = reasons.better.counts, reasons.worse.counts
    only_ours = [point for point in ours.hit if point not in theirs.hit]
    if len(ours.hit) > max(len(theirs.hit), 1):
        yield f"hits {len(ours.hit)} checkers"
    elif only_ours:
        yield f"hits on the {only_ours[0]}-point{' instead' if theirs.hit else ''}"
    elif len(theirs.hit) > len(ours.hit):
        yield f"passes up the {'extra ' if ours.hit else ''}hit"
    # Fewer shots are a reason only if the hits are where the other play loses.
    costly = [t for t in reasons.throws if t.worse.hits_a_shot and not t.better.hits_a_shot]
    shots, other_shots = of_36(ours.shots), of_36(theirs.shots)
    if shots < other_shots and replies.share(costly, reasons.throws) > _SHOTS_MATTER:
        aside = " (back checkers aside)" if ours.attacks and not shots else ""
        yield f"leaves {counted(shots, 'shot')} rather than {other_shots}{aside}"


def _contact(reasons: PlayReasons) -> Iterator[str]:
    is_race = reasons.better.after.position.is_race
    if is_race != reasons.worse.after.position.is_race:
        own, other = reasons.better.counts.pips
        standing = f"{counted(abs(own - other), 'pip')} {'ahead' if own < other else 'behind'}"
        race = "level in the race" if own == other else standing
        yield f"{'breaks' if is_race else 'keeps'} contact while {race}"


def _points(reasons: PlayReasons) -> Iterator[str]:
    ours, theirs = reasons.better.counts, reasons.worse.counts
    after = reasons.better.after.position
    if after.is_race or reasons.worse.after.position.is_race:
        return
    # A point deep in the board is seldom the reason, unless there is a checker to keep out.
    is_attack = bool(after.mover[BAR])
    if made := [p for p in ours.made if p not in theirs.made and (p > BURIED or is_attack)]:
        yield f"makes {point_names(made)}"
    if len(ours.prime) > len(theirs.prime) and len(ours.prime) >= _LONG_PRIME:
        yield f"holds {len(ours.prime)} points in a row"
    if kept := [point for point in theirs.given_up if point not in (*ours.given_up, _BACK)]:
        yield f"keeps {point_names(kept)}"
    left = [p for p in ours.given_up if p not in theirs.given_up and not after.opponent[p]]
    if cleared := [point for point in left if point <= _MIDPOINT and not ours.back]:
        yield f"clears {point_names(cleared)}"


def _checkers(reasons: PlayReasons) -> Iterator[str]:
    ours, theirs = reasons.better.counts, reasons.worse.counts
    is_race = reasons.better.after.position.is_race and reasons.worse.after.position.is_race
    if ours.off > theirs.off:
        more = counted(ours.off - theirs.off, "more checker")
        yield f"takes {more if theirs.off else counted(ours.off, 'checker')} off"
    if is_race and ours.outside < theirs.outside:
        yield f"brings {counted(theirs.outside - ours.outside, 'more checker')} home"
    elif is_race and ours.homeward < theirs.homeward:
        yield f"spends {counted(theirs.homeward - ours.homeward, 'more pip')} on coming home"
    if ours.off == theirs.off and len(ours.gaps) < len(theirs.gaps):
        yield f"leaves {counted(len(ours.gaps), 'gap')} rather than {len(theirs.gaps)}"
    if ours.back < theirs.back:
        yield f"gets {counted(theirs.back - ours.back, 'checker')} out of the opponent's board"
    elif ours.back > theirs.back and not is_race:
        yield f"keeps {counted(ours.back, 'checker')} back"
    if ours.buried < theirs.buried and ours.outside and not is_race:
        yield f"keeps {counted(theirs.buried - ours.buried, 'more checker')} in play"
    if len(ours.blots) < len(theirs.blots) and of_36(ours.shots) < of_36(theirs.shots):
        yield f"leaves {counted(len(ours.blots), 'blot')} rather than {len(theirs.blots)}"
