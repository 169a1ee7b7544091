"""Writes the rows of an imported match. Each function is one step of its caller's transaction."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any

import sqlalchemy as sa

from gammonry.formats.transcripts.file_warnings import warnings_to_json
from gammonry.formats.transcripts.overlap import Outline
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import Event
from gammonry.store.library import names, openings, spellings, tags
from gammonry.store.library.copies import unique_key
from gammonry.store.library.headings import TEXT_FIELDS, Heading, read_heading, shown_heading
from gammonry.store.library.tables import annotations, heading_edits, imports, match_ratings
from gammonry.store.library.tables import tags as match_tags
from gammonry.store.matches.queries import create_match, is_online_match
from gammonry.store.matches.records import MatchRecord, Seat, SeatKind
from gammonry.store.matches.tables import actions, aids, attempts, matches, seats, seeds, throws
from gammonry.store.matches.tables import games as played_games
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.review import decisions, scheduling, tables
from gammonry.store.stats.imported import write_tallies
from gammonry.store.stats.tables import import_tallies
from gammonry.store.study.tables import card_scans

# The review's row goes first: that waits for a worker who is saving, and keeps it out after.
_PARTS = (
    tables.reviews,
    tables.findings,
    tables.reviewed_games,
    tables.decisions,
    tables.performances,
    tables.blocks,
    match_ratings,
    import_tallies,
    annotations,
    heading_edits,
    match_tags,
    imports,
    played_games,
    throws,
    aids,
    attempts,
    seeds,
    actions,
    seats,
)


def create(connection: sa.Connection, file: Transcript, owner: int) -> MatchRecord:
    """Create a match with its seats, for `write_games` to fill."""
    white, black = (Seat(SeatKind.PERSON, name) for name in file.players)
    return create_match(connection, file.terms, (white, black), owner, imported=True)


def give_id(connection: sa.Connection, match: MatchRecord, match_id: str) -> MatchRecord:
    connection.execute(matches.update().filter_by(number=match.number).values(id=match_id))
    return replace(match, id=match_id)


def write_games(
    connection: sa.Connection,
    match: MatchRecord,
    file: Transcript,
    games: list[Outline],
    events: list[Event],
    stored: Transcript | None = None,
) -> None:
    """Store the actions after those of `stored`, and ask for the review of the games they touch."""
    now, count = datetime.now(UTC), len(stored.actions) if stored else 0
    if stored:
        done = list(takewhile(lambda story: story[-1].after.end, stored.stories()))
        scheduling.rewind(connection, match, len(done))
        decisions.forget_after(connection, match, len(done), done[-1][-1].seq if done else 0)
        connection.execute(imports.delete().filter_by(match_number=match.number))
    last = events[-1].after
    if new := events[count:]:
        append_actions(connection, MatchChange(match, new))
        scheduling.request(connection, match.number, last.game)
    # The index of openings is fresh only while it has the same time as the match.
    this = matches.update().filter_by(number=match.number)
    connection.execute(this.values(played_at=now))
    connection.execute(
        imports.insert().values(
            match_number=match.number,
            owner=match.owner,
            fingerprint=unique_key(file, games),
            source="",
            format=file.format,
            event="",
            site="",
            warnings=warnings_to_json(file.file_warnings),
            white_points=last.points[0],
            black_points=last.points[1],
        )
    )
    openings.index(connection, match.number, games, now)
    write_tallies(connection, match.number, events)


def write_heading(connection: sa.Connection, match: MatchRecord, heading: Heading) -> None:
    """Store the heading with its edits and tags. The names and date go into the review too."""
    scheduling.lock(connection, match)
    merges, edited = spellings.merged(connection, match.owner), heading.edited()
    white, black = (spellings.resolved(merges, name) for name in edited.players)
    shown = replace(edited, players=(white, black))
    this = {"match_number": match.number}
    facts = {name: getattr(shown, name) for name in (*TEXT_FIELDS, "date", "source", "is_guess")}
    connection.execute(imports.update().filter_by(**this).values(facts))
    for player, name in enumerate(shown.players):
        connection.execute(seats.update().filter_by(**this, player=player).values(name=name))
        for table in tables.decisions, tables.blocks:
            change = table.update().filter_by(**this, player=player)
            connection.execute(change.values(name=name, played_on=shown.date))
    connection.execute(heading_edits.delete().filter_by(**this))
    if rows := [
        this | {"field": field, "written": written, "edited": heading.edits.get(field)}
        for field, written in heading.texts().items()
        if field in heading.edits or written != shown.texts()[field]
    ]:
        connection.execute(heading_edits.insert(), rows)
    tags.add(connection, match.owner, [match.number], heading.tags)


def edit_heading(connection: sa.Connection, match: MatchRecord, /, **wanted: Any) -> None:
    """Set an import's `players`, `date` or text fields. Only what differs becomes an edit."""
    scheduling.lock(connection, match)
    heading, shown = read_heading(connection, match), shown_heading(connection, match)
    new, edits = replace(shown, **wanted), dict(heading.edits)
    for field, text in new.texts().items() - shown.texts().items():
        edits[field] = text
        if text == heading.texts()[field]:
            del edits[field]
    # A name that other matches have may be an opponent's, so only a new one takes over a claim.
    white, black = (
        before if not after or spellings.is_in_use(connection, match.owner, after) else after
        for before, after in zip(shown.players, new.players, strict=True)
    )
    write_heading(connection, match, replace(heading, edits=edits))
    keep_claims(connection, match.owner, shown.players, (white, black))


def keep_claims(
    connection: sa.Connection, owner: int, old: tuple[str, str], new: tuple[str, str]
) -> None:
    """Move the owner's claims from the players' old names to their corrected ones."""
    for before, after, rival in zip(old, new, old[::-1], strict=True):
        if before and before != after:
            names.move_claim(connection, owner, before, after, rival)


def remove(connection: sa.Connection, match_id: str, owner: int) -> bool:
    """Delete the owner's match, or return False. An online one is the opponent's too, and stays."""
    is_it = (matches.c.id == match_id) & (matches.c.owner == owner) & ~is_online_match()
    this = sa.select(matches.c.number).where(is_it).correlate(None)
    for table in _PARTS:
        connection.execute(table.delete().where(table.c.match_number == this.scalar_subquery()))
    openings.forget(connection, this.scalar_subquery())
    connection.execute(card_scans.delete().filter_by(owner=owner))
    if is_gone := connection.execute(matches.delete().where(is_it)).rowcount > 0:
        scheduling.cancel(connection, match_id)
    return is_gone
