"""Results of a race that no dice can change. The network only ever comes close to 0 and 1."""

from gammonry.engine.kernels.bearoff import rank_of
from gammonry.engine.kernels.bits import HOME, held, pips
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.layout import (
    MAX_ROLLS,
    OFF,
    WAITING,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

_HOME, _ESCAPED = 6, 18  # the last points of one's own home, and outside the opponent's
_SURE = 1e4  # a logit whose chance is exactly 1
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


@inline
def _longest(chances: Array) -> int:
    turns = MAX_ROLLS - 1
    while turns and chances[turns] == 0:
        turns -= 1
    return turns


@kernel
def settle_race(table: Record, board: Array, logits: Array) -> None:
    """Make certain whichever of the network's outputs are so. There must be no contact."""
    for winner, loser in ((0, WAITING), (WAITING, 0)):
        outputs, head_start = (0, 1) if winner == 0 else (2, 0)
        # How many turns the loser can have before the winner's last checker is off.
        fewest = (_fewest_dice(board, winner, OFF) + 3) // 4 - head_start
        most = _most_turns(board, winner, OFF) - head_start
        if held(board, winner, 1) <= HOME:
            most = _longest(table.finish[rank_of(board, winner)]) - head_start
        to_save = _most_turns(board, loser, _HOME) + _MISSES
        if held(board, loser, 1) <= HOME:
            to_save = _longest(table.start[rank_of(board, loser)])

        if _fewest_dice(board, loser, OFF) > 4 * most:
            logits[WIN] = _SURE if winner == 0 else -_SURE
        if _fewest_dice(board, loser, _HOME) >= 4 * most:
            logits[WIN_GAMMON + outputs] = _SURE
        elif to_save <= fewest:
            logits[WIN_GAMMON + outputs] = -_SURE
        if _fewest_dice(board, loser, _ESCAPED) > 4 * most:
            logits[WIN_BACKGAMMON + outputs] = _SURE
        elif _most_turns(board, loser, _ESCAPED) <= fewest:
            logits[WIN_BACKGAMMON + outputs] = -_SURE
