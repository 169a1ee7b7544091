"""All that a position ID records of one moment in a game."""

from dataclasses import KW_ONLY, dataclass, field

from gammonry.rules.cube import MAX_MATCH_LENGTH, Cube, CubeOwner, Money, Score
from gammonry.rules.dice import Roll
from gammonry.rules.errors import ImpossiblePositionError
from gammonry.rules.position import Position


@dataclass(frozen=True, slots=True)
class Situation:
    """A position with its dice, cube and score, all seen from the side on roll."""

    position: Position
    roll: Roll | None = None
    _: KW_ONLY
    cube: Cube = field(default_factory=Cube)
    score: Score | Money = field(default_factory=Money)
    doubled: bool = False
    """The side on roll has doubled and waits for the answer. `cube` is the one before."""
    points: tuple[int, int] = (0, 0)
    """The points won so far. Left out in a match, they are those of the shortest that fits."""
    bottom_on_roll: bool = True
    """Where the side on roll sits. Only IDs care."""

    def __post_init__(self) -> None:
        if self.roll is not None:
            object.__setattr__(self, "roll", Roll.of(self.roll))
        if self.doubled and self.roll:
            raise ImpossiblePositionError("a double is offered before rolling, not after")
        if self.doubled and self.cube.owner is CubeOwner.OPPONENT:
            raise ImpossiblePositionError("the doubler does not have access to the cube")
        if min(self.points) < 0:
            raise ImpossiblePositionError("a side cannot have fewer than 0 points")
        if isinstance(self.score, Score):
            mover, opponent = self.score.away
            if self.points == (0, 0):
                shortest = max(mover, opponent)
                object.__setattr__(self, "points", (shortest - mover, shortest - opponent))
            if not self.length == self.points[1] + opponent <= MAX_MATCH_LENGTH:
                raise ImpossiblePositionError(
                    f"no match of up to {MAX_MATCH_LENGTH} points is {mover}-away "
                    f"{opponent}-away at {self.points[0]}-{self.points[1]}"
                )

    @property
    def length(self) -> int:
        """The length of the match, or 0 for money."""
        return self.points[0] + self.score.away[0] if isinstance(self.score, Score) else 0
