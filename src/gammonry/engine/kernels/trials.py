"""A rollout's trials: whole games, with the luck of every roll taken out again."""

from gammonry.engine.kernels.bits import copy_board
from gammonry.engine.kernels.cube import after_take
from gammonry.engine.kernels.evaluate import is_ending, is_over
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.tree import average, expand
from gammonry.engine.layout import (
    CHANCES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    ROLL_COUNT,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)


@inline
def _add(result: Array, sign: int, side: int, chances: Array, equity: float) -> None:
    """Add `side`'s figures to a result, which is side 0's."""
    result[WIN] += sign * (1 - chances[WIN] if side else chances[WIN])
    for won, lost in ((WIN_GAMMON, LOSE_GAMMON), (WIN_BACKGAMMON, LOSE_BACKGAMMON)):
        result[won] += sign * chances[lost if side else won]
        result[lost] += sign * chances[won if side else lost]
    result[CHANCES] += sign * (-equity if side else equity)


@kernel
def _trial(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    start: Array,
    side: int,
    state: int,
    rolls: Array,
    result: Array,
) -> None:
    frame, board, mean = work.frames[0], work.frames[1].boards[0], work.frames[1].values[0]
    copy_board(board, start)
    for turn in range(len(rolls)):
        expand(network, table, stakes, work, board, side, state, frame, 0, ROLL_COUNT)
        average(frame.values[:], mean)
        # Side 0 is on roll at the start only where its own double is what is being rolled out.
        if stakes.may_double[side, state] and (turn > 0 or side == 1):
            taken, cash = after_take(state, side), stakes.wins[side, (state + 1) // 2, 0]
            if min(mean[CHANCES + taken], cash) > mean[CHANCES + state]:
                if mean[CHANCES + taken] > cash:
                    _add(result, 1, side, mean, cash)
                    return
                state = taken
                expand(network, table, stakes, work, board, side, state, frame, 0, ROLL_COUNT)
                average(frame.values[:], mean)
        # The roll's luck is its value less the mean. That is 0 on average, whatever the network.
        _add(result, 1, side, mean, mean[CHANCES + state])
        copy_board(board, frame.boards[rolls[turn]])
        if turn + 1 == len(rolls) or is_over(board) or (stakes.money and is_ending(board)):
            return
        rolled = frame.values[rolls[turn]]
        _add(result, -1, side, rolled, rolled[CHANCES + state])
        side = 1 - side


@entry
def run_trials(
    networks: Array,
    tables: Array,
    all_stakes: Array,
    works: Array,
    start: Array,
    side: int,
    state: int,
    dice: Array,
    results: Array,
) -> None:
    """For each row of rolls, add side 0's five chances and its equity to a row of `results`."""
    network, table, stakes, work = networks[0], tables[0], all_stakes[0], works[0]
    for trial in range(len(dice)):
        _trial(network, table, stakes, work, start, side, state, dice[trial], results[trial])
