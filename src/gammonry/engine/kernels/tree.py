"""The search: each roll's play is chosen with no look-ahead, and only that play is followed."""

from gammonry.engine.kernels.bits import copy_board, copy_swapped
from gammonry.engine.kernels.cube import estimate, hand_back
from gammonry.engine.kernels.evaluate import finish_judging, is_bearoff, is_over, judge, prepare
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import generate
from gammonry.engine.kernels.pruner import aim_pruner, shortlist
from gammonry.engine.layout import (
    CHANCES,
    CHECKERS,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    NO_CUBE,
    OFF,
    ROLL_COUNT,
    ROLLS,
    VALUE,
    WAYS,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)


@inline
def merit(value: Array, state: int) -> float:
    """The equity, and a trace of the chances: plays that all get doubled out still differ."""
    chances = 2 * value[WIN] + value[WIN_GAMMON] - value[LOSE_GAMMON]
    if state == NO_CUBE:
        return float(chances + value[WIN_BACKGAMMON] - value[LOSE_BACKGAMMON] - 1)
    return float(value[CHANCES + state] + 1e-9 * chances)


@kernel
def expand(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    board: Array,
    side: int,
    state: int,
    frame: Record,
    first: int,
    last: int,
) -> None:
    """Fill the frame with the best play of each roll in a range, for `side` and a cube state."""
    prepare(network, work, board)
    # Where the answer is exact, or the game may end, no play is left to the pruner's guess.
    prunes = board[OFF] < CHECKERS - 4 and not is_bearoff(board)
    values, level = stakes.gammon_values, (state + 1) // 2
    won, lost = (1.0, 1.0) if state == NO_CUBE else (values[side, level], values[1 - side, level])
    margin, places = aim_pruner(network, work, board, won, lost) if prunes else 0, 0
    for roll in range(first, last):
        plays = generate(work, ROLLS[roll, 0], ROLLS[roll, 1])
        pruned = prunes and plays > 1
        for index in range(shortlist(network, work, plays, margin) if pruned else plays):
            judge(network, table, work, work.shortlist[index] if pruned else index, places, True)
            places += 1
        frame.ends[roll] = places
    finish_judging(network, work)

    start = 0
    for roll in range(first, last):
        best, value = frame.values[roll], work.value[:]
        for place in range(start, frame.ends[roll]):
            estimate(network, table, stakes, work, 1 - side, place, value)
            hand_back(stakes, 1 - side, value)
            if place == start or merit(value, state) > merit(best, state):
                copy_board(frame.boards[roll], work.boards[place])
                for index in range(CHANCES):
                    best[index] = value[index]
            # Each state of the cube gets the play that suits it.
            for index in range(CHANCES, VALUE):
                best[index] = value[index] if place == start else max(best[index], value[index])
        start = frame.ends[roll]
    frame.roll = first


@kernel
def average(rolls: Array, value: Array) -> None:
    for index in range(VALUE):
        total = 0.0
        for roll in range(ROLL_COUNT):
            total += WAYS[roll] * rolls[roll, index]
        value[index] = total / 36


@kernel
def walk(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    board: Array,
    side: int,
    state: int,
    ply: int,
    first: int,
    last: int,
    cancelled: Array,
) -> None:
    """Leave in the first frame what each roll in a range is worth to `side`, on roll.

    That roll is the first ply. The frames are explicit, as Numba cannot cache a recursive kernel.
    """
    expand(network, table, stakes, work, board, side, state, work.frames[0], first, last)
    depth = 0
    while not cancelled[0]:
        frame = work.frames[depth]
        mover = (side + depth) % 2
        if depth + 1 < ply and frame.roll < (ROLL_COUNT if depth else last):
            after = frame.boards[frame.roll]
            if is_over(after):
                frame.roll += 1
            else:
                depth += 1
                below = work.frames[depth]
                expand(network, table, stakes, work, after, 1 - mover, state, below, 0, ROLL_COUNT)
        elif depth:
            depth -= 1
            above = work.frames[depth]
            average(frame.values[:], above.values[above.roll])
            hand_back(stakes, mover, above.values[above.roll])
            above.roll += 1
        else:
            return


@kernel
def judge_board(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    board: Array,
    side: int,
    value: Array,
) -> None:
    """Write the board's value to `side`, before it doubles or rolls, with no look-ahead."""
    copy_swapped(work.boards[0], board)
    prepare(network, work, work.boards[0])
    work.change_counts[0] = 0
    judge(network, table, work, 0, 0, False)
    finish_judging(network, work)
    estimate(network, table, stakes, work, side, 0, value)


@entry
def search_rolls(
    networks: Array,
    tables: Array,
    all_stakes: Array,
    works: Array,
    board: Array,
    side: int,
    ply: int,
    first: int,
    last: int,
    values: Array,
    cancelled: Array,
) -> None:
    """Write what each roll in a range is worth to `side`, on roll."""
    work = works[0]
    walk(networks[0], tables[0], all_stakes[0], work, board, side, 0, ply, first, last, cancelled)
    for roll in range(first, last):
        for index in range(VALUE):
            values[roll, index] = work.frames[0].values[roll, index]


@entry
def value_of_play(all_stakes: Array, replies: Array, value: Array) -> None:
    """Write a play's value to side 0, from what each roll after it is worth to side 1."""
    average(replies, value)
    hand_back(all_stakes[0], 1, value)


@entry
def judge_plays(
    networks: Array,
    tables: Array,
    all_stakes: Array,
    works: Array,
    board: Array,
    high: int,
    low: int,
    values: Array,
) -> int:
    """Write every play's value to side 0, and return how many. The plays are left in the work.

    With dice of 0, write the value of the board itself, before side 0 doubles or rolls.
    """
    network, table, stakes, work = networks[0], tables[0], all_stakes[0], works[0]
    if not high:
        judge_board(network, table, stakes, work, board, 0, values[0])
        return 1
    prepare(network, work, board)
    plays = generate(work, high, low)
    for play in range(plays):
        judge(network, table, work, play, play, False)
    finish_judging(network, work)
    for play in range(plays):
        estimate(network, table, stakes, work, 1, play, values[play])
        hand_back(stakes, 1, values[play])
    return plays
