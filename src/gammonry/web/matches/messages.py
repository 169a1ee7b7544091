"""The messages of a match's socket. Whether an action is legal is for the referee to say."""

from collections.abc import Callable
from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypeAliasType, TypedDict

from gammonry import rules
from gammonry.jobs.scheduler import EngineStatus
from gammonry.rules import BAR, OFF, GammonryError, actions
from gammonry.rules.actions import Player
from gammonry.text import Message
from gammonry.web.analysis.models import PLY_OR_DEEP, Analysis
from gammonry.web.core.board import Dice, Side
from gammonry.web.core.models import LARGEST_BODY, Model, StrictBody, first_fault
from gammonry.web.matches.models import (
    MatchEvent,
    MatchState,
    Number,
    OnlineState,
    TutorStop,
    WinKind,
)

_described = with_config(ConfigDict(extra="forbid", use_attribute_docstrings=True))
_Point = Annotated[int, Field(ge=OFF, le=BAR)]
_SIMPLE_ACTIONS: dict[str, Callable[[Player], actions.Action]] = {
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


class RollAction(StrictBody):
    """`dice` are entered by hand. For the opening, White's die is first, and a tie is refused."""

    kind: Literal["roll"]
    dice: Dice | None = None


class SimpleAction(StrictBody):
    kind: Literal[
        "double", "take", "drop", "beaver", "accept", "decline", "undo", "retract", "forfeit"
    ]

    def by(self, player: Player) -> actions.Action:
        return _SIMPLE_ACTIONS[self.kind](player)


class PlayedStep(StrictBody):
    model_config = ConfigDict(extra="ignore")  # An edge of the graph can be sent back as it is.

    start: _Point = Field(alias="from")
    end: _Point = Field(alias="to")


class PlayAction(StrictBody):
    kind: Literal["play"]
    steps: list[PlayedStep] = Field(max_length=4)

    def by(self, player: Player) -> actions.Action:
        return actions.Move(player, tuple((step.start, step.end) for step in self.steps))


class ResignAction(StrictBody):
    kind: Literal["resign"]
    result: WinKind

    def by(self, player: Player) -> actions.Action:
        return actions.Resign(player, rules.Result[self.result.upper()])


Action = TypeAliasType(
    "Action",
    Annotated[RollAction | SimpleAction | PlayAction | ResignAction, Field(discriminator="kind")],
)


class ActionRequest(StrictBody):
    """`seq` is the state's, plus one. With `insist`, the tutor does not stop the action."""

    type: Literal["act"]
    seq: Number
    action: Action
    insist: bool = False


class HintRequest(StrictBody):
    """`seq` is the state's. A new hint cancels this socket's last one."""

    type: Literal["hint"]
    id: Number
    seq: Number
    # Its range is checked later, so that the refusal can carry the id.
    ply: Annotated[int | Literal["deep"], PLY_OR_DEEP]


class CancelRequest(StrictBody):
    type: Literal["cancel"]
    id: Number


class ChatRequest(StrictBody):
    type: Literal["say"]
    text: str


class ClaimRequest(StrictBody):
    """Claims an online match that the opponent has abandoned."""

    type: Literal["claim"]


class RematchRequest(StrictBody):
    type: Literal["rematch"]


ClientMessage = TypeAliasType(
    "ClientMessage",
    Annotated[
        ActionRequest | HintRequest | CancelRequest | ChatRequest | ClaimRequest | RematchRequest,
        Field(discriminator="type"),
    ],
)
_CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


def read_message(text: str | None) -> ClientMessage:
    if text is None:
        raise GammonryError(Message("a message is JSON text, not bytes"))
    if len(text) > LARGEST_BODY:
        raise GammonryError(Message("a message has at most %(most)s characters", most=LARGEST_BODY))
    try:
        return _CLIENT_MESSAGE.validate_json(text)
    except ValidationError as error:
        fault = first_fault(error.errors())
        raise GammonryError(Message("malformed message: %(fault)s", fault=fault)) from None


@_described
class UpdateMessage(TypedDict):
    """The events that are new to the page, which first forgets any numbered above `keep`."""

    type: Literal["update"]
    keep: int
    events: list[MatchEvent]
    state: MatchState
    duel: NotRequired[OnlineState]
    """Present in an online match."""


@_described
class OnlineMessage(TypedDict):
    """Something has changed in an online match that is no action."""

    type: Literal["duel"]
    duel: OnlineState


class ChatLine(Model):
    """`text` is users' text, never markup."""

    number: int
    by: Side
    text: str


class ChatMessage(Model):
    """The players get all lines on connecting, and then each new one. Spectators get none."""

    type: Literal["chat"] = "chat"
    lines: list[ChatLine]


class EngineMessage(Model):
    type: Literal["engine"] = "engine"
    status: EngineStatus
    reason: str | None


class HintMessage(Model):
    """A quick answer may come first, with `final` false."""

    type: Literal["hint"] = "hint"
    id: int
    final: bool
    hint: Analysis


class TutorMessage(Model):
    """Comes in place of an update, for the action that would have been number `seq`."""

    type: Literal["tutor"] = "tutor"
    seq: int
    stop: TutorStop


class TutorSilentMessage(Model):
    """Comes before an action's answer: why the tutor judges nothing now, or null once it does."""

    type: Literal["tutor-silent"] = "tutor-silent"
    reason: str | None


class RefusedMessage(Model):
    """Nothing has changed. `id` is that of a refused hint."""

    type: Literal["refused"] = "refused"
    reason: str
    id: int | None = None


ServerMessage = TypeAliasType(
    "ServerMessage",
    UpdateMessage
    | OnlineMessage
    | ChatMessage
    | EngineMessage
    | HintMessage
    | TutorMessage
    | TutorSilentMessage
    | RefusedMessage,
)
