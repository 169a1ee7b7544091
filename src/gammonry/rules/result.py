"""How much a game is lost by: when it ends, and for certain before it does."""

from enum import IntEnum
from math import ceil

from gammonry.rules.cube import Cube, CubeOwner, Money, Score
from gammonry.rules.dice import Roll
from gammonry.rules.position import Position
from gammonry.rules.steps import (
    CHECKERS,
    HOME,
    NOBODY,
    OFF,
    Side,
    facing,
    legal_plays,
    rearmost,
    stepped,
    steps_with,
)
from gammonry.text import pgettext

_OUT_OF_WINNERS_HOME = facing(HOME) - 1


class Result(IntEnum):
    """A way to lose. Its value multiplies the cube."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return {
            Result.SINGLE: pgettext("result", "Single"),
            Result.GAMMON: pgettext("result", "Gammon"),
            Result.BACKGAMMON: pgettext("result", "Backgammon"),
        }[self]


def result_against(loser: Side) -> Result:
    """What these checkers lose if the opponent bears off the last checker now."""
    if loser[OFF]:
        return Result.SINGLE
    return Result.BACKGAMMON if rearmost(loser) > _OUT_OF_WINNERS_HOME else Result.GAMMON


def points_for(result: Result, cube: Cube, score: Score | Money) -> int:
    if isinstance(score, Score):
        return cube.value * result
    is_single = score.jacoby and cube.owner is CubeOwner.CENTRED
    return score.paid(cube.value if is_single else cube.value * result)


def certain_loss(position: Position, roll: Roll | None = None) -> Result | None:
    """The most that the side on roll loses whatever the dice do, or None if it may yet win.

    Nothing counts as certain while there is contact. In a race the loser is given double sixes
    and the winner 2-1 on every turn, so the answer never overstates the loss.
    """
    if not position.is_race:
        return None
    turns = _turns_at_worst(position.opponent)
    if not turns:
        return result_against(position.mover)
    if roll is None:
        return _loss_at_best(position.mover, turns)
    results = legal_plays((position.mover, position.opponent), roll)
    losses = [_loss_at_best(mover, turns - 1) for mover, _ in results]
    return min(losses, key=lambda loss: loss or 0, default=None)


def _loss_at_best(side: Side, turns: int) -> Result | None:
    sixes = 4 * turns
    if _sixes_to_reach(side, OFF) <= sixes:
        return None
    if side[OFF] or _sixes_to_reach(side, HOME) < sixes:
        return Result.SINGLE
    if _sixes_to_reach(side, _OUT_OF_WINNERS_HOME) <= sixes:
        return Result.GAMMON
    return Result.BACKGAMMON


def _sixes_to_reach(side: Side, goal: int) -> int:
    return sum(count * ceil((point - goal) / 6) for point, count in enumerate(side) if point > goal)


def _turns_at_worst(side: Side) -> int:
    """Turns enough to bear off with the smallest roll, taking a checker whenever one can be."""
    board = side, NOBODY
    dice_used = 0
    while board[0][OFF] < CHECKERS:
        steps = list(steps_with(board, 2 - dice_used % 2))
        board = stepped(board, next((step for step in steps if step.end == OFF), steps[0]))
        dice_used += 1
    return ceil(dice_used / 2)
