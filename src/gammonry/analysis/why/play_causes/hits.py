"""What a hit is for: the race, an attack, or a tempo."""

from collections.abc import Iterator
from dataclasses import replace

from gammonry.analysis.plans import GamePlan
from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import (
    BACK,
    BAR_POINT,
    BURIED,
    MIDPOINT,
    anchors,
    held,
    lead,
    prime,
    with_hits,
    without_hits,
)
from gammonry.analysis.why.causes import Cause, of_36
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.pair import Line, Pair, Rolls
from gammonry.rules import BAR, Roll
from gammonry.rules.steps import HOME, facing, rearmost

_FEWER_ROLLS = 6
_FEWER_ESCAPES = 9  # for a deep hit, which is mostly a tempo
_STRONG_BOARD = 4
_PRIME = 4
_FAR_BEHIND = 30  # pips, even after the hit


def hits(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    ours = [point for point in better.hits if point not in worse.hits]
    theirs = [point for point in worse.hits if point not in better.hits]
    # One hit far from home may matter more than two in the board.
    if not ours or (len(ours) < len(theirs) and ours[0] <= max(sum(worse.hits), MIDPOINT - 1)):
        return
    theme, fact, rolls = _purpose(pair, ours[0], has_other=bool(theirs))
    points = tuple(better.hits if fact.kind == "hits-two" else ours)
    # Either both plays hit, or neither does.
    boards = (
        (with_hits(better.board, theirs), with_hits(worse.board, ours)),
        (without_hits(better.board, ours), without_hits(worse.board, theirs)),
    )
    causes = (
        pair.changed(theme, fact, better=one, worse=other, points=points, counts_pips=True)
        for one, other in boards
    )
    cause = replace(max(causes, key=lambda cause: cause.weight), rolls=rolls or ())
    yield cause.halved() if fact.kind in ("hits-other-blot", "picks-and-passes") else cause


def too_soon(pair: Pair) -> Iterator[Cause]:
    """In a back game, the worse play would be better without its hit."""
    better, worse = pair.lines
    if worse.hits and not better.hits and pair.plan is GamePlan.BACK_GAME:
        fact, board = Fact("hits-too-soon"), without_hits(worse.board, worse.hits)
        yield pair.changed(Theme.TIMING, fact, worse=board, points=tuple(worse.hits))


def _purpose(pair: Pair, point: int, *, has_other: bool) -> tuple[Theme, Fact, Rolls | None]:
    better, worse = pair.lines
    on_bar, board = better.other[BAR], len(held(better.own, 1, HOME))
    theme = Theme.HIT if point > HOME else Theme.ATTACK
    if len(better.hits) > max(len(worse.hits), 1):
        return theme, Fact("hits-two", num=len(better.hits)), None
    if point > HOME and has_other and point > max(worse.hits):
        return theme, Fact("hits-farther", point=point, num=point), None
    if on_bar > max(worse.other[BAR], 1):
        return theme, Fact("hits-another", point=point, num=on_bar), None
    if point > BAR_POINT + 1 and -lead(better.board) >= _FAR_BEHIND and not has_other:
        return theme, Fact("hits-from-behind", point=point), None
    if point > BAR_POINT + 1:
        is_last = not any(worse.other[BACK - 1 :]) and not has_other
        is_runner = is_last and HOME < facing(point) == rearmost(worse.other)
        kind = "hits-runner" if is_runner else "hits-back"
        return theme, Fact(kind, point=point, num=point), None
    if better.own[point] >= 2:
        return Theme.ATTACK, pointing(pair, point), None
    row = prime(better.board)
    if len(row) >= _PRIME and point == row[-1] - 1:
        return Theme.PRIME_EDGE, Fact("hits-off-edge", point=point), None
    found, is_key = _threat_stopped(pair), HOME - 2 <= point < HOME
    # Where both plays hit, neither is the one that gains a tempo.
    if has_other and (not found or found[0] is Theme.TEMPO):
        if not better.own[point]:
            return theme, Fact("picks-and-passes", point=point), None
        passed = next(each for each in worse.hits if each not in better.hits)
        return theme, Fact("hits-other-blot", point=point, passed=passed), None
    if found and not (is_key and found[1].kind == "tempo-against-point"):
        return found[0], Fact(found[1].kind, point=point, **found[1].fields), found[2]
    if point > HOME:
        return theme, Fact("hits-back", point=point, num=point), None
    # A hitter that moves on has not hit loose.
    if pair.plan is GamePlan.BLITZ or board >= _STRONG_BOARD or not better.own[point]:
        return theme, Fact("hits-to-attack", point=point, size=board), None
    return theme, Fact("fights-for-point" if is_key else "hits-loose", point=point), None


def pointing(pair: Pair, point: int) -> Fact:
    """A point made on a blot is no gain of one, if another as near home goes for it."""
    high = HOME if point <= HOME else point + 2
    is_switch = len(held(pair.better.own, 1, high)) <= len(held(pair.before, 1, high))
    return Fact("switches-on-blot" if is_switch else "points-on-blot", points=[point])


def _threat_stopped(pair: Pair) -> tuple[Theme, Fact, Rolls] | None:
    """Find what the opponent would do with a whole roll, and cannot from the bar."""
    hitters = set(pair.better.hits)

    def hits_elsewhere(line: Line, roll: Roll) -> bool:
        return bool(set(line.hit_by(roll)) - hitters)

    found, has_anchor = [], bool(anchors(pair.better.other))
    for theme, kind, trait in (
        (Theme.TEMPO, "tempo-against-hit", hits_elsewhere),
        (Theme.TEMPO, "tempo-against-point", _makes_point),
        (Theme.ATTACK, "stops-second-anchor" if has_anchor else "stops-anchor", makes_anchor),
        (Theme.ATTACK, "stops-escape", escapes),
    ):
        ours, theirs = map(of_36, rolls := pair.rolls(trait))
        least = _FEWER_ESCAPES if trait is escapes and max(hitters) <= BURIED else _FEWER_ROLLS
        if trait is escapes and not _can_keep_in(pair.better):
            continue
        if theirs - ours >= least and (trial := pair.without_replies(rolls)).confirms:
            found.append((trial.carried, theme, Fact(kind, ours=ours, theirs=theirs), rolls))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _can_keep_in(line: Line) -> bool:
    """Whether an escape is what is at stake: it is the last checker, or one behind a blockade."""
    is_last = sum(line.other[BACK - 1 :]) == 1
    return is_last or max(len(prime(line.board)), len(held(line.own, 1, HOME))) >= _PRIME


def _makes_point(line: Line, roll: Roll) -> bool:
    return len(held(line.reply_to(roll), 1, BAR_POINT)) > len(held(line.other, 1, BAR_POINT))


def makes_anchor(line: Line, roll: Roll) -> bool:
    return bool(set(anchors(line.reply_to(roll))) - set(anchors(line.other)))


def escapes(line: Line, roll: Roll) -> bool:
    """Whether the opponent brings a checker out past the bar point."""
    past = facing(BAR_POINT)
    return sum(line.reply_to(roll)[past:]) < sum(line.other[past:])
