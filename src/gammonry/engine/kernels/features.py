"""Inputs that the network would be slow to work out for itself: shots, primes and the race.

Each is a whole number from 0 to 127. They change with every play, so they join the network at
its second layer and leave the first to be updated by difference. The weights depend on them:
a change here needs a new ENCODING in `weights.py`.
"""

import math

import numpy as np

from gammonry.engine.kernels.bits import (
    HOME,
    POINTS,
    count,
    held,
    held_against,
    highest,
    lowest,
    pips,
)
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.shots import (
    DOUBLE_HITS,
    NEW_POINTS,
    PIPS_LOST,
    POINTING_HITS,
    SHOTS,
    count_rolls,
)
from gammonry.engine.layout import ACTIVE, BAR, FEATURES, OFF, PHASE_BUCKETS, WAITING, Array, Record

CONTACT = 12  # the feature that is above 0 exactly when there is contact

_PER_SIDE = FEATURES // 2
_ON_ROLL = 4  # pips: half an average roll
_THEIR_HOME = HOME << 18
_LATE = 125  # pips: a side with no more has most of its checkers round the board
_FEW_TO_COME = 7  # checkers: about half of all positions have no more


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
    return int(_ESCAPES[np.uint64(closed << 12 >> point & 0xFFF)])


@inline
def _describe_side(work: Record, board: Array, side: int, lead: float, out: Array) -> None:
    own, made = held(board, side, 1), held(board, side, 2) & POINTS
    theirs, closed = held_against(board, side, 1), held_against(board, side, 2) & POINTS
    bar = board[np.uint64(side + BAR)]
    rear, their_rear = max(highest(own), 0), min(lowest(theirs), BAR)

    out[0] = min(pips(board, side, OFF) // 2, ACTIVE)
    out[1] = min(max(int(24 * lead), 0), ACTIVE)
    out[2] = min(pips(board, side, 6), ACTIVE)
    out[3] = 5 * rear
    if rear <= their_rear:
        for feature in range(4, _PER_SIDE):
            out[feature] = 0
        return

    free = POINTS & ~closed
    spare = 0 if bar else own & ~made | held(board, side, 3) | made & ~0xFF
    count_rolls(work.rolls, own, bar, free, theirs & free, spare)
    out[4] = 3 * work.rolls[SHOTS]
    out[5] = min(work.rolls[PIPS_LOST] // 5, ACTIVE)
    out[6] = min(5 * work.rolls[DOUBLE_HITS], ACTIVE)
    out[7] = 4 * work.rolls[POINTING_HITS]
    out[8] = 4 * work.rolls[NEW_POINTS]

    # The blockade in front of the rearmost checker, and the worst that a hit one could meet.
    tightest = 36
    for point in range(15, BAR + 1):
        tightest = min(tightest, _escapes(closed, point))
    out[9] = 3 * (36 - _escapes(closed, rear))
    out[10] = 3 * (36 - tightest)
    shut = count(closed & _THEIR_HOME)
    out[11] = min(bar, 3) * shut * shut + 3 * shut * (bar > 0)

    # Pips to break contact, and pips that can be played with the back checkers staying put.
    out[CONTACT] = min(pips(board, side, their_rear) // 2 + 8, ACTIVE)
    out[13] = min(
        pips(board, side, 5) - 13 * pips(board, side, 17) + 12 * pips(board, side, 18), ACTIVE
    )
    exposed_blots = own & ~made & POINTS & -(2 << their_rear)
    out[14] = min(20 * count(exposed_blots), ACTIVE)
    best_anchor = lowest(made & -(1 << 18))
    out[15] = 16 * max(BAR - best_anchor, 0)


@kernel
def describe(work: Record, board: Array, out: Array) -> None:
    mine, theirs = pips(board, 0, OFF), pips(board, WAITING, OFF)
    lead = (theirs - mine + _ON_ROLL) / math.sqrt(mine + theirs + 1)
    _describe_side(work, board, 0, lead, out)
    _describe_side(work, board, WAITING, -lead, out[_PER_SIDE:])


@inline
def phase_of(board: Array) -> int:
    """Which first layer judges this board: 1 once the side on roll has most checkers safely home.

    A blot counts as still to come. So no play of the other side changes the phase, not even a hit,
    and one sum of the first layer serves them all.
    """
    outside = pips(board, 0, 6) - pips(board, 0, 7)
    blots = held(board, 0, 1) & ~held(board, 0, 2) & HOME
    return 1 if outside + count(blots) <= _FEW_TO_COME else 0


@inline
def _kind_of(board: Array) -> int:
    if board[BAR]:
        return 0 if pips(board, WAITING, OFF) <= _LATE else 1
    back = pips(board, 0, 18) - pips(board, 0, 19)  # checkers in the opponent's home
    if back == 0:
        return 2
    if back >= 4:
        return 3
    return 4 if held(board, 0, 2) & _THEIR_HOME else 5


@inline
def bucket_of(board: Array, phase: int) -> int:
    """Which later layers judge this board.

    It goes by the side on roll, whose checkers the last play moved only if it hit. So the plays of
    one roll mostly meet the same layers, whose errors then cancel.
    """
    return phase * PHASE_BUCKETS + _kind_of(board)


@entry
def describe_boards(works: Array, boards: Array, features: Array, buckets: Array) -> None:
    for index in range(len(boards)):
        describe(works[0], boards[index], features[index])
        buckets[index] = bucket_of(boards[index], phase_of(boards[index]))
