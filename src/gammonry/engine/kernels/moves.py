"""The compiled move generator. Its readable twin is `Position.plays`."""

from gammonry.engine.kernels.bits import (
    HOME,
    ON_BAR,
    POINTS,
    copy_board,
    copy_changes,
    copy_swapped,
    count,
    held,
    held_against,
    highest,
)
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.layout import BAR, BOARD, OFF, STACK, WAITING, Array, Record


@inline
def row_of(slot: int, nth: int) -> int:
    return (min(nth, STACK) - 1) * BOARD + slot


@inline
def start_from(work: Record, board: Array) -> None:
    """Make `board` the one that the next plays are generated from."""
    copy_swapped(work.base, board)
    copy_swapped(work.trial, board)


@inline
def board_after(work: Record, play: int, board: Array) -> None:
    """Write the board that a generated play leaves, with the opponent on roll."""
    copy_board(board, work.base)
    for change in range(work.change_counts[play]):
        board[work.changes[play, 2 * change] % BOARD] -= 1
        board[work.changes[play, 2 * change + 1] % BOARD] += 1


@inline
def _starts(own: int, free: int, die: int) -> int:
    """The points from which this die can be played."""
    if own & ON_BAR:
        return ON_BAR & (free << die)
    starts = own & (free << die)
    if 0 < own <= HOME:
        starts |= own & (1 << min(die, highest(own)))
    return starts


@inline
def _step(
    work: Record, start: int, die: int, own: int, blots: int, changes: int
) -> tuple[int, int, int, int]:
    """Make a step on the trial board. Return its end, and what own, blots and changes become."""
    end = max(start - die, OFF)
    left, landed = work.trial[WAITING + start], work.trial[WAITING + end] + 1
    work.trial[WAITING + start], work.trial[WAITING + end] = left - 1, landed
    work.path[2 * changes] = row_of(WAITING + start, left)
    work.path[2 * changes + 1] = row_of(WAITING + end, landed)
    own = (own ^ (int(left == 1) << start) | (1 << end)) & ~1
    if blots >> end & 1:
        work.path[2 * changes + 2] = row_of(BAR - end, 1)
        work.path[2 * changes + 3] = row_of(BAR, work.bar_and_blots - count(blots) + 1)
        return end, own, blots ^ (1 << end), changes + 2
    return end, own, blots, changes + 1


@inline
def _take_back(work: Record, start: int, end: int) -> None:
    work.trial[WAITING + start] += 1
    work.trial[WAITING + end] -= 1


@inline
def _keep(work: Record, plays: int, changes: int) -> int:
    copy_changes(work.changes[plays], work.path)
    work.change_counts[plays] = changes
    return plays + 1


@inline
def _key(start: int, end: int) -> int:
    """Summed over a play's two steps, this names where its checkers end up, by any route."""
    return (1 << 2 * start) - (1 << 2 * end)


@kernel
def _two_dice(work: Record, high: int, low: int, own: int, free: int, blots: int) -> int:
    # With two checkers still to come home and none to enter, the order of the dice matters only
    # to a checker that plays both.
    commutes = own < ON_BAR and count(own & ~HOME) >= 2
    plays = 0
    for first, second in ((high, low), (low, high)):
        firsts = _starts(own, free, first)
        while firsts:
            start = highest(firsts)
            firsts ^= 1 << start
            end, own_1, blots_1, changes_1 = _step(work, start, first, own, blots, 0)
            seconds = _starts(own_1, free, second)
            if commutes and first == low:
                seconds &= 1 << end
            if own_1 == 0 and plays == 0:
                plays = _keep(work, plays, changes_1)
                work.keys[0], work.blots_left[0] = _key(start, end), blots_1
            while seconds:
                start_2 = highest(seconds)
                seconds ^= 1 << start_2
                end_2, _, blots_2, changes = _step(work, start_2, second, own_1, blots_1, changes_1)
                _take_back(work, start_2, end_2)
                key = _key(start, end) + _key(start_2, end_2)
                seen = False
                if first == low or start_2 == end or end_2 in (start, OFF):
                    for play in range(plays):
                        seen |= (work.keys[play] == key) & (work.blots_left[play] == blots_2)
                if not seen:
                    work.keys[plays], work.blots_left[plays] = key, blots_2
                    plays = _keep(work, plays, changes)
            _take_back(work, start, end)
    if plays:
        return plays
    die = high if _starts(own, free, high) else low
    return _one_die(work, die, 1, own, free, blots)


@kernel
def _one_die(work: Record, die: int, steps: int, own: int, free: int, blots: int) -> int:
    """Every way to play a die exactly `steps` times. From the back first, so each comes once."""
    plays = depth = changes = 0
    untried = _starts(own, free, die)
    while untried or depth:
        if not untried:
            depth -= 1
            above = work.steps[depth]
            _take_back(work, above.start, above.end)
            untried, own, blots, changes = above.untried, above.own, above.blots, above.changes
            continue
        start = highest(untried)
        untried ^= 1 << start
        end, own_1, blots_1, changes_1 = _step(work, start, die, own, blots, changes)
        if depth + 1 == steps:
            plays = _keep(work, plays, changes_1)
            _take_back(work, start, end)
            continue
        here = work.steps[depth]
        here.start, here.end = start, end
        here.untried, here.own, here.blots, here.changes = untried, own, blots, changes
        depth += 1
        own, blots, changes = own_1, blots_1, changes_1
        untried = _starts(own, free, die) & ((2 << start) - 1)
    return plays


@kernel
def generate(work: Record, high: int, low: int) -> int:
    """List one play for each distinct result, and return how many. A dance is one empty play."""
    own = held(work.base, WAITING, 1)
    free = POINTS & ~held_against(work.base, WAITING, 2)
    blots = free & held_against(work.base, WAITING, 1)
    work.bar_and_blots = work.base[BAR] + count(blots)  # a hit leaves this sum as it was
    plays = 0
    if high != low:
        plays = _two_dice(work, high, low, own, free, blots)
    else:
        for steps in range(4, 0, -1):
            plays = _one_die(work, high, steps, own, free, blots)
            if plays:
                break
    return plays if plays else _keep(work, plays, 0)
