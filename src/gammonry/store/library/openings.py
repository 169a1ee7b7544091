"""An index of how each game begins, which finds the few matches that a file could be a copy of."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256

import sqlalchemy as sa

from gammonry.formats.transcripts.overlap import LONG, Outline, outlines
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.store.db.database import upsert
from gammonry.store.library.tables import openings
from gammonry.store.matches.queries import find_match, is_online_match, is_open_to, load_actions
from gammonry.store.matches.records import DamagedMatchError, reading
from gammonry.store.matches.tables import has_listed_variant, matches

# Keys are in users' databases. A change to how they are made must empty the table.
_PLAYS = 8
_DIGITS = 4  # for the start, and for each play
_MOST_KEYS = 5_000  # in one query


def index(
    connection: sa.Connection, number: int, games: list[Outline], played_at: datetime
) -> None:
    """Index a match. One without a game gets an empty row, so that it is not read again."""
    longest = _longest(games)
    keys = [(_key(game), game is longest) for game in games] or [("", False)]
    shared = {"match_number": number, "played_at": played_at}
    rows = [
        shared | {"game": game, "key": key, "is_longest": is_longest}
        for game, (key, is_longest) in enumerate(keys)
    ]
    forget(connection, number)
    connection.execute(upsert(connection, openings).on_conflict_do_nothing(), rows)


def forget(connection: sa.Connection, number: int | sa.ScalarSelect[int]) -> None:
    connection.execute(openings.delete().filter_by(match_number=number))


def outdated(connection: sa.Connection, owner: int, length: int) -> list[tuple[str, datetime]]:
    """Return each match that was never indexed or has moved on since, and when it was played."""
    is_fresh = sa.exists().where(
        openings.c.match_number == matches.c.number, openings.c.played_at == matches.c.played_at
    )
    query = sa.select(matches.c.id, matches.c.played_at)
    rows = connection.execute(query.where(_is_comparable(owner, length), ~is_fresh))
    return [(row.id, row.played_at) for row in rows]


def reindex(connection: sa.Connection, match_id: str, played_at: datetime) -> None:
    """Index a stored match from its actions. A damaged one is taken to have no games."""
    games = []
    with suppress(DamagedMatchError), reading(match_id):
        if match := find_match(connection, match_id):
            record = Transcript(match.terms, ("", ""), tuple(load_actions(connection, match)))
            games = outlines(record.stories())
    if number := connection.scalar(sa.select(matches.c.number).filter_by(id=match_id)):
        index(connection, number, games, played_at)


def similar(connection: sa.Connection, owner: int, length: int, games: list[Outline]) -> list[str]:
    """Return the IDs of the matches that may have some of these games, the imports first."""
    query = sa.select(~matches.c.imported, matches.c.number, matches.c.id).join(openings)
    query = query.where(_is_comparable(owner, length))
    # An online match cannot be opened for review until it is over.
    query = query.where(matches.c.finished | ~is_online_match())
    found = {
        row for test in _key_conditions(games) for row in connection.execute(query.where(test))
    }
    return [row.id for row in sorted(found)]


def _key_conditions(games: list[Outline]) -> Iterator[sa.ColumnElement[bool]]:
    """A record that lies within another has its longest game there, whole or in part.

    Two that only overlap are found by any shared game that is too long to be alike by chance.
    """
    if (longest := _longest(games)) is None:
        return
    for game in (longest, games[-1]) if len(games[-1].plays) >= LONG else (longest,):
        key, is_open = _key(game), game.starter_won is None
        yield openings.c.key.between(key, key + "f" * _DIGITS * _PLAYS * is_open)
    is_telling = openings.c.is_longest | (sa.func.length(openings.c.key) > _DIGITS * LONG)
    keys = map(_key, games)
    beginnings = list({k[:end] for k in keys for end in range(_DIGITS, len(k) + 1, _DIGITS)})
    for first in range(0, len(beginnings), _MOST_KEYS):
        yield is_telling & openings.c.key.in_(beginnings[first : first + _MOST_KEYS])


def _is_comparable(owner: int, length: int) -> sa.ColumnElement[bool]:
    return is_open_to(owner) & has_listed_variant & (matches.c.length == length)


def _longest(games: list[Outline]) -> Outline | None:
    return max(games, key=lambda game: len(game.plays), default=None)


def _key(game: Outline) -> str:
    parts = game.start, *game.plays[:_PLAYS]
    return "".join(sha256(repr(part).encode()).hexdigest()[:_DIGITS] for part in parts)
