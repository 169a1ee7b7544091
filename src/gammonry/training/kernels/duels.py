"""One game between two networks, each with no look-ahead, and with the luck taken out."""

from gammonry.engine.kernels.bits import copy_board
from gammonry.engine.kernels.cube import after_take, estimate, hand_back
from gammonry.engine.kernels.evaluate import finish_judging, is_over, judge, prepare
from gammonry.engine.kernels.jit import entry, kernel
from gammonry.engine.kernels.moves import generate
from gammonry.engine.kernels.tree import average, expand, judge_board, merit
from gammonry.engine.layout import CHANCES, ROLL_COUNT, ROLLS, Array, Record


@kernel
def _make_play(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    board: Array,
    side: int,
    state: int,
    roll: int,
) -> float:
    """Make the best play on the board, and return its equity."""
    prepare(network, work, board)
    plays, value = generate(work, ROLLS[roll, 0], ROLLS[roll, 1]), work.value[:]
    for play in range(plays):
        judge(network, table, work, play, play, True)
    finish_judging(network, work)
    best = 0.0
    for play in range(plays):
        estimate(network, table, stakes, work, 1 - side, play, value)
        hand_back(stakes, 1 - side, value)
        if play == 0 or merit(value, state) > best:
            best = merit(value, state)
            copy_board(board, work.boards[play])
    return best


@entry
def judge_start(
    networks: Array, tables: Array, all_stakes: Array, works: Array, board: Array, player: int
) -> float:
    """What one of the networks thinks that the board is worth to side 0, on roll."""
    value = works[player].value[:]
    judge_board(networks[player], tables[0], all_stakes[0], works[player], board, 0, value)
    hand_back(all_stakes[0], 0, value)
    return float(-value[CHANCES])


@entry
def play_duel(
    networks: Array,
    tables: Array,
    all_stakes: Array,
    works: Array,
    start: Array,
    rolls: Array,
    first: int,
) -> float:
    """Return the equity won by side 0, which is on roll and is played by the network `first`."""
    table, stakes = tables[0], all_stakes[0]
    board, value, frame = works[0].game[:], works[0].mean[:], works[0].turn
    copy_board(board, start)
    result, state = 0.0, 0
    for turn in range(len(rolls)):
        side, mover, sign = turn % 2, (first + turn) % 2, 1 - 2 * (turn % 2)
        if stakes.may_double[side, state]:
            taken, cash = after_take(state, side), stakes.wins[side, (state + 1) // 2, 0]
            judge_board(networks[mover], table, stakes, works[mover], board, side, value)
            if min(value[CHANCES + taken], cash) > value[CHANCES + state]:
                taker = 1 - mover
                judge_board(networks[taker], table, stakes, works[taker], board, side, value)
                if value[CHANCES + taken] > cash:
                    return float(result + sign * cash)
                state = taken
        # A roll's luck is 0 on average whoever judges it, so this favours neither network.
        expand(networks[0], table, stakes, works[0], board, side, state, frame, 0, ROLL_COUNT)
        average(frame.values[:], value)
        result -= sign * (frame.values[rolls[turn], CHANCES + state] - value[CHANCES + state])
        equity = _make_play(
            networks[mover], table, stakes, works[mover], board, side, state, rolls[turn]
        )
        if is_over(board) or turn + 1 == len(rolls):
            return float(result + sign * equity)
    return float(result)
