"""How much better a roll was than the average roll, each at its best play by the bare network."""

from dataclasses import dataclass
from statistics import fmean

from gammonry.engine import Engine
from gammonry.rules import ROLLS, Cube, MatchState, Money, Score
from gammonry.rules.match_equity import after_game, before_crawford
from gammonry.text import gettext

_LUCKY, _VERY_LUCKY = 0.3, 0.6


@dataclass(frozen=True, slots=True)
class Luck:
    """What a roll gave its thrower, against the average roll."""

    equity: float
    """Per unit of the cube, and normalised at a match score."""
    worth: float
    """In points for money, and otherwise in chances of winning the match. These can be summed."""

    @property
    def name(self) -> str:
        """From "very lucky" to "very unlucky", and empty for an ordinary roll."""
        if abs(self.equity) >= _VERY_LUCKY:
            return gettext("very lucky") if self.equity > 0 else gettext("very unlucky")
        if abs(self.equity) >= _LUCKY:
            return gettext("lucky") if self.equity > 0 else gettext("unlucky")
        return ""


def luck_of(engine: Engine, thrown: MatchState, *, opening: bool) -> Luck:
    """The luck of the roll that this state shows."""
    assert thrown.roll
    position, cube, score = thrown.position, thrown.cube_in_play, thrown.score
    worth = engine.rolls(position, cube=cube, score=score)
    if opening:  # no doubles, and either side could have won the throw
        theirs = engine.rolls(position, cube=cube, score=score.swapped())
        average = fmean((worth[roll] - theirs[roll]) / 2 for roll in ROLLS if not roll.is_double)
    else:
        average = fmean([worth[roll] for roll in ROLLS], [roll.ways for roll in ROLLS])
    equity = worth[thrown.roll] - average
    return Luck(equity, equity * at_stake(thrown.cube, score))


def at_stake(cube: Cube, score: Score | Money) -> float:
    """What one unit of equity is worth, in the units of `Luck.worth`."""
    return (net_result(score, cube.value) - net_result(score, -cube.value)) / 2


def net_result(score: Score | Money, points: int) -> float:
    """What the mover gains by winning this game by `points`, or losing it if negative."""
    if isinstance(score, Money):
        return score.paid(points)
    before = after_game(score, 0) if score.post_crawford else before_crawford(*score.away)
    return after_game(score, points) - before
