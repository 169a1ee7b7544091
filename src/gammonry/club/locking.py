"""The transaction in which the club's challenges, results and tournaments are changed."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from gammonry.store import Store
from gammonry.store.club.changes import lock_club


@contextmanager
def locked_transaction(store: Store) -> Iterator[sa.Connection]:
    """Open a transaction that no other of its kind, in any process, runs beside.

    They are brief and few, so one lock for the whole club costs nothing, and whatever is read
    under it still holds when it is acted on.
    """
    with store.transaction() as connection:
        lock_club(connection)
        yield connection
