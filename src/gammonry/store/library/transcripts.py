"""Whole matches out of the store."""

from dataclasses import replace

import sqlalchemy as sa

from gammonry.formats.transcripts.file_warnings import warnings_from_json
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.store.db.metadata import LOCAL
from gammonry.store.library import imported, notes
from gammonry.store.library.tables import imports
from gammonry.store.matches.queries import find_own_match, load_actions
from gammonry.store.matches.records import MatchRecord, names_of, reading
from gammonry.store.matches.tables import matches
from gammonry.store.store import Store
from gammonry.store.study import cards


def find(store: Store, match_id: str, owner: int = LOCAL) -> MatchRecord | None:
    """The match, if it is this person's to look back on.

    The classic game never is, and a match between people is only once it is over.
    """
    match = store.run(find_own_match, match_id, owner)
    if match is None or match.terms.variant.terminal_only:
        return None
    if match.is_online:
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
        warnings = warnings_from_json(row.warnings)
    return replace(
        noted,
        format=row.format,
        date=row.date,
        event=row.event,
        site=row.site,
        file_warnings=warnings,
    )


def delete(store: Store, match_id: str, owner: int = LOCAL) -> bool:
    """Remove an imported match, with its review. False if this person has none such."""
    store.run(cards.harvest, owner)  # its mistakes stay, as cards
    with store.transaction() as connection:
        return imported.remove(connection, match_id, owner)


def _bare(store: Store, match: MatchRecord) -> Transcript:
    return Transcript(
        match.terms,
        names_of(match.seats, imported=match.imported),
        tuple(store.run(load_actions, match)),
    )
