"""What the page may send, checked for shape. Whether it is legal is for the referee."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from gammonry.rules import BAR, OFF, GammonryError, Result, actions
from gammonry.rules.actions import Action, Player

LARGEST_MESSAGE = 4096  # bytes; the longest honest one has about 200

_Number = Annotated[int, Field(ge=0, le=2**53)]
_Point = Annotated[int, Field(ge=OFF, le=BAR)]
_BARE_ACTIONS: dict[str, Callable[[Player], Action]] = {
    "double": actions.Double,
    "take": actions.Take,
    "drop": actions.Drop,
    "beaver": actions.Beaver,
    "accept": actions.Accept,
    "decline": actions.Decline,
    "undo": actions.Undo,
    "retract": actions.RetractThrow,
    "forfeit": actions.Forfeit,
}


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Notation(Strict):
    seq: _Number
    text: str


class RollAction(Strict):
    kind: Literal["roll"]
    dice: tuple[int, int] | None = None


class _BareAction(Strict):
    kind: Literal[
        "double", "take", "drop", "beaver", "accept", "decline", "undo", "retract", "forfeit"
    ]

    def by(self, player: Player) -> Action:
        return _BARE_ACTIONS[self.kind](player)


class _Step(Strict):
    model_config = ConfigDict(extra="ignore")  # so that an edge of the graph can be sent back

    start: _Point = Field(alias="from")
    end: _Point = Field(alias="to")


class _PlayAction(Strict):
    kind: Literal["play"]
    steps: list[_Step] = Field(max_length=4)

    def by(self, player: Player) -> Action:
        return actions.Move(player, tuple((step.start, step.end) for step in self.steps))


class _ResignAction(Strict):
    kind: Literal["resign"]
    result: Literal["single", "gammon", "backgammon"]

    def by(self, player: Player) -> Action:
        return actions.Resign(player, Result[self.result.upper()])


class Act(Strict):
    type: Literal["act"]
    seq: _Number
    action: RollAction | _BareAction | _PlayAction | _ResignAction = Field(discriminator="kind")
    insist: bool = False
    """Go on, whatever the tutor would say."""


class AskHint(Strict):
    type: Literal["hint"]
    id: _Number
    seq: _Number
    ply: int  # its range is checked later, so that the refusal can carry the id


class CancelHint(Strict):
    type: Literal["cancel"]
    id: _Number


class Say(Strict):
    type: Literal["say"]
    text: str


class Ask(Strict):
    """For an abandoned match between people, or for another."""

    type: Literal["claim", "rematch"]


ClientMessage = Act | AskHint | CancelHint | Say | Ask
_CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)


def read_message(text: str | None) -> ClientMessage:
    if text is None:
        raise GammonryError("a message is JSON text, not bytes")
    if len(text) > LARGEST_MESSAGE:
        raise GammonryError(f"a message has at most {LARGEST_MESSAGE} characters")
    try:
        return _CLIENT_MESSAGE.validate_json(text)
    except ValidationError as error:
        raise GammonryError(f"malformed message: {first_fault(error.errors())}") from None


def first_fault(faults: Sequence[Mapping[str, Any]]) -> str:
    """One line from pydantic's list of errors."""
    if isinstance(cause := faults[0].get("ctx", {}).get("error"), GammonryError):
        return str(cause)
    names = [part for part in faults[0]["loc"] if isinstance(part, str)]
    return " ".join(": ".join([*names[-1:], faults[0]["msg"]]).split())
