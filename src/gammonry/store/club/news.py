"""Wakes the club's pages when a challenge, a result or a tournament changes."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from gammonry.store.db.database import is_postgresql
from gammonry.store.store import Store

NEWS = "club"
"""The topic that is woken when anything on the club's pages has changed."""

_LOCK = 0x636C7562  # "club"


@contextmanager
def changing(store: Store) -> Iterator[sa.Connection]:
    """A transaction that no other of its kind, in any process, runs beside.

    They are brief and few, so one lock for the whole club costs nothing, and whatever is read
    under it still holds when it is acted on.
    """
    with store.transaction() as connection:
        if is_postgresql(connection):
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
