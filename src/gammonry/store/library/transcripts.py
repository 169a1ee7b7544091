"""Whole matches into the store and out of it."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from gammonry.formats.transcript import Transcript
from gammonry.rules import Phase, RuleSet, replay
from gammonry.store import cards
from gammonry.store.database import upsert
from gammonry.store.library import notes
from gammonry.store.records import (
    DamagedMatchError,
    MatchRecord,
    Seat,
    SeatKind,
    names_of,
    reading,
    write_action,
)
from gammonry.store.reviews import queue
from gammonry.store.store import Store, insert_match, is_a_duel, is_open_to
from gammonry.store.tables import LOCAL, library
from gammonry.store.tables.library import fingerprints, imports
from gammonry.store.tables.play import actions, matches, seats
from gammonry.store.tables.study import harvests

# The review's row goes first: that waits for a worker who is saving, and keeps it out after.
_PARTS = (
    library.reviews,
    library.findings,
    library.decisions,
    library.performances,
    library.blocks,
    library.annotations,
    imports,
    actions,
    seats,
)


class Added(NamedTuple):
    id: str
    is_new: bool


def add(store: Store, transcript: Transcript, owner: int = LOCAL, source: str = "") -> Added:
    """Store the match, and ask for its review. Of one that is there, only new notes are kept."""
    known = _same_match(store, transcript, owner)
    if known is None:
        try:
            return Added(_insert(store, transcript, owner, source), is_new=True)
        except sa.exc.IntegrityError:
            known = _same_match(store, transcript, owner)  # another process came first
            if known is None:
                raise
    if transcript.comments or transcript.analysis:
        transcript = notes.carried_over(transcript, _bare(store, known))
    with store.transaction() as connection:
        queue.retry(connection, known.number)
        notes.add(connection, known.number, owner, transcript)
    return Added(known.id, is_new=False)


def find(store: Store, match_id: str, owner: int = LOCAL) -> MatchRecord | None:
    """The match, if it is this person's to look back on.

    The classic game never is, and a match between people is only once it is over.
    """
    match = store.match_for(match_id, owner)
    if match is None or match.terms.is_classic:
        return None
    if match.is_between_people:
        with store.transaction() as connection:
            if not connection.scalar(sa.select(matches.c.finished).filter_by(id=match_id)):
                return None
    return match


def transcript(store: Store, match: MatchRecord, owner: int | None = None) -> Transcript:
    """With the notes of this person, by default the match's owner."""
    about = sa.select(matches.c.created_at, imports).select_from(matches.outerjoin(imports))
    bare = _bare(store, match)
    with store.transaction() as connection, reading(match.id):
        row = connection.execute(about.where(matches.c.number == match.number)).first()
        comments, analysis = notes.read(
            connection, match.number, match.owner if owner is None else owner
        )
        noted = replace(bare, comments=comments, analysis=analysis)
        if row is None or not match.imported:
            return replace(noted, date=row.created_at.date() if row else None)
        warnings = tuple(json.loads(row.warnings))
    return replace(
        noted, format=row.format, date=row.date, event=row.event, site=row.site, warnings=warnings
    )


def delete(store: Store, match_id: str, owner: int = LOCAL) -> bool:
    """Remove an imported match, with its review. False if this person has none such."""
    this = sa.select(matches.c.number).filter_by(id=match_id, owner=owner, imported=True)
    cards.harvest(store, owner)  # its mistakes stay, as cards
    with store.transaction() as connection:
        for table in _PARTS:
            connection.execute(table.delete().where(table.c.match_number == this.scalar_subquery()))
        connection.execute(harvests.delete().filter_by(owner=owner))
        gone = matches.delete().filter_by(id=match_id, owner=owner, imported=True)
        return connection.execute(gone).rowcount > 0


def _bare(store: Store, match: MatchRecord) -> Transcript:
    return Transcript(match.terms, names_of(match.seats), tuple(store.actions(match)))


def _insert(store: Store, transcript: Transcript, owner: int, source: str) -> str:
    white, black = (Seat(SeatKind.PERSON, name) for name in transcript.players)
    last, now = replay(transcript.terms, transcript.actions), datetime.now(UTC)
    rows = [write_action(each) | {"seq": n} for n, each in enumerate(transcript.actions, 1)]
    with store.transaction() as connection:
        match = insert_match(connection, transcript.terms, (white, black), owner, imported=True)
        connection.execute(
            matches.update()
            .filter_by(number=match.number)
            .values(finished=last.phase is Phase.OVER)
        )
        connection.execute(
            imports.insert().values(
                match_number=match.number,
                owner=owner,
                fingerprint=transcript.fingerprint,
                source=source,
                format=transcript.format,
                date=transcript.date,
                event=transcript.event,
                site=transcript.site,
                warnings=json.dumps(transcript.warnings),
                white_points=last.points[0],
                black_points=last.points[1],
            )
        )
        if rows:
            shared = {"match_number": match.number, "at": now, "period": 0}
            connection.execute(actions.insert(), [shared | row for row in rows])
            queue.ask_for(connection, match.number, last.game)
        notes.add(connection, match.number, owner, transcript)
    return match.id


def _same_match(store: Store, transcript: Transcript, owner: int) -> MatchRecord | None:
    _take_fingerprints(store, owner, transcript.terms.length)
    wanted = transcript.fingerprint
    imported = sa.select(matches.c.id).join(imports).where(imports.c.fingerprint == wanted)
    imported = imported.where(imports.c.owner == owner)
    played = sa.select(matches.c.id).join(fingerprints).filter_by(fingerprint=wanted)
    played = played.where(matches.c.finished | ~is_a_duel())  # a live one cannot be opened
    with store.transaction() as connection:
        found = connection.scalar(imported) or connection.scalar(played.where(is_open_to(owner)))
    return store.match(found) if found else None


def _take_fingerprints(store: Store, owner: int, length: int) -> None:
    """Of the matches played here that have moved on since the last import."""
    stale = (
        sa.select(matches.c.id, matches.c.number, matches.c.played_at)
        .outerjoin(fingerprints)
        .where(is_open_to(owner), ~matches.c.imported, matches.c.length == length)
        .where(matches.c.rules == RuleSet.STANDARD.value)
        .where(fingerprints.c.played_at.is_distinct_from(matches.c.played_at))
    )
    with store.transaction() as connection:
        rows = connection.execute(stale).all()
    for match_id, number, played_at in rows:
        taken = {"fingerprint": "", "played_at": played_at}
        with suppress(DamagedMatchError), reading(match_id):
            if match := store.match(match_id):
                taken["fingerprint"] = _bare(store, match).fingerprint
        with store.transaction() as connection:
            connection.execute(
                upsert(connection, fingerprints)
                .values(match_number=number, **taken)
                .on_conflict_do_update(index_elements=["match_number"], set_=taken)
            )
