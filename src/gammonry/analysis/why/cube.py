"""The two figures behind a cube decision: the take point, and the market."""

from dataclasses import dataclass, replace

from gammonry.analysis import reference
from gammonry.analysis.why.replies import reply
from gammonry.analysis.why.searcher import PLY, Searcher, turned
from gammonry.analysis.why.words import tenths
from gammonry.engine import CubeDecision
from gammonry.engine.stakes import worth
from gammonry.rules import ROLLS, Play, Position, Roll, Situation

SEQUENCES = 36 * 36

_HOPELESS = 0.02  # with fewer wins than this, the equity says nothing of what each is worth
_CLOSE = 0.06  # a take or a pass by less than this gets a full search
_SECOND_LOOKS = 40


@dataclass(frozen=True, slots=True)
class TakePoint:
    """The winning chances that the taker has, and those at which take and pass are equal."""

    wins: float
    plain: float
    """The take point at this score, if there were no gammons and no redouble."""
    with_gammons: float
    """The take point with each side's gammons in their present share of its wins."""
    needed: float
    """The take point with the use of the cube too, as the engine values it here."""

    @property
    def steps(self) -> tuple[int, int, int]:
        """The start and the two changes to it, in tenths of a per cent that add up as shown."""
        plain, with_gammons, needed = map(tenths, (self.plain, self.with_gammons, self.needed))
        return plain, with_gammons - plain, needed - with_gammons


@dataclass(frozen=True, slots=True)
class RollSequence:
    """The doubler waits and rolls, and the opponent replies with `roll`."""

    roll: Roll
    then: Situation | None
    """The doubler's next cube decision. None once the game is over."""
    taken: float
    """The doubler's equity for double and take then; 2 for a game won, and -2 for one lost."""

    @property
    def loses_market(self) -> bool:
        return self.taken > 1


@dataclass(frozen=True, slots=True)
class MarketRoll:
    """One roll of the doubler's, with its best play and all that can follow."""

    situation: Situation
    roll: Roll
    play: Play
    sequences: tuple[RollSequence, ...]

    def reply_in(self, sequence: RollSequence) -> Play:
        waiting = self.situation.position.after(self.play, self.roll)
        reached, roll = sequence.then and sequence.then.position, sequence.roll
        return next((p for p in waiting.plays(roll) if waiting.after(p, roll) == reached), Play())

    @property
    def losers(self) -> int:
        """How many of the opponent's 36 rolls lose the market."""
        return sum(each.roll.ways for each in self.sequences if each.loses_market)


def take_point(situation: Situation, decision: CubeDecision) -> TakePoint:
    cube, score, chances = situation.cube, situation.score, decision.chances
    doubled = [worth(2 * n * cube.value, cube, score) for n in (1, 2, 3)]
    risk = _average(doubled, chances.win, chances.win_gammon, chances.win_backgammon)
    taker = cube.swapped(), score.swapped()
    points = reference.take_point(*taker), reference.take_point(*taker, chances.swapped())
    plain, with_gammons = (each.dead if each else 0.0 for each in points)
    needed = with_gammons
    if chances.lose > _HOPELESS and risk > decision.double_take:
        # A take is worth -risk with no wins, and rises in a line through the engine's figure.
        needed = min(chances.lose * (risk - 1) / (risk - decision.double_take), 1.0)
    return TakePoint(chances.lose, plain, with_gammons, needed)


def market(searcher: Searcher, situation: Situation) -> tuple[MarketRoll, ...]:
    """Every roll and reply if the cube is not turned now, and the opponent does not turn it."""
    firsts = [reply(searcher, situation, roll, 1) for roll in ROLLS]
    found = {
        (n, each.roll): each
        for n, first in enumerate(firsts)
        for each in _sequences(searcher, turned(situation, first.after))
    }
    for key in sorted(found, key=lambda key: abs(found[key].taken - 1))[:_SECOND_LOOKS]:
        if (close := found[key]).then and abs(close.taken - 1) < _CLOSE:
            found[key] = replace(close, taken=searcher.cube(close.then, PLY).double_take)
    return tuple(
        MarketRoll(first.situation, roll, first.play, tuple(found[n, each] for each in ROLLS))
        for n, (roll, first) in enumerate(zip(ROLLS, firsts, strict=True))
    )


def losers(rolls: tuple[MarketRoll, ...]) -> int:
    """How many of the 1,296 sequences lose the market."""
    return sum(each.roll.ways * each.losers for each in rolls)


def _sequences(searcher: Searcher, waiting: Situation) -> list[RollSequence]:
    """`waiting` has the opponent on roll."""
    if waiting.position.is_over:  # a game won with the cube unturned is a market lost
        return [RollSequence(roll, None, 2.0) for roll in ROLLS]

    def judged(roll: Roll, after: Position) -> RollSequence:
        if after.is_over:
            return RollSequence(roll, None, -2.0)
        then = turned(waiting, after)
        return RollSequence(roll, then, searcher.cube(then, 1).double_take)

    found = []
    for roll, result in searcher.best_plays(waiting, 1).items():
        sequence = judged(roll, result.position)
        # A reply that the search's shortlist missed may keep the market, and would not lose it.
        if sequence.taken > 1 - _CLOSE:
            best = searcher.played(waiting, roll)
            sequence = sequence if best == result.position else judged(roll, best)
        found.append(sequence)
    return found


def _average(values: list[float], games: float, gammons: float, backgammons: float) -> float:
    extra = gammons * (values[1] - values[0]) + backgammons * (values[2] - values[1])
    return values[0] + (extra / games if games else 0.0)
