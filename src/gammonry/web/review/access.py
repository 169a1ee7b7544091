"""Finds a match for the person whose library it is in."""

from fastapi import HTTPException

from gammonry.store import MatchRecord, Store
from gammonry.store.library import transcripts
from gammonry.text import Message
from gammonry.web.core.access import Person

NO_SUCH_MATCH = Message("there is no such match among yours")


def own_match(store: Store, person: Person, match_id: str) -> MatchRecord:
    record = store.run(transcripts.find, match_id, person.number)
    if record is None:
        raise HTTPException(404, str(NO_SUCH_MATCH))
    return record
