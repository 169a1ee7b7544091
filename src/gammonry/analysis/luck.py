"""How much better a roll was than the average roll, each at its best play by the bare network."""

from dataclasses import dataclass
from statistics import fmean

from gammonry.engine import Engine
from gammonry.rules import ROLLS, Cube, MatchState, Money, Position, Roll, Score
from gammonry.rules.match_equity import after_game, before_crawford

_NAMES = ((0.6, "very "), (0.3, ""))


@dataclass(frozen=True, slots=True)
class Luck:
    """The thrower's."""

    equity: float
    """Per unit of the cube, and normalised at a match score."""
    worth: float
    """In points for money, and otherwise in chances of winning the match. These can be summed."""

    @property
    def name(self) -> str:
        """From "very lucky" to "very unlucky", and empty for an ordinary roll."""
        word = "lucky" if self.equity > 0 else "unlucky"
        return next((how + word for least, how in _NAMES if abs(self.equity) >= least), "")


def luck_of(engine: Engine, thrown: MatchState, *, opening: bool) -> Luck:
    """For the roll that this state shows."""
    assert thrown.roll
    position, cube, score = thrown.position, thrown.cube_in_play, thrown.score
    if not opening:
        average = engine.cube(position, cube=cube, score=score, ply=1).no_double
    elif score == score.swapped():
        average = 0.0
    else:  # either side could have won the throw
        average = fmean(
            sign * _best(engine, position, roll, cube, seen)
            for sign, seen in ((1, score), (-1, score.swapped()))
            for roll in ROLLS
            if not roll.is_double
        )
    equity = _best(engine, position, thrown.roll, cube, score) - average
    return Luck(equity, equity * at_stake(thrown.cube, score))


def at_stake(cube: Cube, score: Score | Money) -> float:
    """What one unit of equity is worth, in the units of `Luck.worth`."""
    return (net_result(score, cube.value) - net_result(score, -cube.value)) / 2


def net_result(score: Score | Money, points: int) -> float:
    """What the mover gains by winning this game by `points`, or losing it if negative."""
    if isinstance(score, Money):
        return points
    before = after_game(score, 0) if score.post_crawford else before_crawford(*score.away)
    return after_game(score, points) - before


def _best(
    engine: Engine, position: Position, roll: Roll, cube: Cube | None, score: Score | Money
) -> float:
    if choices := engine.plays(position, roll, cube=cube, score=score, ply=0):
        return choices.best.equity
    turned = position.swapped()
    return -engine.cube(turned, cube=cube and cube.swapped(), score=score.swapped(), ply=0).equity
