"""The points that the side holds, and the checkers that they keep in."""

from collections.abc import Iterator
from itertools import product

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import (
    BACK,
    BAR_POINT,
    MIDPOINT,
    checkers,
    held,
    moved,
    prime,
    split_up,
    tucked,
    with_hits,
)
from gammonry.analysis.why.causes import Cause, of_36
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.hits import escapes, pointing
from gammonry.analysis.why.play_causes.pair import Line, Pair
from gammonry.rules import BAR, OFF, Roll
from gammonry.rules.steps import HOME, Board, facing, rearmost

_PRIME = 4
_MORE_ROLLS = 3
_STRAGGLERS = 2
_SMALL_BOARD = 3
_SHIFT = 3  # pips
_LOWEST = 3  # of the points that are worth holding for their own sake
_MANY_OFF = 6  # with so many borne off, one checker closed out may still win


def _unshared(pair: Pair) -> tuple[set[int], set[int]]:
    """The points that only the better play holds, and those that only the worse does."""
    ours, theirs = (set(held(line.own, 1, BACK - 2)) for line in pair.lines)
    return ours - theirs, theirs - ours


def best_point(pair: Pair) -> Iterator[Cause]:
    better, (ours, _) = pair.better, _unshared(pair)
    # With no checker back on either side, no hit is likely enough for a point to matter.
    if not ours or better.after.position.is_race or max(map(rearmost, better.board)) <= MIDPOINT:
        return
    each = [_tried(pair, point, better=_without(pair, point)) for point in ours]
    # In a small board the 1-point is what a play settles for, so as to keep a point elsewhere.
    if len(held(better.own, 1, HOME)) <= _SMALL_BOARD and pair.before[1] < 2:
        each = [cause for cause in each if cause.points[0] > 1 and cause.is_confirmed] or each
    yield max(each, key=lambda cause: cause.weight)


def _without(pair: Pair, point: int) -> Board:
    """Checkers far from any other point stay out there, as to tuck them in would bury them."""
    board = pair.better.board
    if any(0 < abs(point - other) <= HOME for other in held(board[0], 1, BACK - 2)):
        return tucked(board, [point])
    rivals = _outside_rivals(pair, point)
    return moved(board, [point] * 2, rivals[:1] * 2) if rivals else split_up(board, point)


def _outside_rivals(pair: Pair, point: int) -> list[int]:
    """Where the worse play holds a point near this one, on the opponent's half of the board."""
    return [p for p in _unshared(pair)[1] if min(p, point) > MIDPOINT and abs(p - point) <= HOME]


def restored_point(pair: Pair) -> Iterator[Cause]:
    """The worse play is given the point, with the checkers that it has elsewhere instead."""
    worse = pair.worse
    for cause in best_point(pair):
        point = cause.points[0]
        others = sorted(pair.differences(1, BACK - 2)[1], key=lambda p: abs(p - point))
        board = moved(worse.board, others[: 2 - worse.own[point]], [point] * 2)
        if board[0][point] >= 2:
            yield _tried(pair, point, worse=board)


def any_point(pair: Pair) -> Iterator[Cause]:
    """A point that is said to be worth more than another is tried in that one's place."""
    for cause in best_point(pair):
        point, rival = cause.points[0], cause.fact.fields.get("rival")
        board = rival and moved(pair.better.board, [point] * 2, rival * 2)
        yield _tried(pair, point, better=board) if board else cause


def _tried(
    pair: Pair, point: int, *, better: Board | None = None, worse: Board | None = None
) -> Cause:
    theme, fact = _point(pair, point, _unshared(pair)[1])
    row = prime(pair.better.board) if theme is Theme.PRIME else []
    where, is_by_pips = (point, *row), theme is Theme.CLEARING
    return pair.changed(
        theme, fact, better=better, worse=worse, points=where, counts_pips=is_by_pips
    )


def points(pair: Pair) -> Iterator[Cause]:
    """A point is no reason if the other play has as good a one."""
    better, worse = map(tucked, (line.board for line in pair.lines), _unshared(pair))
    for best in best_point(pair):
        both = pair.changed(best.theme, best.fact, better=better, worse=worse, points=best.points)
        lesser = min(best, both, key=lambda cause: cause.weight)
        yield max([lesser, *_shifted(pair)], key=lambda cause: cause.weight)


def _shifted(pair: Pair) -> Iterator[Cause]:
    """Each play holds a point near the other's, and the better one's makes the longer prime."""
    (ours, theirs), board = _unshared(pair), pair.better.board
    row = prime(board)
    if len(row) > max(len(prime(pair.worse.board)), _PRIME - 1):
        for point, rival in product(ours & set(row), theirs):
            if abs(point - rival) <= _SHIFT and pair.before[point] < 2:
                yield _tried(pair, point, better=moved(board, [point] * 2, [rival] * 2))


def broken_point(pair: Pair) -> Iterator[Cause]:
    """The worse play alone breaks a good point of the board, for checkers that it moves deeper."""
    worse, (ours, theirs) = pair.worse, _unshared(pair)
    if pair.has_race or any(point <= HOME for point in theirs) or worse.own[OFF]:
        return
    for point in sorted(p for p in ours if _LOWEST <= p <= HOME and pair.before[p] >= 2):
        deeper = pair.differences(1, point - 1)[1][: 2 - worse.own[point]]
        if worse.own[point] + len(deeper) == 2:
            yield _tried(pair, point, worse=moved(worse.board, deeper, [point] * 2))


def _point(pair: Pair, point: int, theirs: set[int]) -> tuple[Theme, Fact]:
    better, worse = pair.lines
    is_kept, row = pair.before[point] >= 2, prime(better.board)
    if point in better.hits and point not in worse.hits and not is_kept:
        return Theme.ATTACK, pointing(pair, point)
    is_board = not row or row[0] < HOME or (row[0] == HOME and better.other[BAR] > 0)
    # A point that is given up is spoken of on the board that the worse play leaves.
    own, other = (worse if is_kept else better).board
    is_longer = point in row and len(row) > max(len(prime(worse.board)), _PRIME - 1)
    was_prime = len(prime((pair.before, other))) >= _PRIME
    if not is_board and is_longer and (was_prime or not is_kept):
        return Theme.PRIME, Fact(
            "keeps-prime" if is_kept else "makes-prime", points=[point], size=len(row)
        )
    rivals = [p for p in theirs if pair.before[p] < 2 and p < MIDPOINT]
    if point <= HOME:
        theme, size = Theme.HOME_BOARD, len(held(better.own, 1, HOME))
        if is_kept and size <= len(held(worse.own, 1, HOME)):
            kind = "switches-point" if rivals else "keeps-better-point"
            return theme, Fact(kind, points=[point], rival=[min(rivals or theirs)])
        if is_kept:
            return theme, Fact("keeps-board", points=[point], size=size)
        if size == HOME:
            return theme, Fact("closes-board", points=[point])
        if rivals:
            return theme, Fact("better-point", points=[point], rival=rivals[:1])
        left = [p for p in held(pair.before, 1, HOME) if better.own[p] < 2]
        if size <= min(len(held(side, 1, HOME)) for side in (pair.before, worse.own)):
            return theme, Fact("shifts-point", points=[point], rival=left)
        if better.other[BAR]:
            return theme, Fact("closes-point", points=[point], size=size)
        kind = "covers-point" if pair.before[point] else "makes-board"
        return theme, Fact(kind, points=[point], size=size)
    theme = Theme.PRIME if point in row and len(row) >= _PRIME - 1 else Theme.OUTFIELD
    is_last = point == rearmost(better.own) < rearmost(worse.own)
    if is_last and _outside_rivals(pair, point) and better.own[point] > pair.before[point]:
        return Theme.CLEARING, Fact("brings-round", points=[point])
    if rivals and not is_kept:
        return theme, Fact("better-point", points=[point], rival=rivals[:1])
    # The points next to the home board stand in the way of every back checker, wherever it is.
    behind = [facing(p) for p in checkers(other, BACK - 1) if facing(p) < point]
    if any(point <= max(p + HOME, BAR_POINT + 1) for p in behind):
        return theme, Fact("keeps-block" if is_kept else "makes-block", points=[point])
    if pair.before[point] == worse.own[point] == 1:
        return theme, Fact("covers-outfield", points=[point])
    aims = [p for p in range(max(point - HOME, _LOWEST), HOME + 1) if own[p] < 2]
    if not is_kept and rearmost(other) >= BACK and any(other[facing(p)] < 2 for p in aims):
        return theme, Fact("makes-builders", points=[point])
    has_two_out = sum(pair.before[BACK:]) - sum(own[BACK:]) >= 2
    if point > MIDPOINT and not pair.before[point] and has_two_out:
        return Theme.ESCAPE, Fact("runs-together", points=[point])
    # A landing place is for getting past a force, and not for one or two checkers.
    if rearmost(own) > point and sum(other[HOME + 1 :]) > _STRAGGLERS:
        return theme, Fact("keeps-landing" if is_kept else "makes-landing", points=[point])
    return theme, Fact("keeps-point" if is_kept else "makes-point", points=[point])


def containment(pair: Pair) -> Iterator[Cause]:
    if pair.better.other != pair.worse.other or not any(pair.better.other[BACK:]):
        return
    last = facing(rearmost(pair.better.other))
    blocks = sorted((p for p in _unshared(pair)[0] if last < p < MIDPOINT), reverse=True)
    if not blocks:
        return
    fewer, more = map(of_36, rolls := pair.rolls(escapes))
    # The opponent may stay only because the play leaves something better to do with the roll.
    ours, theirs = map(of_36, pair.rolls(_can_escape))
    if more - fewer >= _MORE_ROLLS and 2 * (theirs - ours) >= more - fewer:
        fact = Fact("blocks-escape", ours=fewer, theirs=more, points=blocks)
        yield Cause(Theme.PRIME, fact, pair.without_replies(rolls), tuple(blocks), rolls)


def _can_escape(line: Line, roll: Roll) -> bool:
    past = facing(BAR_POINT)
    return any(sum(own[past:]) < sum(line.other[past:]) for own, _ in line.reply_boards[roll])


def second_checker(pair: Pair) -> Iterator[Cause]:
    """The better play invites a hit, so as to come round again and pick up a blot."""
    better, worse = pair.lines
    targets = [facing(p) for p in range(1, HOME + 1) if better.other[p] == 1]
    if better.other[OFF] < _MANY_OFF or sum(better.other[BACK:]) != 1 or not targets:
        return
    ours, theirs = (line.own[1 : HOME + 1].count(1) for line in pair.lines)
    if ours > theirs:
        fact = Fact("second-checker", num=better.other[OFF], point=targets[0])
        one, other = (with_hits(line.board, targets[:1]) for line in (better, worse))
        yield pair.changed(Theme.CONTACT, fact, better=one, worse=other, points=(targets[0],))
