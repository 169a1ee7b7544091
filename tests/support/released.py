"""A club's store as the first release left it, at schema 0009, with rows in every table.

    def test_a_migration(released):  # Runs on SQLite and on PostgreSQL.
        released.insert("posts", author=FOUNDER, xgid=..., ...)
        released.run("UPDATE matches SET length = 0 WHERE number = :n", n=6)
        with released.open() as store:  # Migrates it.
            ...

`released.rows("posts")` reads a table at any version, and `BACKUP` is the release's backup of the
same store. `released_0009/fill.py` wrote it, and shows what it holds. Every member's password is
`tests.support.club.PASSWORD`.
"""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from gammonry.store import Store
from gammonry.store.db.sqlite import FILE_NAME

FILES = Path(__file__).with_name("released_0009")
BACKUP = FILES / "store.backup"
FOUNDER, MEMBER, THIRD, GUEST = range(4)
"""The accounts' numbers. The founder also owns all that was stored without accounts."""


def dump_of(database):
    return gzip.decompress((FILES / f"{database}.sql.gz").read_bytes()).decode()


class Released:
    """Reads and writes with plain SQL, since today's code must not write yesterday's rows."""

    def __init__(self, home, url=None):
        """`url` names a PostgreSQL database that has the release's rows already."""
        self.home = home
        if url:
            url = url.replace("postgresql:", "postgresql+psycopg:")
        else:
            home.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(home / FILE_NAME)) as database:
                database.executescript(dump_of("sqlite"))
                database.execute("PRAGMA journal_mode = WAL")
            url = f"sqlite:///{home / FILE_NAME}"
        self._engine = sa.create_engine(url, poolclass=sa.NullPool)

    def open(self):
        return closing(Store.open(self.home))

    def insert(self, table, /, **values):
        """Return the new row's primary key, or its first part."""
        with self._engine.begin() as connection:
            added = connection.execute(_table(connection, table).insert().values(values))
            return added.inserted_primary_key[0]

    def run(self, statement, /, **values):
        """Return the rows, if the statement gives any."""
        with self._engine.begin() as connection:
            result = connection.execute(sa.text(statement), values)
            return result.all() if result.returns_rows else None

    def rows(self, table, /, **wanted):
        """As dictionaries, in the order of the primary key."""
        with self._engine.begin() as connection:
            found = _table(connection, table)
            query = found.select().filter_by(**wanted).order_by(*found.primary_key)
            return [dict(row) for row in connection.execute(query).mappings()]


def _table(connection, name):
    return sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
