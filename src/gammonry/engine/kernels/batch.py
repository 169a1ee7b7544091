"""The bare network's chances for many unrelated boards.

With no play to follow, each first layer is summed afresh: from one row for each stack of checkers,
which halves the weights that must be read.
"""

from gammonry.engine.kernels.bits import copy_board, held, held_against, lowest
from gammonry.engine.kernels.evaluate import enqueue, finish_judging, has_contact, judge
from gammonry.engine.kernels.features import phase_of
from gammonry.engine.kernels.jit import entry, inline
from gammonry.engine.layout import BAR, CHANCES, CHECKERS, OFF, WAITING, Array

_TOGETHER = 64  # boards between two copies of the answers


@inline
def _read(given: Array, board: Array) -> bool:
    """Copy two sides of 25 counts to a board, and return whether it can occur."""
    signs = 0
    for index in range(2):
        side, total = index * WAITING, 0
        for point in range(BAR):
            board[side + 1 + point] = given[index, point]
            total += given[index, point]
            signs |= given[index, point]
        signs |= CHECKERS - total
        board[side + OFF] = CHECKERS - total
    is_shared = held(board, 0, 1) & held_against(board, 0, 1)
    return bool(signs >= 0 and board[OFF] < CHECKERS and not is_shared)


@inline
def _list_stacks(board: Array, rows: Array) -> int:
    """Pair the sides' stacks, as the changes that `first_layer` takes, and return how many."""
    mine, theirs = held(board, 0, 1) | 1 << OFF, held(board, WAITING, 1) | 1 << OFF
    pairs = 0
    while mine | theirs:
        # A side that has run out of stacks names the empty slot beyond its bar.
        own, other = min(lowest(mine), BAR + 1), WAITING + min(lowest(theirs), BAR + 1)
        rows[2 * pairs] = other * (CHECKERS + 1) + board[other]
        rows[2 * pairs + 1] = own * (CHECKERS + 1) + board[own]
        mine, theirs, pairs = mine & (mine - 1), theirs & (theirs - 1), pairs + 1
    return pairs


@entry
def judge_boards(
    networks: Array,
    tables: Array,
    works: Array,
    stacks: Array,
    rows: Array,
    given: Array,
    chances: Array,
) -> int:
    """Write each board's chances, and return how many came before the first impossible one.

    `stacks` has a row for each phase, slot and count, negated for the waiting side. `rows` is
    scratch space. The work must be new, and is of no use to a search afterwards.
    """
    network, table, work = networks[0], tables[0], works[0]
    for start in range(0, len(given), _TOGETHER):
        places = min(_TOGETHER, len(given) - start)
        for place in range(places):
            board = work.boards[place]
            if not _read(given[start + place], board):
                return start + place
            if has_contact(board):
                pairs, phase = _list_stacks(board, rows), phase_of(board)
                bias = network.first_bias[phase]
                enqueue(network, work, place, 0, phase, bias, stacks[phase], rows, pairs)
            else:
                copy_board(work.base, board)
                judge(network, table, work, 0, place, False)
        finish_judging(network, work)
        for place in range(places):
            for index in range(CHANCES):
                chances[start + place, index] = work.chances[place, index]
    return len(given)
