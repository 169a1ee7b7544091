"""How a match stands between two actions."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from gammonry.rules.actions import ForfeitCause, OpeningThrow, Origin, Player, Resign, Throw
from gammonry.rules.cube import Cube, Money, Score, may_beaver, may_double
from gammonry.rules.dice import Roll
from gammonry.rules.play import Play
from gammonry.rules.position import Position
from gammonry.rules.result import Result
from gammonry.rules.situation import Situation
from gammonry.rules.terms import Terms


class Phase(Enum):
    """What the match is waiting for."""

    OPENING = auto()
    ROLL = auto()
    PLAY = auto()
    TAKE = auto()
    ACCEPT = auto()
    OVER = auto()


class Ending(Enum):
    BORNE_OFF = "borne off"
    DROPPED = "dropped"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"


@dataclass(frozen=True, slots=True)
class GameEnd:
    winner: Player
    points: int
    result: Result
    how: Ending


@dataclass(frozen=True)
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
    practice: bool = False
    """A play has been undone in this game."""
    rolls: tuple[Roll, ...] = ()
    """This game's rolls since the opening throw, with any that an undo has left to come again."""
    rolled: int = 0
    """How many of `rolls` have been thrown and not undone."""
    before_play: tuple[MatchState | None, MatchState | None] = field(
        default=(None, None), repr=False, compare=False
    )
    """For each player, the state that an undo returns to."""
    entered: tuple[MatchState, OpeningThrow | Throw] | None = field(
        default=None, repr=False, compare=False
    )
    """With dice by hand: the match before this game's last throw, and that throw."""
    forfeited_by: Player | None = None
    forfeit_cause: ForfeitCause = ForfeitCause.GIVEN_UP

    def __post_init__(self) -> None:
        if not self.game:
            object.__setattr__(self, "position", self.terms.variant.start)

    @property
    def winner(self) -> Player | None:
        """Who has won the match, or the single game."""
        if self.forfeited_by is not None:
            return 1 - self.forfeited_by
        if self.end and (self.terms.single_game or 0 < self.terms.length <= max(self.points)):
            return self.end.winner
        return None

    @property
    def loser_by_forfeit(self) -> Player | None:
        """Who has forfeited the match, or the single game. To end a money session loses nothing."""
        return self.forfeited_by if self.terms.length or self.terms.single_game else None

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
        if self.end or not self.game:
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
    def cube_in_play(self) -> Cube | None:
        """The cube as the engine should see it: None where it is worth nothing to own."""
        return self.cube if self.terms.cube and not self.terms.variant.one_double else None

    @property
    def replay_due(self) -> Roll | None:
        """The next roll, if it was seen before an undo."""
        return self.rolls[self.rolled] if self.rolled < len(self.rolls) else None

    @property
    def next_origin(self) -> Origin:
        if self.terms.dice_by_hand:
            return Origin.BY_HAND
        return Origin.REPLAYED if self.replay_due and not self.end else Origin.RANDOM

    @property
    def may_double(self) -> bool:
        if not self.terms.cube:
            return False
        if self.terms.variant.one_double:
            return self.phase is Phase.PLAY and self.cube.value == 1
        return self.phase is Phase.ROLL and may_double(self.cube, self.score)

    @property
    def may_beaver(self) -> bool:
        return self.phase is Phase.TAKE and may_beaver(self.cube, self.score)

    @property
    def may_resign(self) -> bool:
        """Either player may resign, while no other offer is waiting for its answer."""
        return self.phase in (Phase.ROLL, Phase.PLAY)

    def may_undo(self, player: Player) -> bool:
        """Whether the player has a play to undo. No undo reopens a finished game."""
        return not self.end and self.before_play[player] is not None

    def situation(self, bottom: Player) -> Situation | None:
        """The game in progress as an ID records it, or None between games."""
        if self.to_act is None:
            return None
        return Situation(
            self.position,
            None if self.doubled else self.roll,  # no ID can say that a double followed the roll
            cube=self.cube,
            score=self.score,
            doubled=self.doubled,
            points=(self.points[self.turn], self.points[1 - self.turn]),
            bottom_on_roll=self.turn == bottom,
            # A file may claim to have no cube, and then record a double.
            cubeless=not (self.terms.cube or self.doubled) and self.cube == Cube(),
        )
