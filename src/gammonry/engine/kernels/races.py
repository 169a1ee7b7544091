"""The chances in a race, from the number of rolls that each side needs.

With no contact the sides do not affect each other, so each is judged alone: by the bear-off table
once it is home, and until then by a small network that knows nothing but one side's checkers.

That network gives the chance of being done within n rolls, listed by the dice that n plain rolls
have to spare over the fewest that could do. Listed by n, it would jump with each odd checker.
"""

import math

import numpy as np

from gammonry.engine.kernels.bearoff import rank_of
from gammonry.engine.kernels.bits import HOME, held, highest, pips
from gammonry.engine.kernels.float_layers import (
    race_first_layer,
    race_output_layer,
    race_second_layer,
)
from gammonry.engine.kernels.ir import I32, Builder, Value, instruction, load, store, vector
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.layout import (
    BAR,
    CHANCES,
    CHECKERS,
    FEWEST_SPARE,
    FINISH,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    MAX_ROLLS,
    OFF,
    RACE_MEMORIES,
    SPARES,
    START,
    WAITING,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

STRANDED = 1 << 19  # masks from here up have a checker in the opponent's home, or on the bar

_HOME, _ESCAPED = 6, 18  # the last points of one's own home, and outside the opponent's
_MISSES = 10  # the most turns that any home board in the table needs to bear one checker off


@inline
def _behind(board: Array, side: int, goal: int) -> int:
    return int(pips(board, side, goal) - pips(board, side, goal + 1))


@kernel
def _fewest_dice(board: Array, side: int, goal: int) -> int:
    """To bring every checker to the goal, with nothing but sixes."""
    dice = 0
    for point in range(goal, 24, 6):
        dice += _behind(board, side, point)
    return dice


@inline
def _most_turns(board: Array, side: int, goal: int) -> int:
    """The same with nothing but 2-1, where each checker may waste a pip."""
    return int(pips(board, side, goal) + _behind(board, side, goal) + 2) // 3


@kernel
def _read_rolls(within: Array, fewest_dice: int, most_turns: int, rolls: Array) -> None:
    """From the network's outputs for a goal to the chance of needing exactly n rolls."""
    for needed in range(MAX_ROLLS):
        rolls[needed] = 0
    done, most = np.float32(0), min(most_turns, MAX_ROLLS - 1)
    for needed in range((fewest_dice + 3) // 4, most):
        spare = min(max(2 * needed - fewest_dice - FEWEST_SPARE, 0), SPARES - 1)
        more = max(within[np.uint64(spare)] - done, np.float32(0))
        rolls[needed], done = more, max(done, within[np.uint64(spare)])
    rolls[most] = 1 - done


@kernel
def _judge_side(race: Record, work: Record, board: Array, side: int, rolls: Array) -> None:
    stacks, points = 0, held(board, side, 1)
    while points:
        point = highest(points)
        points ^= 1 << point
        work.race_stacks[stacks] = point * (CHECKERS + 1) + board[side + point]
        stacks += 1
    race_first_layer(work.race_first, work.race_stacks, stacks, race.first, race.first_bias)
    race_second_layer(work.race_second, work.race_first, race.second, race.second_bias)
    within = work.race_within
    race_output_layer(within, work.race_second, race.output, race.output_bias)

    fewest, most = _fewest_dice(board, side, OFF), _most_turns(board, side, OFF)
    _read_rolls(within[FINISH], fewest, most, rolls[FINISH])
    fewest = most = 0
    if board[side + OFF] == 0:
        fewest, most = (
            _fewest_dice(board, side, _HOME) + 1,
            _most_turns(board, side, _HOME) + _MISSES,
        )
    _read_rolls(within[START], fewest, most, rolls[START])


@instruction
def _copy_rolls(builder: Builder, target: Value, source: Value) -> None:
    store(builder, load(builder, vector(I32, 2 * MAX_ROLLS), source), target)


@kernel
def find_rolls(table: Record, work: Record, board: Array, side: int, rolls: Array) -> None:
    """Write, for each goal, the chance that `side` needs exactly n rolls."""
    if held(board, side, 1) <= HOME:
        _copy_rolls(rolls, table.rolls[rank_of(board, side)])
        return
    key = 1
    for point in range(1, BAR + 1):
        key = (key << board[side + point] + 1) | 1
    memory = work.race_memories[side // WAITING, key % RACE_MEMORIES]
    if memory.key != key:
        memory.key = key
        _judge_side(table.race, work, board, side, memory.rolls[:])
    _copy_rolls(rolls, memory.rolls)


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


@inline
def _describe_side(board: Array, side: int, finish: Array, out: Array) -> None:
    """What the cube is worth in a race depends on its length, and on how much one roll decides."""
    left = pips(board, side, OFF)
    out[0] = 4 / math.sqrt(left + 8)
    out[1] = _behind(board, side, OFF) / left
    out[2], out[3] = finish[1], finish[2]


@kernel
def race_chances(table: Record, work: Record, board: Array, chances: Array) -> None:
    """Write the chances, and `work.race_features`. Each side must have a checker left."""
    mine, theirs = work.race_rolls[0], work.race_rolls[1]
    find_rolls(table, work, board, 0, mine)
    find_rolls(table, work, board, WAITING, theirs)
    win = _gets_there_first(mine[FINISH], theirs[FINISH])
    chances[WIN] = win
    for index in range(WIN + 1, CHANCES):
        chances[index] = 0
    if board[WAITING + OFF] == 0:
        chances[WIN_GAMMON] = min(_gets_there_first(mine[FINISH], theirs[START]), win)
        if held(board, WAITING, 1) >= STRANDED:
            # Leaving the opponent's home takes the same rolls as bearing those checkers off.
            escape = table.rolls[rank_of(board, WAITING + _ESCAPED), FINISH]
            caught = _gets_there_first(mine[FINISH], escape)
            chances[WIN_BACKGAMMON] = min(caught, chances[WIN_GAMMON])
    if board[OFF] == 0:
        chances[LOSE_GAMMON] = 1 - max(_gets_there_first(mine[START], theirs[FINISH]), win)
        if held(board, 0, 1) >= STRANDED:
            escape = table.rolls[rank_of(board, _ESCAPED), FINISH]
            escaped = _gets_there_first(escape, theirs[FINISH])
            chances[LOSE_BACKGAMMON] = min(1 - escaped, chances[LOSE_GAMMON])
    _describe_side(board, 0, mine[FINISH], work.race_features[0])
    _describe_side(board, WAITING, theirs[FINISH], work.race_features[1])
