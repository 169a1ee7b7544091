"""One side's race home, and the rolls that the race network should have expected along it."""

import math

import numpy as np

from gammonry.engine.kernels.bits import HOME, copy_board, copy_swapped, held, pips
from gammonry.engine.kernels.jit import entry, inline
from gammonry.engine.kernels.moves import board_after, generate, start_from
from gammonry.engine.kernels.races import find_rolls
from gammonry.engine.layout import MAX_ROLLS, ROLL_COUNT, ROLLS, WAITING, WAYS, Array, Record

_TRACE = 0.7
_MOST_PLAYS = 32  # only a side that is far from home has more, and there they hardly differ


@inline
def _mean(rolls: Array) -> float:
    even = odd = np.float32(0)  # two sums, so that neither waits for the other
    for needed in range(0, MAX_ROLLS, 2):
        even += np.float32(needed) * rolls[needed]
        odd += np.float32(needed + 1) * rolls[needed + 1]
    return float(even + odd)


@inline
def _shortlist(work: Record, plays: int, after: Array) -> int:
    """List the plays that waste no pips, or few more than they must. Return how many."""
    nearest = 1 << 30
    for play in range(plays):
        board_after(work, play, after)
        work.scores[play] = pips(after, WAITING, 6)
        nearest = min(nearest, work.scores[play])
    # Close to home it can pay to fill a gap; farther out, a pip spent inside is a pip lost.
    slack = 12 if nearest <= 6 else 3 if nearest <= 24 else 1
    kept = 0
    for play in range(plays):
        work.shortlist[kept] = play
        kept += work.scores[play] <= nearest + slack
    return kept


@entry
def race_home(
    tables: Array, works: Array, dice: Array, aim: int, boards: Array, targets: Array
) -> int:
    """Play the first board's side on roll home, for the goal `aim`. Return the turns taken.

    Each turn's target, zeroed by the caller, is one roll more than each roll's best play needs.
    """
    table, work = tables[0], works[0]
    after, best, rolls = work.boards[0], work.frames[0].boards, work.race_rolls[0]
    turns = len(dice)
    for turn in range(len(dice)):
        if held(boards[turn], 0, 1) <= HOME:
            turns = turn
            break
        start_from(work, boards[turn])
        for roll in range(ROLL_COUNT):
            least = work.value
            least[0] = least[1] = math.inf
            kept = _shortlist(work, generate(work, ROLLS[roll, 0], ROLLS[roll, 1]), after)
            for index in range(min(kept, _MOST_PLAYS)):
                board_after(work, work.shortlist[index * kept // min(kept, _MOST_PLAYS)], after)
                find_rolls(table, work, after, WAITING, rolls)
                for goal in range(2):
                    mean = _mean(rolls[goal])
                    if mean < least[goal]:
                        least[goal] = mean
                        copy_board(best[goal], after)
            for goal in range(2):
                find_rolls(table, work, best[goal], WAITING, rolls)
                for needed in range(MAX_ROLLS):
                    later = min(needed + 1, MAX_ROLLS - 1)
                    targets[turn, goal, later] += WAYS[roll] / 36 * rolls[goal, needed]
            if roll == dice[turn]:
                copy_swapped(boards[turn + 1], best[aim])
    # The next turn's target shows how far a play was misjudged, and most of that is passed back.
    for turn in range(turns - 1, 0, -1):
        find_rolls(table, work, boards[turn], 0, rolls)
        for needed in range(MAX_ROLLS):
            error = targets[turn, aim, needed] - rolls[aim, needed]
            targets[turn - 1, aim, min(needed + 1, MAX_ROLLS - 1)] += _TRACE * error
    return turns
