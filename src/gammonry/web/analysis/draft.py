"""A position while it is being set up: by colour, and perhaps not yet possible."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from gammonry.formats.fields import score_from
from gammonry.rules import (
    BAR,
    MAX_CUBE,
    OFF,
    Cube,
    CubeOwner,
    ImpossiblePositionError,
    Money,
    Position,
    Roll,
    Score,
    Situation,
)
from gammonry.rules.position import side_with
from gammonry.rules.steps import CHECKERS

Colour = Literal["white", "black"]
Counts = Annotated[
    list[Annotated[int, Field(ge=0, le=CHECKERS)]], Field(min_length=BAR + 1, max_length=BAR + 1)
]
Die = Annotated[int, Field(ge=1, le=6)]
Points = Annotated[int, Field(ge=0, le=999_999_999)]  # as many as an XGID holds

_OTHER: dict[Colour, Colour] = {"white": "black", "black": "white"}


class Draft(BaseModel, extra="forbid"):
    """`Draft` in `static/analysis/types.d.ts`. White sits at the bottom."""

    checkers: Annotated[dict[Colour, Counts], Field(min_length=2)]
    turn: Colour
    dice: tuple[Die, Die] | None
    doubled: bool
    cube: Annotated[int, Field(ge=1, le=MAX_CUBE)]
    owner: Colour | None
    length: Points
    points: Annotated[dict[Colour, Points], Field(min_length=2)]
    crawford: bool
    jacoby: bool
    beavers: bool
    cube_limit: Annotated[int, Field(ge=2, le=MAX_CUBE)] | None
    capped: bool = False
    cubeless: bool = False

    @classmethod
    def of(cls, situation: Situation) -> Draft:
        turn: Colour = "white" if situation.bottom_on_roll else "black"
        position, roll, score = situation.position, situation.roll, situation.score
        waiting, money = _OTHER[turn], score if isinstance(score, Money) else Money()
        owners = {CubeOwner.MOVER: turn, CubeOwner.OPPONENT: waiting}
        return cls(
            checkers={turn: list(position.mover), waiting: list(position.opponent)},
            turn=turn,
            dice=(roll.high, roll.low) if roll else None,
            doubled=situation.doubled,
            cube=situation.cube.value,
            owner=owners.get(situation.cube.owner),
            length=situation.length,
            points={turn: situation.points[0], waiting: situation.points[1]},
            crawford=isinstance(score, Score) and score.crawford,
            jacoby=money.jacoby,
            beavers=money.beavers,
            cube_limit=money.cube_limit,
            capped=money.capped,
            cubeless=situation.cubeless,
        )

    def situation(self) -> Situation:
        """Raises `ImpossiblePositionError`, in words that say what to change."""
        if fault := self._checkers_fault() or self._cube_fault() or self._score_fault():
            raise ImpossiblePositionError(fault)
        sides = self.turn, _OTHER[self.turn]
        points = self.points[sides[0]], self.points[sides[1]]
        owners = {sides[0]: CubeOwner.MOVER, sides[1]: CubeOwner.OPPONENT, None: CubeOwner.CENTRED}
        return Situation(
            Position(*(side_with(self.checkers[side][OFF + 1 :]) for side in sides)),
            Roll.of(self.dice) if self.dice else None,
            cube=Cube(self.cube, owners[self.owner]),
            score=score_from(self.length, points, self.crawford)
            if self.length
            else Money(self.jacoby, self.beavers, self.cube_limit, self.capped),
            doubled=self.doubled,
            points=points,
            bottom_on_roll=self.turn == "white",
            cubeless=self.cubeless,
        )

    def _checkers_fault(self) -> str | None:
        counts = {side.title(): sum(self.checkers[side][OFF + 1 :]) for side in _OTHER}
        if not any(counts.values()):
            return "the board is empty: tap a point to put checkers on it"
        for name, count in counts.items():
            if count > CHECKERS:
                return f"{name} has {count} checkers: take {count - CHECKERS} away"
            if not count:
                return f"{name} has no checkers on the board, so the game is over"
        return None

    def _cube_fault(self) -> str | None:
        if self.doubled and self.owner == _OTHER[self.turn]:
            return f"{self.turn.title()} cannot double: {_OTHER[self.turn].title()} owns the cube"
        if self.length and self.crawford and (self.doubled or self.cube > 1):
            return "nobody may double in the Crawford game"
        most = MAX_CUBE if self.length else self.cube_limit or MAX_CUBE
        if self.doubled and 2 * self.cube > most:
            return f"the cube cannot go above {most}"
        return None

    def _score_fault(self) -> str | None:
        if not self.length:
            return None
        for side, points in self.points.items():
            if points >= self.length:
                return f"{side.title()} has {points}, and so has won a match to {self.length}"
        if self.crawford and self.length - 1 not in self.points.values():
            return f"in the Crawford game one side needs 1 point, and so has {self.length - 1}"
        return None
