"""The record of a match's dice, and the check that they follow from its seeds.

The browser makes the same check, and docs/dice.md describes both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from gammonry.live.dice import commitment_to, committed_dice
from gammonry.rules import BLACK, WHITE, Event, GammonryError, Phase
from gammonry.rules.actions import OpeningThrow, Origin, Player, Throw, Undo
from gammonry.rules.events import extend_story
from gammonry.store.matches.seeds import Seeds
from gammonry.text import Message

HEX = "^[0-9a-f]{64}$"

Hex = Annotated[str, Field(pattern=HEX)]
_Seq = Annotated[int, Field(ge=0)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class RecordedThrow(_Frozen):
    seq: _Seq
    kind: Literal["opening", "roll", "replayed"]
    dice: str = Field(pattern="^[1-6]{2}$")
    """White's die first in an opening throw, and otherwise the higher."""


class RecordedUndo(_Frozen):
    seq: _Seq
    kind: Literal["undo"] = "undo"
    back_to: _Seq
    """The last action that still stands."""


class SeatSeeds(_Frozen):
    white: Hex | None
    black: Hex | None


class DiceReceipt(_Frozen):
    """What a player's browser noted before the first throw."""

    commitment: Hex
    seed: Hex | None


class DiceRecord(_Frozen):
    """`secret` is null, and `throws` empty, until the match is over."""

    version: Literal[1] = 1
    commitment: Hex
    seeds: SeatSeeds
    sealed: bool
    """Dice have been drawn, so no seed can be added."""
    secret: Hex | None = None
    throws: list[Annotated[RecordedThrow | RecordedUndo, Field(discriminator="kind")]] = []


class ExportedRecord(DiceRecord):
    kept: DiceReceipt | None = None


class FailedCheckError(GammonryError):
    """The dice are not those that were promised."""


@dataclass(frozen=True, slots=True)
class CheckedThrows:
    fresh: int
    replayed: int


def dice_record(seeds: Seeds, events: Sequence[Event], asker: Player | None = None) -> DiceRecord:
    """Make the record from all the events, undone ones too. Only this gives out the secret.

    Until the match is over it holds no seed but the asker's own.
    """
    is_over = bool(events) and events[-1].after.phase is Phase.OVER
    white, black = (
        seeds.seats[each] if is_over or each == asker else "" for each in (WHITE, BLACK)
    )
    return DiceRecord(
        commitment=commitment_to(seeds.secret),
        seeds=SeatSeeds(white=white or None, black=black or None),
        sealed=seeds.sealed or is_over,
        secret=seeds.secret if is_over else None,
        throws=list(_throws(events)) if is_over else [],
    )


def check(record: DiceRecord, kept: DiceReceipt) -> CheckedThrows:
    """Raise `FailedCheckError` at the first thing that is not as promised."""
    if record.secret is None:
        raise GammonryError(Message("the match is not over, so its seed is still secret"))
    white, black = record.seeds.white or "", record.seeds.black or ""
    if commitment_to(record.secret) != kept.commitment:
        raise FailedCheckError(Message("the server's seed is not the one that it committed to"))
    if kept.seed and kept.seed not in (white, black):
        raise FailedCheckError(Message("your seed is not among those that the dice were made from"))
    source = committed_dice(record.secret, white, black)
    fresh = replayed = 0
    in_force: list[RecordedThrow] = []
    due: list[str] = []
    for throw in record.throws:
        if isinstance(throw, RecordedUndo):
            due[:0] = [each.dice for each in in_force if each.seq > throw.back_to]
            in_force = [each for each in in_force if each.seq <= throw.back_to]
            continue
        if throw.kind == "opening":
            in_force, due = [], []
        if due:
            expected, replayed = due.pop(0), replayed + 1
        else:
            expected, fresh = _drawn(source(fresh), opening=throw.kind == "opening"), fresh + 1
        if throw.dice != expected:
            raise FailedCheckError(
                Message(
                    "throw %(number)s was %(dice)s, but should have been %(expected)s",
                    number=fresh + replayed,
                    dice=throw.dice,
                    expected=expected,
                )
            )
        in_force.append(throw)
    return CheckedThrows(fresh, replayed)


def _drawn(dice: Iterator[int], *, opening: bool) -> str:
    first, second = next(dice), next(dice)
    while opening and first == second:
        first, second = next(dice), next(dice)
    return f"{first}{second}" if opening else f"{max(first, second)}{min(first, second)}"


def _throws(events: Sequence[Event]) -> Iterator[RecordedThrow | RecordedUndo]:
    story: list[Event] = []
    for event in events:
        extend_story(story, [event])
        match event.action:
            case OpeningThrow(by, roll) if event.after.terms.variant.has_opening_throw:
                dice = {by: roll.high, 1 - by: roll.low}
                yield RecordedThrow(
                    seq=event.seq, kind="opening", dice=f"{dice[WHITE]}{dice[BLACK]}"
                )
            case OpeningThrow(_, roll, origin) | Throw(_, roll, origin):
                is_replayed = origin is Origin.REPLAYED
                kind: Literal["roll", "replayed"] = "replayed" if is_replayed else "roll"
                yield RecordedThrow(seq=event.seq, kind=kind, dice=str(roll))
            case Undo():
                yield RecordedUndo(seq=event.seq, back_to=story[-1].seq)
