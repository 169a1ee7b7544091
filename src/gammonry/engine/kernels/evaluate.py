"""The chances of the side on roll, with no search: exact where they can be, else the network's."""

import math

import numpy as np

from gammonry.engine.kernels.bits import HOME, held, held_against, highest, lowest
from gammonry.engine.kernels.endings import ending_equity
from gammonry.engine.kernels.features import bucket_of, describe, phase_of
from gammonry.engine.kernels.float_layers import cube_race_layer, output_layer
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.kernels.layers import (
    activate_fourth,
    activate_second,
    activate_third,
    first_layer,
    fourth_layer,
    second_layer,
    third_layer,
)
from gammonry.engine.kernels.memory import ROW_KEYS, key_after, recall, remember
from gammonry.engine.kernels.moves import board_after, row_of, start_from
from gammonry.engine.kernels.races import STRANDED, race_chances
from gammonry.engine.layout import (
    BOARD,
    BUCKETS,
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
    WAITING,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)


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
    work.key, work.phase = 0, phase_of(work.base)
    phase = np.uint64(work.phase)
    for neuron in range(FIRST):
        work.first[neuron] = network.first_bias[phase, neuron]
    for neuron in range(PRUNER):
        work.pruner[neuron] = network.pruner_bias[neuron]
    for slot in range(BOARD):
        for nth in range(1, work.base[slot] + 1):
            row = np.uint64(row_of(slot, nth))
            work.key += ROW_KEYS[row]
            for neuron in range(FIRST):
                work.first[neuron] += network.first[phase, row, neuron]
            for neuron in range(PRUNER):
                work.pruner[neuron] += network.pruner[row, neuron]


@inline
def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@inline
def _read_outputs(board: Array, outputs: Array, chances: Array) -> None:
    """Turn the first five outputs from logits into chances."""
    # Each output is a share of the one before, so the five nest whatever the weights are.
    win = _sigmoid(outputs[WIN])
    outputs[WIN] = win
    for loser, gammon, share in ((WAITING, WIN_GAMMON, win), (0, LOSE_GAMMON, 1 - win)):
        if board[loser + OFF] == 0:
            outputs[gammon] = share * _sigmoid(outputs[gammon])
            outputs[gammon + 1] = outputs[gammon] * _sigmoid(outputs[gammon + 1])
        else:
            outputs[gammon] = outputs[gammon + 1] = 0
    for index in range(CHANCES):
        chances[index] = outputs[index]


@kernel
def _judge_queue(network: Record, work: Record, bucket: int) -> None:
    """Run a bucket's layers on the positions that are queued for them."""
    layers = network.buckets[bucket]
    second_layer(work.sums, work.inputs[bucket], layers.second)
    activate_second(work.second, work.sums, layers.second_scale, layers.second_bias)
    third_layer(work.sums, work.second, layers.third)
    activate_third(work.third, work.sums, layers.third_scale, layers.third_bias)
    fourth_layer(work.sums, work.third, layers.fourth)
    activate_fourth(work.fourth, work.sums, layers.fourth_scale, layers.fourth_bias)
    for lane in range(work.queued[bucket]):
        place = work.queue[bucket, lane]
        output_layer(work.outputs[place], work.fourth[lane], layers.output, layers.output_bias)
        _read_outputs(work.boards[place], work.outputs[place], work.chances[place])
        remember(work, work.queued_keys[bucket, lane], place)
    work.queued[bucket] = 0


@kernel
def finish_judging(network: Record, work: Record) -> None:
    for bucket in range(BUCKETS):
        if work.queued[bucket]:
            _judge_queue(network, work, bucket)


@inline
def enqueue(
    network: Record,
    work: Record,
    place: int,
    key: int,
    phase: int,
    sums: Array,
    rows: Array,
    changes: Array,
    count: int,
) -> None:
    """Queue a board with contact, whose first layer is `sums` after so many changes of `rows`."""
    bucket = bucket_of(work.boards[place], phase)
    lane = work.queued[bucket]
    first_layer(work.inputs[bucket, lane], sums, rows, changes, count)
    describe(work, work.boards[place], work.inputs[bucket, lane, FIRST:])
    work.queue[bucket, lane], work.queued_keys[bucket, lane] = place, key
    work.queued[bucket] = lane + 1
    if lane + 1 == LANES:
        _judge_queue(network, work, bucket)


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
        chances[LOSE_BACKGAMMON] = board[OFF] == 0 and held(board, 0, 1) >= STRANDED
    elif not has_contact(board):
        race_chances(table, work, board, chances)
        if is_ending(board):
            chances[WIN] = (1 + ending_equity(table, board, CUBELESS)) / 2
        cube_race_layer(
            work.outputs[place], work.race_features, network.cube_race, network.cube_race_bias
        )
    else:
        key = key_after(work, play)
        if not (recalls and recall(work, key, place)):
            changes, count = work.changes[play], work.change_counts[play]
            rows = network.first[np.uint64(work.phase)]
            enqueue(network, work, place, key, work.phase, work.first, rows, changes, count)
