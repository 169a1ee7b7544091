"""Which of the players in a person's imported matches are that person."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from gammonry.store.database import upsert
from gammonry.store.store import Store
from gammonry.store.tables.library import imports
from gammonry.store.tables.play import seats
from gammonry.store.tables.searches import names


class Name(NamedTuple):
    name: str
    matches: int
    is_mine: bool


def is_mine(table: sa.Table, owner: int) -> sa.ColumnElement[bool]:
    """Whether the owner made a row of `decisions`, `performances` or `blocks`.

    An opponent here may bear a name that the owner has elsewhere, so only imports go by name.
    """
    claimed = sa.select(names.c.name).filter_by(owner=owner)
    imported = sa.exists().where(imports.c.match_number == table.c.match_number)
    return table.c.own | (table.c.name.in_(claimed) & imported.correlate(table))


def mine(store: Store, owner: int) -> list[str]:
    with store.transaction() as connection:
        return sorted(connection.scalars(sa.select(names.c.name).filter_by(owner=owner)))


def claim(store: Store, owner: int, chosen: Iterable[str]) -> None:
    """These and no others are the owner, in the matches that are here and those to come."""
    rows = [{"owner": owner, "name": name} for name in set(chosen)]
    with store.transaction() as connection:
        connection.execute(names.delete().filter_by(owner=owner))
        if rows:
            connection.execute(upsert(connection, names).on_conflict_do_nothing(), rows)


def offered(store: Store, owner: int, limit: int = 12) -> list[Name]:
    """The commonest names in the owner's imports, and all that are claimed."""
    count = sa.func.count(sa.distinct(seats.c.match_number))
    query = (
        sa.select(seats.c.name, count)
        .join(imports, imports.c.match_number == seats.c.match_number)
        .where(imports.c.owner == owner, seats.c.name != "")
        .group_by(seats.c.name)
        .order_by(count.desc(), seats.c.name)
    )
    claimed = mine(store, owner)
    with store.transaction() as connection:
        counts = dict(connection.execute(query).all())
    shown = dict.fromkeys([*list(counts)[:limit], *claimed])
    return [Name(name, counts.get(name, 0), name in claimed) for name in shown]
