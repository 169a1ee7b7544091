"""The one-sided bear-off table: the rolls that each home board needs."""

import math

import numpy as np

from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import board_after, generate, start_from
from gammonry.engine.layout import (
    CHECKERS,
    FINISH,
    HOME_POSITIONS,
    MAX_ROLLS,
    OFF,
    ROLL_COUNT,
    ROLLS,
    START,
    WAITING,
    WAYS,
    Array,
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
def _add_quickest(
    rolls: Array, goal: int, means: Array, rank: int, results: Array, share: float
) -> None:
    """Add one roll's share to a distribution, played so as to need the fewest rolls on average."""
    best = results[0]
    for result in results:
        if means[result] < means[best]:
            best = result
    means[rank] += share * (1 + means[best])
    for needed in range(1, MAX_ROLLS):
        rolls[rank, goal, needed] += share * rolls[best, goal, needed - 1]


@entry
def fill_table(tables: Array, works: Array, means: Array) -> None:
    """`means` is zeroed scratch space, two rows of HOME_POSITIONS."""
    table, work = tables[0], works[0]
    board, after = work.boards[0], work.boards[1]
    table.rolls[0, FINISH, 0] = table.rolls[0, START, 0] = 1
    for rank in range(1, HOME_POSITIONS):
        set_up(board, rank)
        start_from(work, board)
        table.rolls[rank, START, 0] = board[OFF] > 0
        for roll in range(ROLL_COUNT):
            plays = generate(work, ROLLS[roll, 0], ROLLS[roll, 1])
            for play in range(plays):
                board_after(work, play, after)
                work.shortlist[play] = rank_of(after, WAITING)
            results, share = work.shortlist[:plays], WAYS[roll] / 36
            _add_quickest(table.rolls[:], FINISH, means[FINISH], rank, results, share)
            if board[OFF] == 0:
                _add_quickest(table.rolls[:], START, means[START], rank, results, share)
