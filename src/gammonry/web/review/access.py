"""Finds a match in a person's library, and the side from which they see it."""

from fastapi import HTTPException

from gammonry.live.seats import seat_of
from gammonry.rules import WHITE
from gammonry.rules.actions import Player
from gammonry.store import MatchRecord, Store
from gammonry.store.library import names, transcripts
from gammonry.text import Message
from gammonry.web.core.access import Person
from gammonry.web.core.view import View

NO_SUCH_MATCH = Message("there is no such match among yours")


def own_match(store: Store, person: Person, match_id: str) -> MatchRecord:
    record = store.run(transcripts.find, match_id, person.number)
    if record is None:
        raise HTTPException(404, str(NO_SUCH_MATCH))
    return record


def view_of(store: Store, record: MatchRecord, person: Person, asked: Player | None) -> View:
    """Unless a side is asked for, take the person's own seat, or one with a name of theirs."""
    if asked is not None:
        return View(asked)
    if not record.imported:
        return View(seat_of(record.seats, person.number))
    mine = store.run(names.mine, person.number)
    return View(next((n for n, seat in enumerate(record.seats) if seat.name in mine), WHITE))
