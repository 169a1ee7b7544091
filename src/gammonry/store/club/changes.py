"""What every change to a challenge, a result or a tournament shares: a lock and a topic."""

import sqlalchemy as sa

from gammonry.store.db.database import is_postgresql
from gammonry.store.db.wakeups import notify

NEWS = "club"
"""The topic that is woken when anything on the club's pages has changed."""

_LOCK = 0x636C7562  # "club"


def lock_club(connection: sa.Connection) -> None:
    """Wait for the club's one lock, and hold it until the transaction ends. Call it first."""
    if is_postgresql(connection):
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def publish(connection: sa.Connection, statement: sa.Executable) -> None:
    """Make a change, and wake those who follow the club's pages."""
    connection.execute(statement)
    notify(connection, NEWS)
