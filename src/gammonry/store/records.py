"""Stored values, and the spelling of actions in their rows."""

from dataclasses import dataclass
from enum import Enum

from gammonry.rules import Result, Roll, Terms
from gammonry.rules.actions import (
    Accept,
    Action,
    Beaver,
    Decline,
    Double,
    Drop,
    Move,
    OpeningThrow,
    Player,
    Resign,
    Take,
    Throw,
)


class SeatKind(Enum):
    PERSON = "person"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Seat:
    kind: SeatKind
    name: str


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """What never changes in a match. `id` is for URLs, and `number` for the other tables."""

    number: int
    id: str
    terms: Terms
    seats: tuple[Seat, Seat]


# These words are in users' databases: add to them, and never change one.
_KINDS: dict[type[Action], str] = {
    OpeningThrow: "opening",
    Throw: "roll",
    Move: "play",
    Double: "double",
    Take: "take",
    Drop: "drop",
    Beaver: "beaver",
    Resign: "resign",
    Accept: "accept",
    Decline: "decline",
}
_TYPES = {kind: type_ for type_, kind in _KINDS.items()}


def write_action(action: Action) -> dict[str, object]:
    match action:
        case OpeningThrow(_, roll) | Throw(_, roll):
            detail = str(roll)
        case Move(_, steps):
            detail = " ".join(f"{start}/{end}" for start, end in steps)
        case Resign(_, result):
            detail = str(result)
        case _:
            detail = ""
    return {"player": action.by, "kind": _KINDS[type(action)], "detail": detail}


def read_action(player: Player, kind: str, detail: str) -> Action:
    """Raises `KeyError` or `ValueError` for a row that `write_action` did not write."""
    type_ = _TYPES[kind]
    if issubclass(type_, OpeningThrow | Throw):
        return type_(player, Roll.of(detail))
    if issubclass(type_, Move):
        steps = (step.split("/") for step in detail.split())
        return Move(player, tuple((int(start), int(end)) for start, end in steps))
    if issubclass(type_, Resign):
        return Resign(player, Result[detail.upper()])
    return type_(player)
