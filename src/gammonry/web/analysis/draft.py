"""A position while it is being set up: by colour, and perhaps not yet possible."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from gammonry.formats.fields import score_from
from gammonry.rules import (
    BAR,
    MAX_CUBE,
    OFF,
    Cube,
    CubeOwner,
    GammonryError,
    ImpossiblePositionError,
    Money,
    Position,
    Roll,
    Situation,
)
from gammonry.rules.position import side_with
from gammonry.rules.steps import CHECKERS
from gammonry.text import Message, PluralMessage
from gammonry.web.analysis.models import PositionView
from gammonry.web.analysis.position_view import position_json
from gammonry.web.core.board import Colour
from gammonry.web.core.models import Body, Model

Counts = Annotated[
    list[Annotated[int, Field(ge=0, le=CHECKERS)]], Field(min_length=BAR + 1, max_length=BAR + 1)
]
Die = Annotated[int, Field(ge=1, le=6)]
Points = Annotated[int, Field(ge=0, le=999_999_999)]  # An XGID holds no more.

_OTHER: dict[Colour, Colour] = {"white": "black", "black": "white"}
_NAMES: dict[Colour, Message] = {"white": Message("White"), "black": Message("Black")}


class Draft(Body):
    """A position being set up, with White at the bottom. Length 0 is money play.

    Checkers that are not on the board are off, whatever the count at index 0 says.
    """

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
            crawford=situation.crawford,
            jacoby=money.jacoby,
            beavers=money.beavers,
            cube_limit=money.cube_limit,
            capped=money.capped,
            cubeless=situation.cubeless,
        )

    def situation(self) -> Situation:
        """Return the position, or raise `ImpossiblePositionError` to say what to change."""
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

    def _checkers_fault(self) -> Message | None:
        counts = {_NAMES[side]: sum(self.checkers[side][OFF + 1 :]) for side in _OTHER}
        if not any(counts.values()):
            return Message("the board is empty: tap a point to put checkers on it")
        for name, count in counts.items():
            if count > CHECKERS:
                return PluralMessage(
                    "%(name)s has %(num)s checker: take %(surplus)s away",
                    "%(name)s has %(num)s checkers: take %(surplus)s away",
                    count,
                    name=name,
                    surplus=count - CHECKERS,
                )
            if not count:
                return Message(
                    "%(name)s has no checkers on the board, so the game is over", name=name
                )
        return None

    def _cube_fault(self) -> Message | None:
        if self.doubled and self.owner == _OTHER[self.turn]:
            name, owner = _NAMES[self.turn], _NAMES[_OTHER[self.turn]]
            return Message(
                "%(name)s cannot double: %(owner)s owns the cube", name=name, owner=owner
            )
        if self.length and self.crawford and (self.doubled or self.cube > 1):
            return Message("nobody may double in the Crawford game")
        most = MAX_CUBE if self.length else self.cube_limit or MAX_CUBE
        if self.doubled and 2 * self.cube > most:
            return Message("the cube cannot go above %(most)s", most=most)
        return None

    def _score_fault(self) -> Message | None:
        if not self.length:
            return None
        for side, points in self.points.items():
            if points >= self.length:
                return Message(
                    "%(name)s has %(points)s, and so has won a match to %(length)s",
                    name=_NAMES[side],
                    points=points,
                    length=self.length,
                )
        if self.crawford and self.length - 1 not in self.points.values():
            return Message(
                "in the Crawford game one side needs 1 point, and so has %(points)s",
                points=self.length - 1,
            )
        return None


class DraftRequest(Body):
    draft: Draft


class CheckedDraft(Model):
    """A draft, with either its position or the reason why it is impossible."""

    draft: Draft
    posed: PositionView | None = None
    fault: str | None = None

    @classmethod
    def of(cls, draft: Draft) -> CheckedDraft:
        try:
            return cls(draft=draft, posed=position_json(draft.situation()))
        except GammonryError as error:
            return cls(draft=draft, fault=str(error))
