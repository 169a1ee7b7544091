"""Opens the user's SQLite database, and writes nothing to one that it cannot vouch for."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from gammonry.store import schema
from gammonry.store.errors import StoreError

FILE_NAME = "gammonry.sqlite3"

_PATIENCE = 10  # seconds to wait for another process's lock
_ELSEWHERE = "set GAMMONRY_HOME to another folder"


@contextmanager
def migrating(folder: Path) -> Iterator[sa.Connection]:
    """A transaction that may change the schema, and that no other process is in."""
    path = folder.absolute() / FILE_NAME
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _PATIENCE},
        pool_size=24,  # one for each of a server's threads: opening one costs more than a query
        max_overflow=-1,
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _configure)
    try:
        _require_writable(path)
        if path.exists():
            _examine(path)
        with engine.begin() as connection:
            # SQLite alters a table by replacing it, which must not disturb rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            # With the write lock held, a process that starts beside us waits and finds it done.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
    except (sqlite3.Error, sa.exc.DBAPIError) as error:
        cause = getattr(error, "orig", error)
        if isinstance(cause, sqlite3.OperationalError):
            raise StoreError(f"cannot open the database {path} ({cause}): {_ELSEWHERE}") from error
        raise _damaged(path, cause) from error
    finally:
        engine.dispose()  # later connections check foreign keys again


def _require_writable(path: Path) -> None:
    folder = path.parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"cannot use the data folder {folder} ({cause}): {_ELSEWHERE}") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise StoreError(f"cannot write to the data folder {folder}: allow it, or {_ELSEWHERE}")
    if path.exists() and not os.access(path, os.W_OK):
        raise StoreError(f"cannot write to the database {path}: allow it, or {_ELSEWHERE}")


def _examine(path: Path) -> None:
    # Closing a writable connection would fold a write-ahead log into the file, while a read-only
    # one would leave a new, empty log behind. Either way we only read.
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    uri = f"file:{quote(str(path), safe='')}?mode={mode}"  # as_uri() would break a network path
    with closing(sqlite3.connect(uri, uri=True, timeout=_PATIENCE)) as database:
        database.execute("BEGIN")
        listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        tables = {name for (name,) in listed}
        if not tables:
            return
        version = None
        if schema.VERSION_TABLE in tables:
            (version,) = database.execute(schema.VERSION_QUERY).fetchone()
        if schema.is_newer(version):
            raise StoreError(
                f"the database {path} is from a newer version of gammonry: upgrade, or {_ELSEWHERE}"
            )
        if fault := schema.fault(tables, version):
            raise _damaged(path, fault)
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _damaged(path, "it fails SQLite's check")


def _damaged(path: Path, cause: object) -> StoreError:
    return StoreError(
        f"the database {path} is damaged ({cause}): restore a copy, or move it away to start afresh"
    )


def _configure(database: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL").fetchall()
            break
        except sqlite3.OperationalError as error:
            # When two processes make this switch at once, SQLite fails one without waiting.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    database.execute("PRAGMA synchronous = FULL")  # what was shown survives a power cut too
    database.execute("PRAGMA foreign_keys = ON")
