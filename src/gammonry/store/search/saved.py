"""Searches kept under a name."""

from typing import NamedTuple

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.store.db.database import upsert
from gammonry.store.search.filters import Filter
from gammonry.store.search.tables import searches
from gammonry.text import Message, PluralMessage

MOST_SEARCHES = 200


class SavedSearch(NamedTuple):
    name: str
    query: str


def listing(connection: sa.Connection, owner: int) -> list[SavedSearch]:
    query = sa.select(searches.c.name, searches.c.query).filter_by(owner=owner)
    found = [SavedSearch(*row) for row in connection.execute(query)]
    return sorted(found, key=lambda each: each.name.casefold())


def save(connection: sa.Connection, owner: int, name: str, asked: Filter) -> None:
    """Save a search. Raise `GammonryError` rather than replace another of that name."""
    count = sa.select(sa.func.count()).where(searches.c.owner == owner)
    new = upsert(connection, searches).values(owner=owner, name=name, query=asked.query)
    connection.execute(new.on_conflict_do_nothing())
    kept = connection.scalar(sa.select(searches.c.query).filter_by(owner=owner, name=name))
    if kept != asked.query:
        raise GammonryError(Message("another saved search has that name"))
    if (connection.scalar(count) or 0) > MOST_SEARCHES:
        raise GammonryError(
            PluralMessage(
                "at most %(num)s search can be saved: forget one first",
                "at most %(num)s searches can be saved: forget one first",
                MOST_SEARCHES,
            )
        )


def delete(connection: sa.Connection, owner: int, name: str) -> bool:
    """Return False if there is no search of that name."""
    return connection.execute(searches.delete().filter_by(owner=owner, name=name)).rowcount > 0
