"""The chances of the side on roll, with no search: exact where they can be, else the network's."""

import math

import numpy as np

from gammonry.engine.kernels.bearoff import race_chances
from gammonry.engine.kernels.bits import HOME, held, held_against, highest, lowest
from gammonry.engine.kernels.certainty import settle_race
from gammonry.engine.kernels.endings import ending_equity
from gammonry.engine.kernels.features import describe
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.kernels.layers import first_layer, output_layer, second_layer, third_layer
from gammonry.engine.kernels.memory import ROW_KEYS, key_after, recall, remember
from gammonry.engine.kernels.moves import board_after, row_of, start_from
from gammonry.engine.layout import (
    ACTIVE,
    BOARD,
    CHANCES,
    CHECKERS,
    CUBELESS,
    ENDING_CHECKERS,
    FIRST,
    LANES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OFF,
    PRUNER,
    SECOND,
    THIRD,
    WAITING,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

_STRANDED = 1 << 19  # masks from here up have a checker in the opponent's home, or on the bar


@inline
def is_over(board: Array) -> bool:
    """Has the side that just played borne off its last checker?"""
    return bool(board[WAITING + OFF] == CHECKERS)


@inline
def has_contact(board: Array) -> bool:
    return bool(highest(held(board, 0, 1)) > lowest(held_against(board, 0, 1)))


@inline
def is_bearoff(board: Array) -> bool:
    return bool(held(board, 0, 1) | held(board, WAITING, 1) <= HOME)


@inline
def is_ending(board: Array) -> bool:
    """Is the position in the two-sided table?"""
    fewest_off = min(board[OFF], board[WAITING + OFF])
    return bool(fewest_off >= CHECKERS - ENDING_CHECKERS and is_bearoff(board))


@kernel
def prepare(network: Record, work: Record, board: Array) -> None:
    """Get ready to generate and judge plays from `board`: sum both first layers once for all."""
    start_from(work, board)
    work.key = 0
    for neuron in range(FIRST):
        work.first[neuron] = network.first_bias[neuron]
    for neuron in range(PRUNER):
        work.pruner[neuron] = network.pruner_bias[neuron]
    for slot in range(BOARD):
        for nth in range(1, work.base[slot] + 1):
            row = np.uint64(row_of(slot, nth))
            work.key += ROW_KEYS[row]
            for neuron in range(FIRST):
                work.first[neuron] += network.first[row, neuron]
            for neuron in range(PRUNER):
                work.pruner[neuron] += network.pruner[row, neuron]


@inline
def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@inline
def _read_outputs(table: Record, board: Array, logits: Array, chances: Array) -> None:
    # Each output is a share of the one before, so the five nest whatever the weights are.
    contact = has_contact(board)
    if not contact:
        settle_race(table, board, logits)
    win = _sigmoid(logits[WIN])
    chances[WIN] = win
    for loser, gammon, share in ((WAITING, WIN_GAMMON, win), (0, LOSE_GAMMON, 1 - win)):
        chances[gammon] = chances[gammon + 1] = 0
        if board[loser + OFF] == 0:
            chances[gammon] = share * _sigmoid(logits[gammon])
            if contact or held(board, loser, 1) >= _STRANDED:
                chances[gammon + 1] = chances[gammon] * _sigmoid(logits[gammon + 1])


@kernel
def finish_judging(network: Record, table: Record, work: Record) -> None:
    """Run the later layers on the positions that are queued."""
    if work.queued == 0:
        return
    second_layer(work.second_sums, work.inputs, network.second)
    for lane in range(LANES):
        for n in range(SECOND):
            scaled = np.float32(work.second_sums[lane, n]) * network.second_scale[n]
            steps = np.int32(scaled + network.second_bias[n])
            work.hidden[lane, n] = min(max(steps, np.int32(0)), np.int32(ACTIVE))
    third_layer(work.third_sums, work.hidden, network.third)
    for lane in range(work.queued):
        for n in range(THIRD):
            scaled = np.float32(work.third_sums[lane, n]) * network.third_scale[n]
            work.third[n] = max(scaled + network.third_bias[n], np.float32(0))
        output_layer(work.logits, work.third, network.output, network.output_bias)
        place = work.queue[lane]
        _read_outputs(table, work.boards[place], work.logits[:], work.chances[place])
        remember(work, work.queued_keys[lane], place)
    work.queued = 0


@kernel
def judge(
    network: Record, table: Record, work: Record, play: int, place: int, recalls: bool
) -> None:
    """Put a play's result in `work.boards[place]`, and the opponent's chances there in
    `work.chances[place]`. They may not arrive before `finish_judging`."""
    board, chances = work.boards[place], work.chances[place]
    board_after(work, play, board)
    if is_over(board):
        chances[WIN] = chances[WIN_GAMMON] = chances[WIN_BACKGAMMON] = 0
        chances[LOSE_GAMMON] = board[OFF] == 0
        chances[LOSE_BACKGAMMON] = board[OFF] == 0 and held(board, 0, 1) >= _STRANDED
    elif is_ending(board):
        chances[WIN] = (1 + ending_equity(table, board, CUBELESS)) / 2
        for index in range(WIN + 1, CHANCES):
            chances[index] = 0
    elif is_bearoff(board):
        race_chances(table, board, chances)
    else:
        key = key_after(work, play)
        if recalls and recall(work, key, place):
            return
        inputs = work.inputs[work.queued]
        first_layer(inputs, work.first, network.first, work.changes[play], work.change_counts[play])
        describe(work, board, inputs[FIRST:])
        work.queue[work.queued], work.queued_keys[work.queued] = place, key
        work.queued += 1
        if work.queued == LANES:
            finish_judging(network, table, work)
