"""Inputs that the network would be slow to work out for itself: shots, primes and the race.

Each is a whole number from 0 to 127. They change with every play, so they join the network at
its second layer and leave the first to be updated by difference. The weights depend on them:
a change here needs a new ENCODING in `weights.py`.
"""

import math

import numpy as np

from gammonry.engine.kernels.bits import (
    HOME,
    ON_BAR,
    POINTS,
    count,
    held,
    held_against,
    highest,
    lowest,
)
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.layout import ACTIVE, BAR, FEATURES, OFF, WAITING, Array

_PER_SIDE = FEATURES // 2
_KEY_POINTS = 0b111111000  # the three-point to the eight-point
_THEIR_HOME = HOME << 18


def _escape_table() -> Array:
    """For each blockade on the next twelve points (nearest is bit 11), the rolls that clear it."""
    blocked = (np.arange(1 << 12)[:, None] >> np.arange(11, -1, -1) & 1).astype(bool)
    # A lone far point is no prime: clear the farthest one within a single die's reach and two.
    farthest = (blocked[:, :8] * np.arange(1, 9)).max(axis=1)
    table = np.zeros(1 << 12, np.uint8)
    for a in range(1, 7):
        for b in range(1, 7):
            playable = ~blocked[:, a + b - 1] & ~(blocked[:, a - 1] & blocked[:, b - 1])
            table += playable & (a + b > farthest)
    return table


_ESCAPES = _escape_table()


@inline
def _escapes(closed: int, point: int) -> int:
    return int(_ESCAPES[(closed << 12 >> point) & 0xFFF])


@inline
def pips(board: Array, side: int, beyond: int) -> int:
    """The pips that `side` needs to bring every checker to the point `beyond`, or past it."""
    total = np.int16(0)
    for point in range(WAITING):
        total = np.int16(total + board[np.uint64(side + point)] * np.int16(max(point - beyond, 0)))
    return int(total)


@inline
def _rolls(own: int, bar: int, free: int, blots: int, spare: int) -> tuple[int, int, int, int, int]:
    """Of 36 rolls: hits, pips that they cost, double hits, hits that make the point, new points."""
    shots = cost = twice = pointing = making = 0
    back = ON_BAR if bar else own
    for high in range(1, 7):
        by_high = back >> high & free
        after_high = (own & POINTS | by_high) if by_high and bar < 2 else 0
        for low in range(1, high):
            by_low = back >> low & free
            after_low = (own & POINTS | by_low) if by_low and bar < 2 else 0
            high_hits = (by_high | after_low >> high) & blots
            low_hits = (by_low | after_high >> low) & blots
            hits = high_hits | low_hits
            both = spare >> high & spare >> low & free
            shots += 2 * (hits != 0)
            cost += 2 * highest(hits | 1)
            twice += 2 * ((high_hits != 0) & (low_hits != 0) & (hits & (hits - 1) != 0))
            pointing += 2 * (both & blots != 0)
            making += 2 * (both & _KEY_POINTS & ~own != 0)
        reach = by_high
        for step in range(1, 4):
            if step >= bar and by_high:
                reach |= (own & POINTS | reach) >> high & free
        hits = reach & blots
        shots += hits != 0
        cost += highest(hits | 1)
        twice += hits & (hits - 1) != 0
    return shots, cost, twice, pointing, making


@kernel
def _describe_side(board: Array, side: int, out: Array, at: int) -> None:
    own, made = held(board, side, 1), held(board, side, 2) & POINTS
    theirs, closed = held_against(board, side, 1), held_against(board, side, 2) & POINTS
    free = POINTS & ~closed
    bar = board[side + BAR]
    rear, their_rear = max(highest(own), 0), min(lowest(theirs), BAR)
    race, their_race = pips(board, side, OFF), pips(board, side ^ WAITING, OFF)
    lead = (their_race - race + (-4 if side else 4)) / math.sqrt(race + their_race + 1)

    out[at] = min(race // 2, ACTIVE)
    out[at + 1] = min(max(int(24 * lead), 0), ACTIVE)
    out[at + 2] = min(pips(board, side, 6), ACTIVE)
    out[at + 3] = 5 * rear
    if rear <= their_rear:
        for feature in range(4, _PER_SIDE):
            out[at + feature] = 0
        return

    spare = 0 if bar else own & ~made | held(board, side, 3) | made & ~0xFF
    shots, cost, twice, pointing, making = _rolls(own, bar, free, theirs & free, spare)
    tightest = 36
    for point in range(15, BAR + 1):
        tightest = min(tightest, _escapes(closed, point))
    shut = count(closed & _THEIR_HOME)
    # Pips that can be played without moving a back checker or burying one.
    timing = pips(board, side, 5) - pips(board, side, 17)
    for point in range(18, BAR + 1):
        timing -= 12 * board[side + point]

    out[at + 4] = 3 * shots
    out[at + 5] = min(cost // 5, ACTIVE)
    out[at + 6] = min(5 * twice, ACTIVE)
    out[at + 7] = 4 * pointing
    out[at + 8] = 4 * making
    out[at + 9] = 3 * (36 - _escapes(closed, rear))
    out[at + 10] = 3 * (36 - tightest)
    out[at + 11] = min(bar, 3) * shut * shut + 3 * shut * (bar > 0)
    out[at + 12] = min(pips(board, side, their_rear) // 2 + 8, ACTIVE)
    out[at + 13] = min(timing, ACTIVE)
    out[at + 14] = min(20 * count(own & ~made & POINTS & -(2 << their_rear)), ACTIVE)
    out[at + 15] = 16 * max(BAR - lowest(made & -(1 << 18)), 0)


@inline
def describe(board: Array, out: Array, at: int) -> None:
    """Write the board's features at `out[at:]`."""
    for half in range(2):
        _describe_side(board, half * WAITING, out, at + half * _PER_SIDE)


@entry
def describe_boards(boards: Array, out: Array) -> None:
    for index in range(len(boards)):
        describe(boards[index], out[index], 0)
