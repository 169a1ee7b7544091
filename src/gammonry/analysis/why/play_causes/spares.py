"""The spare checkers: builders, slots, and those kept in play."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gammonry.analysis.plans import GamePlan
from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import (
    BACK,
    BAR_POINT,
    BURIED,
    MIDPOINT,
    buried,
    held,
    moved,
    prime,
    tucked,
)
from gammonry.analysis.why.causes import Cause, of_36
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.pair import Line, Pair
from gammonry.rules import BAR, Roll
from gammonry.rules.steps import HOME, Side, facing, rearmost

_MORE_ROLLS = 3
_MOSTLY = 2 / 3
_GOOD_POINTS = 3, 9  # the lowest and the highest that a builder is for
_ZONE = 11  # a checker here or nearer home bears on the home board
_STACK = 5
_LONG_PRIME = 5
_STRONG_BOARD = 4
_WANTED = 5, 4, 7, 6, 3, 8, 2
"""The points that builders are for, the best first."""


def builders(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    ours, theirs = pair.differences(1, MIDPOINT)
    low = 1 if better.other[BAR] else _GOOD_POINTS[0]

    def good(side: Side) -> set[int]:
        return set(held(side, low, _GOOD_POINTS[1]))

    # A point that may be made next turn is no answer to one that the other play has made.
    if not ours or len(good(better.own)) < len(good(worse.own)) or pair.has_race:
        return

    def makes_point(line: Line, roll: Roll) -> bool:
        return any(len(good(own)) > len(good(line.own)) for own, _ in line.next_boards[roll])

    ours = [point for point in ours if point not in better.hits]
    slots = [
        p for p in ours if better.own[p] == 1 > pair.before[p] and _GOOD_POINTS[0] <= p <= BAR_POINT
    ]
    spares = [p for p in ours if better.own[p] != 2 and HOME - 2 <= p <= _ZONE]
    more, fewer = map(of_36, rolls := pair.rolls(makes_point))
    is_level = len(held(better.own, 1, _ZONE)) >= len(held(worse.own, 1, _ZONE))
    if more - fewer >= _MORE_ROLLS and good(better.own) == good(worse.own) and is_level:
        kind = "slots-point" if slots else "more-builders"
        fact = Fact(kind, ours=more, theirs=fewer, points=slots[:1], low=low, high=_GOOD_POINTS[1])
        where = tuple(slots[:1] or spares)
        cause = Cause(Theme.BUILDERS, fact, pair.without_next_rolls(rolls), where, rolls)
        cause = cause if slots else _covering(pair, cause)
        # The same rolls may differ for the back checkers' sake.
        yield cause.halved() if any(pair.differences(MIDPOINT + 1)) else cause
    for point in dict.fromkeys(slots + spares):
        if point not in _prime_slots(pair):
            yield from _placed(pair, point, theirs, is_slot=point in slots)
    covers = [p for p in spares if slots and better.own[p] > pair.before[p] and p not in slots]
    if covers := [p for p in covers if 0 < p - slots[0] <= HOME]:
        both = [covers[0], slots[0]]
        homes = [p for p in held(better.own, 1, MIDPOINT) if pair.before[p] > better.own[p]]
        fact = Fact("slots-with-cover", points=slots[:1], rival=covers[:1])
        board = moved(better.board, both, homes + homes)
        yield pair.changed(Theme.BUILDERS, fact, better=board, points=tuple(both))


def _covering(pair: Pair, builders: Cause) -> Cause:
    """Name the blot that the builders are for, if its cover makes most of the difference."""
    own, fields = pair.better.own, builders.fact.fields
    for point in (p for p in _WANTED if own[p] == 1 and fields["low"] <= p <= BAR_POINT):

        def covers(line: Line, roll: Roll, point: int = point) -> bool:
            kept = {point, *held(line.own, 1, BAR_POINT)}
            return any(kept <= set(held(after)) for after, _ in line.next_boards[roll])

        more, fewer = map(of_36, rolls := pair.rolls(covers))
        if more - fewer >= max(_MORE_ROLLS, _MOSTLY * (fields["ours"] - fields["theirs"])):
            fact = Fact("has-cover", points=[point], ours=more, theirs=fewer)
            trial = pair.without_next_rolls(rolls)
            cause = Cause(Theme.BUILDERS, fact, trial, (point,), rolls)
            if cause.weight >= _MOSTLY * builders.weight:
                return cause
    return builders


def _prime_slots(pair: Pair) -> dict[int, int]:
    """The better play's own slots that would complete a long prime, each with its length."""
    own, other = pair.better.board
    slots = [p for p in range(_GOOD_POINTS[0], MIDPOINT) if own[p] == 1 and not pair.worse.own[p]]
    rows = {p: prime(((*own[:p], 2, *own[p + 1 :]), other)) for p in slots}
    least = max(_LONG_PRIME, len(prime(pair.worse.board)) + 1)
    return {
        p: len(row)
        for p, row in rows.items()
        if p in row and least <= len(row) <= HOME and p not in pair.better.hits
    }


def prime_slot(pair: Pair) -> Iterator[Cause]:
    for point, size in _prime_slots(pair).items():
        fact = Fact("slots-prime", points=[point], size=size)
        board = tucked(pair.better.board, [point])
        if places := [p for p in pair.differences(1, MIDPOINT)[1] if pair.better.own[p] >= 2]:
            board = moved(pair.better.board, [point], places[-1:])
        yield pair.changed(Theme.PRIME, fact, better=board, points=(point,))


def kept_slot(pair: Pair) -> Iterator[Cause]:
    """The worse play moves a slot deeper, which the better one leaves to be covered."""
    (better, worse), (ours, theirs) = pair.lines, pair.differences(1, HOME)
    if pair.has_race or rearmost(better.own) <= HOME:
        return
    for point in ours:
        deeper = [p for p in theirs if p < point and worse.own[p] > max(pair.before[p], 2)]
        if deeper and pair.before[point] == better.own[point] == 1:
            fact, board = Fact("keeps-slot", points=[point]), moved(better.board, [point], deeper)
            yield pair.changed(Theme.BUILDERS, fact, better=board, points=(point,))


def any_slot(pair: Pair) -> Iterator[Cause]:
    """The better play starts good points. Those that nothing can hit yet come first."""
    better, (ours, theirs) = pair.better, pair.differences(1, MIDPOINT)
    slots = [p for p in ours if better.own[p] == 1 and _GOOD_POINTS[0] <= p <= BAR_POINT]
    slots = [p for p in slots if not pair.before[p] and p not in better.hits]
    safe = [p for p in slots if p < facing(rearmost(better.other))]
    slots = safe or slots[-1:]
    if slots and theirs and not pair.has_race:
        board = moved(better.board, slots, theirs[-len(slots) :])
        fact = Fact("builds-board" if safe else "starts-point", points=slots)
        yield pair.changed(Theme.BUILDERS, fact, better=board, points=tuple(slots))


def ammunition(pair: Pair) -> Iterator[Cause]:
    """More checkers come to bear on an opponent who is on the bar, or has no high anchor."""
    better, worse = pair.lines
    ours, theirs = (sum(line.own[HOME - 2 : _ZONE + 1]) for line in pair.lines)
    is_anchored = held(better.other, BACK - 1, BACK + 2) and not better.other[BAR]
    if ours <= theirs or rearmost(better.other) < BACK or is_anchored or _holds_back(pair):
        return
    ends = pair.differences(HOME - 2, _ZONE)[0]
    starts = [*pair.differences(_ZONE + 1, MIDPOINT)[1], *pair.differences(1, HOME - 3)[1]]
    num, fewer = (sum(line.own[1 : _ZONE + 1]) for line in pair.lines)
    if starts and num > fewer:
        fact, board = (
            Fact("more-attackers", num=num, theirs=fewer),
            moved(worse.board, starts, ends),
        )
        yield pair.changed(Theme.BUILDERS, fact, worse=board, points=tuple(ends))


def _holds_back(pair: Pair) -> bool:
    """Whether it is the worse play alone that puts the opponent on the bar."""
    return bool(pair.worse.hits) and not pair.better.other[BAR]


def _placed(pair: Pair, point: int, theirs: list[int], *, is_slot: bool) -> Iterator[Cause]:
    """Try one spare where the other play has one, or else where it came from."""
    better, worse = pair.lines
    safe = [p for p in held(better.own, 1, MIDPOINT) if p != point]
    places = [p for p in theirs if p in safe] or [p for p in safe if pair.before[p] > better.own[p]]
    if not places:
        return
    place = min(places, key=lambda p: abs(p - point))
    in_zone = [sum(line.own[1 : _ZONE + 1]) for line in pair.lines]
    is_brought = better.own[point] > pair.before[point]
    is_stacked = worse.own[place] >= max(_STACK, better.own[place] + 1)
    aims = [p for p in _WANTED if 0 < point - p <= HOME and better.own[p] < 2]
    if len(held(better.own, 1, HOME)) < _STRONG_BOARD and not better.other[BAR]:
        aims = [p for p in aims if p > BURIED]
    aims = sorted((p for p in aims if better.other[facing(p)] < 2), key=lambda p: -better.own[p])
    if is_slot:
        is_safe = point < facing(rearmost(better.other))
        fact = Fact("builds-board" if is_safe else "starts-point", points=[point])
    elif pair.plan is GamePlan.BLITZ and in_zone[0] > in_zone[1] and not _holds_back(pair):
        fact = Fact("more-attackers", num=in_zone[0], theirs=in_zone[1])
    elif is_brought and is_stacked and better.own[point] < better.own[place]:
        fact = Fact("unstacks-spare", points=[point], rival=[place], num=worse.own[place])
        fact = fact.having(is_unstacked=better.own[place] < pair.before[place])
    elif aims:
        kind = "places-builder" if is_brought else "keeps-builder"
        fact = Fact(kind, points=[point], rival=sorted(aims[:2], reverse=True))
    else:
        return
    board = moved(better.board, [point], [place])
    cause = pair.changed(Theme.BUILDERS, fact, better=board, points=(point,))
    # A spare that is not moved is worth what the other play does with it, and that is the cause.
    if fact.kind != "keeps-builder":
        is_alike = held(better.own, 1, MIDPOINT) == held(worse.own, 1, MIDPOINT)
        yield cause if is_alike else cause.halved()
    elif deep := _buried(pair):
        yield replace(
            cause.halved(), theme=Theme.TIMING, fact=_burying(pair, deep), points=tuple(deep)
        )
    else:
        yield cause.halved()


def _buried(pair: Pair) -> list[int]:
    """Where the worse play alone puts checkers out of play."""
    ours, theirs = (buried(line.own) for line in pair.lines)
    deep = [p for p in pair.differences()[1][::-1] if p in theirs]
    arrived = Counter({p: pair.worse.own[p] - pair.before[p] for p in deep})
    deep = list((Counter(deep) & arrived).elements())
    return deep[: max(len(theirs) - len(ours), 0)]


def _burying(pair: Pair, deep: list[int]) -> Fact:
    if not deep[1:] and deep[0] in set(pair.worse.hits) - set(pair.better.hits):
        return Fact("hits-too-deep", points=deep)
    return Fact("buries-checkers", num=len(deep), points=sorted(set(deep), reverse=True))


def timing(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    if pair.has_race:
        return
    ours, _ = pair.differences(1, MIDPOINT)
    if (deep := _buried(pair)) and rearmost(worse.own) > HOME:
        live = [p for p in ours[::-1] if p > _GOOD_POINTS[0]] or [HOME]
        # The checker goes where the better play has one, or else to a point where it is safe.
        safe = held(worse.own, HOME, BAR_POINT + 1)[-1:] or live
        fact, where = _burying(pair, deep), tuple(deep)
        boards = {moved(worse.board, deep, ends + ends[-1:] * len(deep)) for ends in (live, safe)}
        causes = (pair.changed(Theme.TIMING, fact, worse=each, points=where) for each in boards)
        cause = max(causes, key=lambda each: each.weight)
        # To bring a blot back into play also takes away the shots at it.
        in_range = set[int]().union(*worse.targets.values()) - set(worse.hits)
        yield cause.halved() if in_range & set(deep) else cause
    if rearmost(worse.own) < BACK - 1:
        return

    def crunches(line: Line, roll: Roll) -> bool:
        size = len(held(line.own, 3, BAR_POINT + 1))
        return all(len(held(own, 3, BAR_POINT + 1)) < size for own, _ in line.next_boards[roll])

    fewer, more = map(of_36, rolls := pair.rolls(crunches))
    is_as_strong = len(held(better.own, 3, BAR_POINT + 1)) >= len(held(worse.own, 3, BAR_POINT + 1))
    if more - fewer >= _MORE_ROLLS and is_as_strong:
        fact = Fact("keeps-timing", ours=fewer, theirs=more, low=3, high=BAR_POINT + 1)
        yield Cause(Theme.TIMING, fact, pair.without_next_rolls(rolls), rolls=rolls)
