"""Two plays side by side, and the ways to take a difference between them away.

Gaps here are cubeless, with each result at its worth for the score. With the cube, a change that
brought a double near would shrink every gap, whatever its cause.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from gammonry.analysis.plans import GamePlan, game_plan
from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import each_roll, hit_on, just_played, lead, on_roll
from gammonry.analysis.why.causes import Cause, Method, Trial, of_36, rolls_that, without
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.searcher import PLY, Outcome, Searcher, turned
from gammonry.analysis.why.split import Payoffs
from gammonry.engine.results import RollResult
from gammonry.rules import BAR, ROLLS, Position, Roll, Situation
from gammonry.rules.steps import Board, Side, facing

_PIP = 0.005  # of equity, in an even game with contact
_SETTLED = 40  # pips; with so great a lead, a few more or less count half as much

Trait = Callable[["Line", Roll], object]
"""Whether a roll does a certain thing after a play."""
Rolls = tuple[tuple[Roll, ...], tuple[Roll, ...]]
_Sequence = tuple[Roll, Roll]


@dataclass(frozen=True)
class Line:
    """A play and what may follow it. Points are in the numbering of the side that made it."""

    searcher: Searcher
    before: Situation
    after: Situation

    @property
    def board(self) -> Board:
        return just_played(self.after.position)

    @property
    def own(self) -> Side:
        return self.after.position.opponent

    @property
    def other(self) -> Side:
        return self.after.position.mover

    @property
    def hits(self) -> list[int]:
        return hit_on(self.before.position.opponent, self.other)

    @cached_property
    def outcome(self) -> Outcome:
        return self.searcher.outcome(self.after, PLY)

    @cached_property
    def replies(self) -> dict[Roll, RollResult]:
        """What each of the opponent's rolls is worth to them."""
        return self.searcher.best_plays(self.after, PLY)

    @cached_property
    def answers(self) -> dict[Roll, Position]:
        """Where the opponent's best play of each roll leads."""
        return {roll: self.searcher.played(self.after, roll) for roll in ROLLS}

    @cached_property
    def next_plays(self) -> dict[Roll, RollResult]:
        """What each of the side's own rolls is worth, were the opponent to stand still."""
        return self.searcher.best_plays(turned(self.after), PLY)

    @cached_property
    def next_boards(self) -> dict[Roll, list[Board]]:
        """Every play that it would then have."""
        return each_roll(self.board)

    @cached_property
    def sequences(self) -> dict[_Sequence, RollResult]:
        """What each of its rolls is worth, after each reply that does not end the game."""
        return {
            (first, second): result
            for first, answer in self.answers.items()
            if not answer.is_over
            for second, result in self.searcher.best_plays(turned(self.after, answer), 1).items()
        }

    @cached_property
    def likely_hits(self) -> set[_Sequence]:
        """The sequences in which the search hits. They are quick to find, and no exact count."""
        return {
            (first, second)
            for (first, second), result in self.sequences.items()
            if hit_on(self.answers[first].opponent, result.position.mover)
        }

    @cached_property
    def next_hits(self) -> set[_Sequence]:
        """The sequences in which the best of all its plays hits."""
        rolls = {answer: self._hitting(answer) for answer in set(self.answers.values())}
        return {(first, second) for first in ROLLS for second in rolls[self.answers[first]]}

    def _hitting(self, position: Position) -> list[Roll]:
        found, situation = [], turned(self.after, position)
        for roll, boards in each_roll(on_roll(position)).items():
            hits = [other != position.opponent for _, other in boards]
            if any(hits) and (
                all(hits) or self.searcher.played(situation, roll).mover != position.opponent
            ):
                found.append(roll)
        return found

    @cached_property
    def reply_boards(self) -> dict[Roll, list[Board]]:
        """Every play that the opponent has, with their side first."""
        return each_roll(on_roll(self.after.position))

    @cached_property
    def targets(self) -> dict[Roll, set[int]]:
        """The blots that each of the opponent's rolls can hit."""
        return {
            roll: {facing(p) for _, own in boards for p in hit_on(self.own, own)}
            for roll, boards in self.reply_boards.items()
        }

    def hit_by(self, roll: Roll) -> list[int]:
        """The blots that the opponent's best play of the roll does hit."""
        return [facing(point) for point in hit_on(self.own, self.answers[roll].mover)]

    def reply_to(self, roll: Roll) -> Side:
        """The opponent's checkers after the best play of the roll, in their own numbering."""
        return self.answers[roll].opponent


@dataclass(frozen=True)
class Pair:
    better: Line
    worse: Line
    payoffs: Payoffs

    def reversed(self) -> "Pair":
        return replace(self, better=self.worse, worse=self.better)

    @property
    def lines(self) -> tuple[Line, Line]:
        return self.better, self.worse

    @property
    def before(self) -> Side:
        return self.better.before.position.mover

    @cached_property
    def plan(self) -> GamePlan:
        """The plan that the better play follows."""
        return game_plan(self.better.after.position.swapped())

    @cached_property
    def gap(self) -> float:
        better, worse = (self.payoffs.mean(line.outcome.chances) for line in self.lines)
        return better - worse

    @property
    def has_race(self) -> bool:
        """Whether either play ends the contact."""
        return any(line.after.position.is_race for line in self.lines)

    @property
    def is_hit_less(self) -> bool:
        """Whether the opponent hits less often after the better play, wherever on the board."""
        ours, theirs = map(of_36, self.rolls(Line.hit_by))
        return ours <= theirs

    def differences(self, low: int = 1, high: int = BAR) -> tuple[list[int], list[int]]:
        """Where only the better play has a checker, and where only the worse. Rearmost first."""
        ours, theirs = (
            Counter({point: line.own[point] for point in range(high, low - 1, -1)})
            for line in self.lines
        )
        return list((ours - theirs).elements()), list((theirs - ours).elements())

    def rolls(self, trait: Trait) -> Rolls:
        return (
            rolls_that(lambda roll: trait(self.better, roll)),
            rolls_that(lambda roll: trait(self.worse, roll)),
        )

    def changed(
        self,
        theme: Theme,
        fact: Fact,
        *,
        better: Board | None = None,
        worse: Board | None = None,
        points: tuple[int, ...] = (),
        counts_pips: bool = False,
    ) -> Cause:
        """Try a theme on boards that lack it. Pips are no reason, unless they are the theme."""
        worths, changed, pips = [], list[Situation | None](), []
        for line, board in zip(self.lines, (better, worse), strict=True):
            if board is None or board == line.board:
                after, outcome = None, line.outcome
            else:
                after = replace(line.after, position=Position(board[1], board[0]))
                outcome = line.searcher.outcome(after, PLY)
            changed.append(after)
            worths.append(self.payoffs.mean(outcome.chances))
            pips.append(lead(line.board) - lead(board or line.board))
        trial = Trial(Method.BOARD, self.gap, worths[0] - worths[1], tuple(changed))
        chances = self.better.outcome.chances
        pip = 0 if counts_pips else _PIP * 4 * chances.win * chances.lose
        pip /= 2 if abs(lead(self.better.board)) >= _SETTLED else 1
        return Cause(theme, fact, trial, points, discount=pip * max(pips[0] - pips[1], 0))

    def without_replies(self, rolls: Rolls) -> Trial:
        """Leave out the opponent's rolls that do a thing after only one of the plays."""
        ours, theirs = self.better.replies, self.worse.replies
        worth = self.payoffs.swapped().mean
        gaps = {roll: worth(theirs[roll].chances) - worth(ours[roll].chances) for roll in ROLLS}
        return without(gaps, set(rolls[0]) ^ set(rolls[1]), attrgetter("ways"))

    def without_next_rolls(self, rolls: Rolls) -> Trial:
        """The same for the side's own next roll."""
        ours, theirs, worth = self.better.next_plays, self.worse.next_plays, self.payoffs.mean
        gaps = {roll: worth(ours[roll].chances) - worth(theirs[roll].chances) for roll in ROLLS}
        return without(gaps, set(rolls[0]) ^ set(rolls[1]), attrgetter("ways"))

    def without_next_hits(
        self, find: Callable[[Line], set[_Sequence]]
    ) -> tuple[Trial, float, float]:
        """The same for a hit next turn, with how often it comes after each play."""
        ours, theirs, worth = self.better.sequences, self.worse.sequences, self.payoffs.mean
        gaps = {
            key: worth(result.chances) - worth(theirs[key].chances)
            for key, result in ours.items()
            if key in theirs
        }
        hits = [find(line) for line in self.lines]
        better, worse = (sum(map(_ways, each)) / 36**2 for each in hits)
        return without(gaps, hits[0] ^ hits[1], _ways), better, worse


def _ways(sequence: _Sequence) -> int:
    return sequence[0].ways * sequence[1].ways
