"""The terms of a match, and how it stands between two actions."""

from dataclasses import dataclass, field
from enum import Enum

from gammonry.rules.actions import Player, Resign
from gammonry.rules.cube import (
    MAX_MATCH_LENGTH,
    Cube,
    Money,
    Score,
    may_beaver,
    may_double,
)
from gammonry.rules.dice import Roll
from gammonry.rules.errors import ImpossiblePositionError
from gammonry.rules.play import Play
from gammonry.rules.position import Position
from gammonry.rules.result import Result
from gammonry.rules.situation import Situation


@dataclass(frozen=True, slots=True)
class Terms:
    """A match to `length` points; with length 0, money play without end or for a single game."""

    length: int = 0
    single_game: bool = False
    money: Money = field(default_factory=Money)

    def __post_init__(self) -> None:
        if not 0 <= self.length <= MAX_MATCH_LENGTH:
            raise ImpossiblePositionError(
                f"a match is 1 to {MAX_MATCH_LENGTH} points long, or 0 for money, not {self.length}"
            )
        if self.length and self.single_game:
            raise ImpossiblePositionError("a single game has no match length")
        if self.length and self.money != Money():
            raise ImpossiblePositionError("Jacoby, beavers and a cube limit are not for matches")


class Phase(Enum):
    """What the match is waiting for."""

    OPENING = "the opening throw"
    ROLL = "a roll"
    PLAY = "a play"
    TAKE = "an answer to the double"
    ACCEPT = "an answer to the resignation"
    OVER = "nothing"


class Ending(Enum):
    BORNE_OFF = "borne off"
    DROPPED = "dropped"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class GameEnd:
    winner: Player
    points: int
    result: Result
    how: Ending


@dataclass(frozen=True, slots=True)
class MatchState:
    """How a match stands. `MatchState(terms)` is its start, and the referee makes all others.

    Between games the checkers and the cube are still those of the game just ended, while the
    points and `crawford` are already those of the next.
    """

    terms: Terms
    points: tuple[int, int] = (0, 0)
    game: int = 0
    """How many games have begun."""
    crawford: bool = False
    turn: Player = 0
    """The side on roll, from which `position` and `cube` are seen."""
    position: Position = field(default_factory=Position.opening)
    cube: Cube = field(default_factory=Cube)
    roll: Roll | None = None
    doubled: bool = False
    resignation: Resign | None = None
    last_play: Play | None = None
    end: GameEnd | None = None
    """How the last game ended, until the next begins."""

    @property
    def winner(self) -> Player | None:
        """Who has won the match, or the single game."""
        if self.end and (self.terms.single_game or 0 < self.terms.length <= max(self.points)):
            return self.end.winner
        return None

    @property
    def phase(self) -> Phase:
        if self.end or not self.game:
            return Phase.OPENING if self.winner is None else Phase.OVER
        if self.resignation:
            return Phase.ACCEPT
        if self.doubled:
            return Phase.TAKE
        return Phase.PLAY if self.roll else Phase.ROLL

    @property
    def to_act(self) -> Player | None:
        """Who must act, or None between games and after the match."""
        if self.phase in (Phase.OPENING, Phase.OVER):
            return None
        if self.resignation:
            return 1 - self.resignation.by
        return 1 - self.turn if self.doubled else self.turn

    @property
    def score(self) -> Score | Money:
        """The score seen from the side on roll. A match that is over has none."""
        if not self.terms.length:
            return self.terms.money
        mover, opponent = self.points[self.turn], self.points[1 - self.turn]
        return Score((self.terms.length - mover, self.terms.length - opponent), self.crawford)

    @property
    def may_double(self) -> bool:
        return self.phase is Phase.ROLL and may_double(self.cube, self.score)

    @property
    def may_beaver(self) -> bool:
        return self.phase is Phase.TAKE and may_beaver(self.cube, self.score)

    @property
    def may_resign(self) -> bool:
        """Either player may, while no other offer is waiting for its answer."""
        return self.phase in (Phase.ROLL, Phase.PLAY)

    def situation(self, bottom: Player) -> Situation | None:
        """The game in progress as an ID records it, or None between games."""
        if self.to_act is None:
            return None
        return Situation(
            self.position,
            self.roll,
            cube=self.cube,
            score=self.score,
            doubled=self.doubled,
            points=(self.points[self.turn], self.points[1 - self.turn]),
            bottom_on_roll=self.turn == bottom,
        )
