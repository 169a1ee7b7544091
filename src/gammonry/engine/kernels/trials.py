"""A rollout's trials: whole games, with the luck of every roll taken out again."""

from gammonry.engine.kernels.bits import copy_board
from gammonry.engine.kernels.cube import after_take, estimate, hand_back
from gammonry.engine.kernels.evaluate import finish_judging, is_ending, is_over, judge, prepare
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import generate
from gammonry.engine.kernels.tree import average, expand, merit, walk
from gammonry.engine.layout import (
    CHANCES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    ROLL_COUNT,
    ROLLS,
    VALUE,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

_RIVALS, _WITHIN = 4, 0.06  # the plays that a trial searches, by their 0-ply equity
_NEAR_A_DOUBLE = 0.1  # from here a trial searches the cube decision as deep as the plays


@inline
def _add(result: Array, sign: int, side: int, chances: Array, equity: float) -> None:
    """Add `side`'s figures to a result, which is side 0's."""
    result[WIN] += sign * (1 - chances[WIN] if side else chances[WIN])
    for won, lost in ((WIN_GAMMON, LOSE_GAMMON), (WIN_BACKGAMMON, LOSE_BACKGAMMON)):
        result[won] += sign * chances[lost if side else won]
        result[lost] += sign * chances[won if side else lost]
    result[CHANCES] += sign * (-equity if side else equity)


@inline
def _copy_value(target: Array, source: Array) -> None:
    for index in range(VALUE):
        target[index] = source[index]


@kernel
def _list_rivals(
    network: Record, table: Record, stakes: Record, work: Record, side: int, state: int, roll: int
) -> int:
    """Put the roll's likeliest plays in `work.rivals`, best first, and return how many."""
    rivals, value, unit = work.rivals, work.value[:], stakes.wins[side, (state + 1) // 2, 0]
    prepare(network, work, work.game[:])
    plays = generate(work, ROLLS[roll, 0], ROLLS[roll, 1])
    for play in range(plays):
        judge(network, table, work, play, play, True)
    finish_judging(network, work)
    for play in range(plays):
        estimate(network, table, stakes, work, 1 - side, play, value)
        hand_back(stakes, 1 - side, value)
        rank = min(play, _RIVALS)
        while rank and merit(value, state) > merit(rivals.values[rank - 1], state):
            copy_board(rivals.boards[rank], rivals.boards[rank - 1])
            _copy_value(rivals.values[rank], rivals.values[rank - 1])
            rank -= 1
        copy_board(rivals.boards[rank], work.boards[play])
        _copy_value(rivals.values[rank], value)
    kept = min(plays, _RIVALS)
    while merit(rivals.values[kept - 1], state) < merit(rivals.values[0], state) - _WITHIN * unit:
        kept -= 1
    return kept


@kernel
def _search_play(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    side: int,
    state: int,
    roll: int,
    ply: int,
    is_last: bool,
    cancelled: Array,
) -> int:
    """Which of `work.rivals` is the best play of the roll at this depth."""
    rivals, best = work.rivals, 0
    kept = _list_rivals(network, table, stakes, work, side, state, roll)
    for rank in range(kept if kept > 1 or is_last else 0):  # only the last turn's value is used
        board, value = rivals.boards[rank], rivals.values[rank]
        if not is_over(board):
            walk(
                network, table, stakes, work, board, 1 - side, state, ply, 0, ROLL_COUNT, cancelled
            )
            average(work.frames[0].values[:], value)
            hand_back(stakes, 1 - side, value)
        if merit(value, state) > merit(rivals.values[best], state):
            best = rank
    return best


@kernel
def _trial(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    side: int,
    state: int,
    plies: Array,
    rolls: Array,
    result: Array,
    cancelled: Array,
) -> None:
    frame, board, mean = work.turn, work.game[:], work.mean[:]
    for turn in range(len(rolls)):
        ply = plies[min(turn, len(plies) - 1)]
        expand(network, table, stakes, work, board, side, state, frame, 0, ROLL_COUNT)
        average(frame.values[:], mean)
        # Side 0 is on roll at the start only where its own double is what is being rolled out.
        if stakes.may_double[side, state] and (turn > 0 or side == 1):
            taken, cash = after_take(state, side), stakes.wins[side, (state + 1) // 2, 0]
            gain = min(mean[CHANCES + taken], cash) - mean[CHANCES + state]
            if ply > 1 and gain > -_NEAR_A_DOUBLE * cash:
                walk(
                    network, table, stakes, work, board, side, state, ply, 0, ROLL_COUNT, cancelled
                )
                average(work.frames[0].values[:], mean)
                gain = min(mean[CHANCES + taken], cash) - mean[CHANCES + state]
            if gain > 0:
                if mean[CHANCES + taken] > cash:
                    _add(result, 1, side, mean, cash)
                    return
                state = taken
                expand(network, table, stakes, work, board, side, state, frame, 0, ROLL_COUNT)
            average(frame.values[:], mean)
        # The roll's luck is its value less the mean. That is 0 on average, whatever the network.
        roll, is_last = rolls[turn], turn + 1 == len(rolls)
        after, value = frame.boards[roll], frame.values[roll]
        _add(result, 1, side, mean, mean[CHANCES + state])
        _add(result, -1, side, value, value[CHANCES + state])
        if ply:
            best = _search_play(
                network, table, stakes, work, side, state, roll, ply, is_last, cancelled
            )
            after, value = work.rivals.boards[best], work.rivals.values[best]
        copy_board(board, after)
        is_known = is_over(board) or (stakes.money and is_ending(board))
        if is_known or is_last or cancelled[0]:
            _add(result, 1, side, value, value[CHANCES + state])
            return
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
    plies: Array,
    dice: Array,
    results: Array,
    cancelled: Array,
) -> None:
    """For each row of rolls, add side 0's five chances and its equity to a row of `results`.

    `plies` says how deep each turn is played, and its last serves for all the later turns.
    """
    network, table, stakes, work = networks[0], tables[0], all_stakes[0], works[0]
    for trial in range(len(dice)):
        copy_board(work.game[:], start)
        _trial(
            network, table, stakes, work, side, state, plies, dice[trial], results[trial], cancelled
        )
