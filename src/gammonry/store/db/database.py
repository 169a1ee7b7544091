"""Chooses between SQLite and PostgreSQL, and makes the two behave alike."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as postgresql_dialect
from sqlalchemy.dialects import sqlite as sqlite_dialect

from gammonry.store.db import postgresql, sqlite
from gammonry.store.db.errors import StoreError, UnstorableError, cause_of
from gammonry.text import Message

URL_VARIABLE = "GAMMONRY_DATABASE"

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def data_folder() -> Path:
    if chosen := os.environ.get("GAMMONRY_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("gammonry", appauthor=False)


def migrating(folder: Path) -> AbstractContextManager[sa.Connection]:
    """Open a transaction that may change the schema, and that no other process is in."""
    url = os.environ.get(URL_VARIABLE)
    return postgresql.migrating(url) if url else sqlite.migrating(folder)


@contextmanager
def transaction(database: sa.Engine) -> Iterator[sa.Connection]:
    """Open a transaction, and raise `StoreError` if the database fails."""
    try:
        with database.begin() as connection:
            yield connection
    except sa.exc.IntegrityError:
        raise  # Another writer came first, which is no failure of the database.
    except (sa.exc.DataError, OverflowError) as error:
        cause = cause_of(error)
        raise UnstorableError(Message("a value does not fit: %(cause)s", cause=cause)) from error
    except sa.exc.TimeoutError as error:
        raise StoreError(Message("the database is too busy: try again shortly")) from error
    except sa.exc.DBAPIError as error:
        if is_postgresql(database) and isinstance(error, sa.exc.OperationalError):
            # Its own words name hosts and users, which is for the log and not for every visitor.
            raise StoreError(Message("the database is not answering: try again shortly")) from error
        if sqlite.is_damage(error.orig):
            sqlite.ask_for_full_check(Path(database.url.database or ""))
            raise StoreError(
                Message("the database is damaged: restart gammonry to repair it")
            ) from error
        cause = cause_of(error)
        raise StoreError(Message("the database failed: %(cause)s", cause=cause)) from error


def is_postgresql(database: sa.Engine | sa.Connection) -> bool:
    return database.dialect.name == "postgresql"


def upsert(
    connection: sa.Connection, table: sa.Table
) -> postgresql_dialect.Insert | sqlite_dialect.Insert:
    """Return an insert that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    if is_postgresql(connection):
        return postgresql_dialect.insert(table)
    return sqlite_dialect.insert(table)


def insert_or_update(
    connection: sa.Connection,
    table: sa.Table,
    key: Mapping[str, object],
    values: Mapping[str, object],
    provided: sa.ColumnElement[bool] | None = None,
) -> None:
    """Write the row with this key. One that exists is changed only if it meets `provided`."""
    row = upsert(connection, table).values(**key, **values)
    connection.execute(row.on_conflict_do_update(index_elements=key, set_=values, where=provided))


def replace_unstorable(
    _connection: object, _cursor: object, statement: str, parameters: Any, *_: object
) -> tuple[str, Any]:
    """Clean a statement's parameters. This listens to SQLAlchemy's `before_cursor_execute`."""
    return statement, _storable(parameters)


def _storable(value: Any) -> Any:
    """PostgreSQL cannot hold a NUL, and neither database can hold half of a surrogate pair."""
    kind = type(value)
    if kind is str:
        return value if value.isprintable() else _UNSTORABLE.sub("\ufffd", value)
    if kind is dict:
        return {name: _storable(each) for name, each in value.items()}
    if kind is tuple or kind is list:
        return kind(map(_storable, value))
    return value
