"""Stored values, and the spelling of actions in their rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum

from gammonry.engine.levels import Level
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
    Origin,
    Player,
    Resign,
    Take,
    Throw,
    Undo,
)
from gammonry.store.database import StoreError


class SeatKind(Enum):
    PERSON = "person"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Seat:
    kind: SeatKind
    name: str
    """Users' text, kept exactly."""
    level: Level | None = None
    """The computer's."""


Seats = tuple[Seat, Seat]
"""White's, then Black's."""


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """What never changes in a match. `id` is for URLs, and `number` for the other tables."""

    number: int
    id: str
    terms: Terms
    seats: Seats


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
    Undo: "undo",
}
_TYPES = {kind: type_ for type_, kind in _KINDS.items()}
_AUTOMATIC = "automatic"


def write_action(action: Action) -> dict[str, object]:
    detail, origin = "", None
    match action:
        case OpeningThrow() | Throw():
            detail, origin = str(action.roll), action.origin.value
        case Move(_, steps, automatic):
            detail = " ".join(f"{start}/{end}" for start, end in steps)
            origin = _AUTOMATIC if automatic else None
        case Resign(_, result):
            detail = str(result)
    return {"player": action.by, "kind": _KINDS[type(action)], "detail": detail, "origin": origin}


def read_action(player: Player, kind: str, detail: str, origin: str | None) -> Action:
    """Raises `KeyError` or `ValueError` for a row that `write_action` did not write."""
    type_ = _TYPES[kind]
    if issubclass(type_, OpeningThrow | Throw):
        return type_(player, Roll.of(detail), Origin(origin))
    if issubclass(type_, Move):
        pairs = (step.split("/") for step in detail.split())
        steps = tuple((int(start), int(end)) for start, end in pairs)
        return Move(player, steps, automatic=origin == _AUTOMATIC)
    if issubclass(type_, Resign):
        return Resign(player, Result[detail.upper()])
    return type_(player)


def read_seat(kind: str, name: str, level: str | None) -> Seat:
    return Seat(SeatKind(kind), name, Level(level) if level else None)


def in_utc(stored: datetime) -> datetime:
    """Times are written in UTC, and SQLite forgets to say so."""
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)


class DamagedMatchError(StoreError):
    """One match cannot be read. The others may be sound."""

    def __init__(self, match_id: str, cause: Exception) -> None:
        super().__init__(f"the stored match {match_id} is damaged: {cause}")


@contextmanager
def reading(match_id: str) -> Iterator[None]:
    """Blames the stored match for rows that make no sense, or that the referee refuses."""
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedMatchError(match_id, error) from error
