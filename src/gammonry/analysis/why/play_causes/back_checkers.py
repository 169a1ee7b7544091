"""The back checkers: anchoring, splitting, running, and staying for a shot."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from operator import attrgetter

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import (
    BACK,
    MIDPOINT,
    anchors,
    checkers,
    held,
    lead,
    moved,
    prime,
    split_up,
)
from gammonry.analysis.why.causes import Cause, of_36
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.pair import Line, Pair, Rolls
from gammonry.rules import BAR, OFF, ROLLS, Roll
from gammonry.rules.steps import HOME, facing, rearmost

_DEEPEST = BAR - 1
_ADVANCED = 21  # the deepest point that makes an advanced anchor
_PRIME = 4
_BLOCK = 3  # points in a row
_STACK = 4
_STRAGGLERS = 2
_STRONG_BOARD = 3
_MORE_ROLLS = 4
_OFTEN_HIT = 10  # rolls
_MORE_HITS = 0.02
_CLEAR_LEAD = 8
_FAVOURITE = 0.7  # of the games


def _anchors(line: Line) -> list[int]:
    """One that the opponent has all but passed is a point like any other."""
    behind = {point: sum(line.other[facing(point) + 1 : BAR]) for point in anchors(line.own)}
    return [point for point, num in behind.items() if num > (_STRAGGLERS if point < BACK else 0)]


def anchor(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    ours, theirs = _anchors(better), _anchors(worse)
    only = [point for point in ours if worse.own[point] < 2]
    if not only or better.after.position.is_race:
        return
    point, rivals = only[0], [point for point in theirs if better.own[point] < 2]
    is_kept = pair.before[point] >= 2
    # Nobody holds the deepest point for its own sake, until there is an attack to fear.
    if point == _DEEPEST and is_kept and len(held(better.other, 1, HOME)) < _STRONG_BOARD:
        return
    if rivals:
        board = moved(better.board, [point] * 2, rivals[:1] * 2)
        if rivals[0] > point:
            fact = Fact(
                "higher-anchor" if is_kept else "makes-higher-anchor", point=point, deeper=rivals[0]
            )
        elif is_kept or pair.before[rivals[0]] >= 2:
            return
        else:
            fact = Fact("better-point", point=point, points=[point], rival=rivals[:1])
    else:
        board = split_up(better.board, point)
        # If the other play runs both checkers together, it risks none of what a split would.
        gone = pair.differences(MIDPOINT, point)[1]
        if is_kept and not worse.own[point] and gone[1:2] == gone[:1] != []:
            board = moved(better.board, [point] * 2, gone)
        if theirs:
            fact = Fact("keeps-second-anchor" if is_kept else "second-anchor", point=point)
        elif is_kept:
            fact = Fact("breaks-anchor" if worse.own[point] else "leaves-anchor", point=point)
        else:
            fact = Fact("makes-anchor" if point < _DEEPEST - 1 else "makes-low-anchor", point=point)
    yield pair.changed(Theme.ANCHOR, fact, better=board, points=(point,))


def restored_anchor(pair: Pair) -> Iterator[Cause]:
    """The anchor is tried on the worse play's board, where what it guards may be at stake."""
    worse = pair.worse
    for cause in anchor(pair):
        point = cause.points[0]
        others = sorted(pair.differences(MIDPOINT, _DEEPEST)[1], key=lambda p: abs(p - point))
        board = moved(worse.board, others[: 2 - worse.own[point]], [point] * 2)
        if board[0][point] >= 2:
            yield pair.changed(Theme.ANCHOR, cause.fact, worse=board, points=(point,))


def advance(pair: Pair) -> Iterator[Cause]:
    """The better play has a back checker farther on."""
    better, worse = pair.lines
    ours, theirs = pair.differences()
    starts = [point for point in theirs if BACK - 1 <= point < BAR]
    if not starts or ours[:1] > starts[:1] or worse.after.position.is_race:
        return
    # With no opposing point in the way, or every opposing checker home, there is nothing to escape.
    if not held(better.other, facing(starts[0]) + 1) or rearmost(better.other) <= HOME:
        return
    ends = _ends(pair, starts[0])[: len(starts)]
    # A new or a higher anchor is a theme of its own.
    kept, others = _anchors(better), _anchors(worse)
    if not ends or len(kept) > len(others) or (set(kept) - set(others) and kept < others):
        return
    if not (reading := _reading(pair, starts, ends)):
        return
    theme, fact, end, rolls = reading
    # Either neither play moves it, or both do.
    causes = (
        pair.changed(theme, fact, better=moved(better.board, ends, starts), points=(end,)),
        pair.changed(theme, fact, worse=moved(worse.board, starts, ends), points=(end,)),
    )
    yield replace(max(causes, key=lambda cause: cause.weight), rolls=rolls or ())


def _reading(
    pair: Pair, starts: list[int], ends: list[int]
) -> tuple[Theme, Fact, int, Rolls | None] | None:
    """What a player would call the move, with the point that it reaches."""
    (better, worse), end = pair.lines, ends[0]
    if sum(better.own[BACK - 1 :]) < sum(worse.own[BACK - 1 :]):
        end = next((point for point in ends if point < BACK - 1), end)
    row = [facing(point) for point in prime((better.other, pair.before))]
    is_trapped = len(row) >= _PRIME and starts[0] > row[-1]
    is_both = pair.before[starts[0]] == 2 and not better.own[starts[0]]
    is_both &= better.own[end] - pair.before[end] == 2
    is_two = starts[1:2] == starts[:1] and len(ends) > 1 and max(ends) < BACK
    is_tidy = len(ends) == 1 and better.own[BACK - 1] != 1
    ahead, rolls = lead(better.board), None
    is_spare, is_entered = better.own[starts[0]] >= 2 and ahead < 0, pair.before[BAR] > 0
    is_freed = (is_spare and starts[0] < _DEEPEST - 1) or (
        better.own[starts[0]] >= 2 and is_entered
    )
    if is_trapped and end == row[-1] + 1 and not worse.own[end]:
        rolls = pair.rolls(lambda line, roll: _passes(line, roll, row[0]))
        theme, counts = Theme.PRIME_EDGE, {"ours": of_36(rolls[0]), "theirs": of_36(rolls[1])}
        is_more = counts["ours"] > counts["theirs"]
        fact = Fact("steps-to-edge" if is_more else "reaches-edge", point=end, **counts)
    elif is_trapped and _has_jumped(pair, row[0], end):
        theme, fact = Theme.ESCAPE, Fact("jumps-prime", size=len(row))
    elif end < BACK - 1 <= rearmost(better.own) and pair.before[end] and is_tidy:
        theme, fact = Theme.ESCAPE, Fact("runs-to-safety", points=[end])
    elif better.other[BAR] and len(held(better.own, 1, HOME)) > _STRONG_BOARD:
        theme, fact = Theme.ESCAPE, Fact("moves-while-free", point=end)
    elif end >= BACK or (end == BACK - 1 and not is_freed and _stays_up(pair, starts[0])):
        kind = _stepping(pair, starts[0], end, row)
        end = min(point for point in ends if point >= BACK - 1)
        if pair.before[end] >= 2 and worse.own[starts[0]] == 1:
            kind = "joins-anchor"
        elif worse.own[end] > pair.before[end]:
            return None  # Both plays go there.
        theme, fact = Theme.SPLIT, Fact(kind, point=end, start=starts[0])
    elif better.after.position.is_race and ahead > 0:
        theme, fact = Theme.RACE, Fact("breaks-contact", num=ahead)
    elif is_both or (pair.before[starts[0]] - better.own[starts[0]] == 2 and is_two):
        theme, fact = Theme.ESCAPE, Fact("runs-two", point=starts[0])
    elif rearmost(better.own) < BACK - 1 and sum(pair.before[BACK - 1 :]) > 1:
        theme, fact = Theme.ESCAPE, Fact("runs-all")
    elif rearmost(better.own) < BACK - 1:
        theme = Theme.ESCAPE
        fact = Fact("runs-last-ahead", num=ahead) if ahead >= _CLEAR_LEAD else Fact("runs-last")
    elif _is_stacked(pair, starts[0]) and not is_spare:
        theme, fact = Theme.ESCAPE, Fact("unstacks-back", point=end, start=starts[0])
    elif ahead >= _CLEAR_LEAD:
        theme, fact = Theme.RACE, Fact("runs-ahead", num=ahead)
    else:
        is_urgent = max(len(row), len(held(better.other, 1, HOME))) >= _BLOCK
        kind = "frees-spare" if is_spare else "runs-one" if is_urgent else "runs-freely"
        theme, fact = Theme.ESCAPE, Fact(kind)
    return theme, fact, end, rolls


def _has_jumped(pair: Pair, far_end: int, end: int) -> bool:
    """A checker that stops in the gap of a broken prime has not got past it."""
    own, other = pair.better.board
    is_in_gap = end == far_end - 1 and other[facing(end - 1)] >= 2
    return end < far_end and not is_in_gap and sum(own[far_end:]) < sum(pair.before[far_end:])


def _stays_up(pair: Pair, start: int) -> bool:
    """Whether a checker goes to the opponent's bar point for an anchor, and not to run on."""
    own = pair.better.own
    has_partner = own[BACK - 1] == 1 and any(own[BACK:BAR]) and not anchors(own)
    is_early = max(len(held(side, 1, HOME)) for side in pair.better.board) < _STRONG_BOARD
    is_level = lead(pair.better.board) < _CLEAR_LEAD
    return _splits(pair, start, BACK - 1) or (has_partner and is_early and is_level)


def _stepping(pair: Pair, start: int, end: int, row: list[int]) -> str:
    """What a step inside the opponent's board is for. `row` is the opponent's longest."""
    if _is_stacked(pair, start):
        return "unstacks-back"
    if _splits(pair, start, end):
        return "splits-back"
    own = pair.better.own
    if end <= _ADVANCED and sum(own[end:]) > 1 and not held(own, BACK - 1, _ADVANCED):
        return "steps-for-anchor"
    return "steps-up" if len(row) >= _BLOCK and row[0] < end else "steps-out"


def _is_stacked(pair: Pair, point: int) -> bool:
    return pair.before[point] >= _STACK and pair.better.own[point] < pair.before[point]


def freed_spare(pair: Pair) -> Iterator[Cause]:
    """The plays differ only in that one frees a spare back checker, and the other moves deep."""
    (better, worse), (ours, theirs) = pair.lines, pair.differences()
    if not 0 < len(theirs) == len(ours) <= 2 or pair.has_race or better.other != worse.other:
        return
    start, deep = theirs[0], theirs[-1]
    is_spare = BACK <= start < BAR and better.own[start] >= 2 and ours[0] < BACK
    if is_spare and deep <= HOME and worse.own[deep] > pair.before[deep]:
        fact, board = Fact("frees-spare"), moved(worse.board, theirs, ours)
        yield pair.changed(Theme.TIMING, fact, worse=board, points=(start,))


def _ends(pair: Pair, start: int) -> list[int]:
    """Where the better play may have taken a checker that the worse has on `start`."""
    own, roll = pair.better.own, pair.better.before.roll
    ends = [p for p in pair.differences()[0] if p < start and own[p] > pair.before[p]]
    if roll is None or own[start] >= pair.before[start]:
        return ends
    # A point that only another checker can have reached comes last.
    dice = Roll.of(roll).dice
    if not pair.before[BAR]:
        return sorted(ends, key=lambda p: start - p not in (*dice, *accumulate(dice)))
    return sorted(ends, key=lambda p: BAR - p in dice and start - p not in dice)


def _splits(pair: Pair, start: int, end: int) -> bool:
    """Whether the better play parts checkers, and does not just move one that was alone."""
    was_alone = any(pair.before[p] == 1 > pair.better.own[p] for p in range(start, BAR))
    kept = anchors(pair.better.own)
    # There is no better anchor to play for with two, with a higher one, or with all checkers out.
    is_settled = len(kept) > 1 or min(kept, default=BAR) < end or rearmost(pair.better.own) < BACK
    # With a strong board, a checker goes to the bar point so as to go on, and not to stay.
    is_settled |= end < BACK and len(held(pair.better.own, 1, HOME)) > _STRONG_BOARD
    # Both plays may split, and the better one farther.
    is_farther = pair.before[_DEEPEST] == 2 and pair.better.own[_DEEPEST] == 1
    is_parted = (pair.worse.own[start] >= 2 or is_farther) and pair.better.own[end] == 1
    return is_parted and not was_alone and not is_settled


def _is_split(pair: Pair, start: int, end: int) -> bool:
    """Whether the worse play alone makes two blots of an anchor."""
    kept = min(pair.before[start], pair.better.own[start])
    return kept > 1 == pair.worse.own[start] == pair.worse.own[end]


def _passes(line: Line, roll: Roll, far_end: int) -> bool:
    behind = sum(line.own[far_end:])
    return any(sum(own[far_end:]) < behind for own, _ in line.next_boards[roll])


def under_attack(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    if checkers(better.own, BACK) == checkers(worse.own, BACK):
        return

    def attacked(line: Line, roll: Roll) -> list[int]:
        return [point for point in line.hit_by(roll) if point >= BACK]

    fewer, more = map(of_36, rolls := pair.rolls(attacked))
    # The count would mislead if the better play is hit nearly as often elsewhere.
    ours, theirs = map(of_36, pair.rolls(Line.hit_by))
    if more - fewer < _MORE_ROLLS or 3 * (theirs - ours) < more - fewer:
        return
    hit = Counter(point for roll in rolls[1] for point in attacked(worse, roll))
    point = max(hit, key=lambda point: (better.own[point] != 1, hit[point]))
    is_moved_up = worse.own[point] > max(pair.before[point], better.own[point])
    kind = "moves-into-attack" if is_moved_up else "stays-under-attack"
    if is_moved_up and not pair.before[BAR] and _is_split(pair, rearmost(better.own), point):
        kind = "splits-into-attack"
    fact = Fact(kind, point=point, ours=fewer, theirs=more)
    theme = Theme.SPLIT if is_moved_up else Theme.BLOTS
    yield Cause(theme, fact, pair.without_replies(rolls), (point,), rolls)


def too_far_up(pair: Pair) -> Iterator[Cause]:
    """The worse play brings a blot up to where it is hit, though no few rolls make the gap."""
    worse, (ours, theirs) = pair.worse, pair.differences(BACK - 1, _DEEPEST)
    for point in theirs if ours else ():
        hits = of_36(roll for roll in ROLLS if point in worse.hit_by(roll))
        if point < ours[0] and worse.own[point] == 1 > pair.before[point] and hits >= _OFTEN_HIT:
            fact, board = Fact("too-far-up", point=point), moved(worse.board, [point], ours)
            yield pair.changed(Theme.SPLIT, fact, worse=board, points=(point,))


def contact(pair: Pair) -> Iterator[Cause]:
    """The better play keeps a checker where it may get a shot."""
    better, worse = pair.lines
    if better.after.position.is_race or better.other != worse.other:
        return
    ours, theirs = pair.differences()
    behind = -lead(better.board)
    stays = [p for p in ours if p >= MIDPOINT and p > max(theirs, default=0)]
    is_last = worse.after.position.is_race
    is_farther_back = rearmost(better.own) > rearmost(worse.own)
    is_farther_back &= bool(stays and (pair.before[stays[0]] or pair.before[BAR]))
    # A clear favourite stays back for a second checker, and not because of the race.
    is_trailing = behind >= _CLEAR_LEAD and better.outcome.chances.win < _FAVOURITE
    if stays and theirs and (is_last or (is_farther_back and is_trailing)):
        if behind <= 0:
            fact = Fact("waits-in-contact")
        else:
            fact = Fact("keeps-contact" if is_last else "stays-back", num=behind, point=stays[0])
        board = moved(better.board, stays, theirs)
        yield pair.changed(Theme.CONTACT, fact, better=board, points=(stays[0],))
    elif stays and theirs and theirs[0] >= BACK and _is_split(pair, stays[0], theirs[0]):
        fact = Fact("early-split", point=stays[0])
        board = moved(better.board, stays[:1], theirs)
        yield pair.changed(Theme.SPLIT, fact, better=board, points=(stays[0],)).halved()
    if not ours or (ours[0] < MIDPOINT and not any(better.other[BACK - 1 :])):
        return
    if better.own[OFF] > worse.own[OFF]:
        return  # The checker off is the reason, and those left behind are no spares.
    # The exact count is slow, so it is made only where the search's own plays show a reason.
    for find in (attrgetter("likely_hits"), attrgetter("next_hits")):
        trial, more, fewer = pair.without_next_hits(find)
        if more - fewer < max(_MORE_HITS, fewer / 8) or not trial.confirms:
            return
    point = ours[0]
    is_moved_up = point >= BACK - 1 and theirs[0] > point
    if is_moved_up and _splits(pair, theirs[0], point) and not pair.before[point]:
        theme, kind = Theme.SPLIT, "splits-for-shots"
        point = min(p for p in ours if p >= BACK - 1 and better.own[p] > pair.before[p])
    elif is_moved_up and sum(better.own[BACK:]) < min(
        sum(pair.before[BACK:]), sum(worse.own[BACK:])
    ):
        theme, kind = Theme.ESCAPE, "runs-for-shots"
    elif point >= MIDPOINT:
        is_left = better.own[point:BAR] == pair.before[point:BAR] and point > theirs[0]
        is_staying = is_left or (is_farther_back and better.own[point] >= pair.before[point])
        theme, kind = Theme.CONTACT, "stays-for-shots" if is_staying else "more-shots"
    else:
        theme, kind = Theme.BUILDERS, "aims-at-blot"
    cause = Cause(theme, Fact(kind, point=point, often=more, seldom=fewer), trial, (point,))
    # After a split, more shots are one gain among several, and many are return shots. Nor does
    # the leader in the race wait for one.
    yield cause.halved() if is_moved_up or (theme is Theme.CONTACT and behind < 0) else cause
