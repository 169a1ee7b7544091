"""The one-sided bear-off table: building it, and the chances of a race between two home boards."""

import math

import numpy as np

from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import board_after, generate, start_from
from gammonry.engine.layout import (
    CHANCES,
    CHECKERS,
    HOME_POSITIONS,
    LOSE_GAMMON,
    MAX_ROLLS,
    OFF,
    ROLL_COUNT,
    ROLLS,
    WAITING,
    WAYS,
    WIN,
    WIN_GAMMON,
    Array,
    Record,
)

# Ranking by checkers on or behind each point puts every play's result before its origin.
_RANKS = np.array([[math.comb(n + k, k + 1) for n in range(CHECKERS + 1)] for k in range(6)])


@inline
def rank_of(board: Array, side: int) -> int:
    rank = behind = 0
    for k in range(6):
        behind += board[side + 6 - k]
        rank += _RANKS[k, behind]
    return rank


@inline
def set_up(board: Array, rank: int) -> None:
    ahead = CHECKERS
    for k in range(5, -1, -1):
        behind = ahead
        while _RANKS[k, behind] > rank:
            behind -= 1
        rank -= _RANKS[k, behind]
        board[5 - k] = ahead - behind
        ahead = behind
    board[6] = ahead


@kernel
def _add_quickest(rolls: Array, means: Array, rank: int, results: Array, share: float) -> None:
    """Add one roll's share to a distribution, played so as to need the fewest rolls on average."""
    best = results[0]
    for result in results:
        if means[result] < means[best]:
            best = result
    means[rank] += share * (1 + means[best])
    for needed in range(1, MAX_ROLLS):
        rolls[rank, needed] += share * rolls[best, needed - 1]


@entry
def fill_table(tables: Array, works: Array, means: Array) -> None:
    """`means` is zeroed scratch space, two rows of HOME_POSITIONS."""
    table, work = tables[0], works[0]
    board, after = work.boards[0], work.boards[1]
    table.finish[0, 0] = table.start[0, 0] = 1
    for rank in range(1, HOME_POSITIONS):
        set_up(board, rank)
        start_from(work, board)
        table.start[rank, 0] = board[OFF] > 0
        for roll in range(ROLL_COUNT):
            plays = generate(work, ROLLS[roll, 0], ROLLS[roll, 1])
            for play in range(plays):
                board_after(work, play, after)
                work.shortlist[play] = rank_of(after, WAITING)
            results, share = work.shortlist[:plays], WAYS[roll] / 36
            _add_quickest(table.finish[:], means[0], rank, results, share)
            if board[OFF] == 0:
                _add_quickest(table.start[:], means[1], rank, results, share)


@kernel
def _gets_there_first(on_roll: Array, waiting: Array) -> float:
    """The chance that the side on roll needs no more rolls than the other."""
    ahead = behind = on_roll_done = waiting_done = 0.0
    for needed in range(MAX_ROLLS):
        on_roll_done += on_roll[needed]
        ahead += waiting[needed] * on_roll_done
        behind += on_roll[needed] * waiting_done
        waiting_done += waiting[needed]
    # The sum is 1 but for rounding, and dividing by it makes a certain result exact.
    return ahead / (ahead + behind)


@kernel
def race_chances(table: Record, board: Array, chances: Array) -> None:
    """Both sides must have every checker home or off, and at least one left."""
    mine, theirs = rank_of(board, 0), rank_of(board, WAITING)
    win = _gets_there_first(table.finish[mine], table.finish[theirs])
    chances[WIN] = win
    for index in range(WIN + 1, CHANCES):
        chances[index] = 0
    if board[WAITING + OFF] == 0:
        chances[WIN_GAMMON] = min(_gets_there_first(table.finish[mine], table.start[theirs]), win)
    if board[OFF] == 0:
        saved = _gets_there_first(table.start[mine], table.finish[theirs])
        chances[LOSE_GAMMON] = 1 - max(saved, win)
