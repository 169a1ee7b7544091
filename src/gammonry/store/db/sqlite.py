"""Opens the user's SQLite database, and writes nothing to one that it cannot vouch for."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from gammonry.store.db import schema
from gammonry.store.db.errors import DamagedError, StoreError
from gammonry.store.db.folder import make_private, prepare_folder
from gammonry.text import Message

FILE_NAME = "gammonry.sqlite3"
SUFFIXES = "", "-wal", "-shm", "-journal"
"""The endings of the files that make up one database."""
LOCK_TIMEOUT = 10
"""Seconds to wait for another process's lock."""

_OLDEST = "3.35"  # the first with RETURNING
_SUSPECT = "-suspect"


@contextmanager
def migrating(folder: Path) -> Iterator[sa.Connection]:
    """Open a transaction that may change the schema, and that no other process is in."""
    if sqlite3.sqlite_version_info < tuple(map(int, _OLDEST.split("."))):
        raise StoreError(
            Message(
                "this Python has SQLite %(found)s, and %(needed)s or later is needed: install a "
                "Python that has it, or use PostgreSQL",
                found=sqlite3.sqlite_version,
                needed=_OLDEST,
            )
        )
    path = folder.absolute() / FILE_NAME
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_TIMEOUT},
        pool_size=24,  # one for each of a server's threads: opening one costs more than a query
        max_overflow=-1,
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _configure)
    try:
        _prepare_file(path)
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
            raise StoreError(
                Message(
                    "cannot open the database %(path)s (%(cause)s): set GAMMONRY_HOME to another "
                    "folder",
                    path=path,
                    cause=cause,
                )
            ) from error
        raise DamagedError(path, cause, may_be_repaired=is_damage(cause)) from error
    finally:
        engine.dispose()  # Later connections check foreign keys again.


def is_damage(error: object) -> bool:
    """Tell damage from a lock, a full disk or a wrong statement."""
    return type(error) is sqlite3.DatabaseError


def ask_for_full_check(path: Path) -> None:
    """Have the next start check everything. The quick check misses a damaged index."""
    with suppress(OSError):
        side_file(path, _SUSPECT).touch(0o600)


def side_file(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _prepare_file(path: Path) -> None:
    prepare_folder(path.parent)
    # SQLite gives the files that it keeps beside a database the permissions of the database.
    with suppress(OSError):
        path.touch(0o600, exist_ok=False)
    for suffix in SUFFIXES:
        make_private(side_file(path, suffix))
    if not os.access(path, os.W_OK):
        raise StoreError(
            Message(
                "cannot write to the database %(path)s: allow it, or set GAMMONRY_HOME to another "
                "folder",
                path=path,
            )
        )


def _examine(path: Path) -> None:
    """Raise unless the database is empty, or is ours and sound."""
    # Closing a writable connection would fold a write-ahead log into the file, while a read-only
    # one would leave a new, empty log behind. Either way we only read.
    mode = "ro" if side_file(path, "-wal").exists() else "rw"
    uri = f"file:{quote(str(path), safe='')}?mode={mode}"  # as_uri() would break a network path
    with closing(sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT)) as database:
        database.execute("BEGIN")
        listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        tables = {name for (name,) in listed}
        if not tables:
            return
        version = None
        if schema.VERSION_TABLE in tables:
            # Its index may be what is damaged.
            (version,) = database.execute(f"{schema.VERSION_QUERY} NOT INDEXED").fetchone()
        if schema.is_newer(version):
            raise StoreError(
                Message(
                    "the database %(path)s is from a newer version of gammonry: upgrade, or set "
                    "GAMMONRY_HOME to another folder",
                    path=path,
                )
            )
        if fault := schema.fault(tables, version):
            raise DamagedError(path, fault)
        check = "integrity_check" if side_file(path, _SUSPECT).exists() else "quick_check"
        if database.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
            raise DamagedError(path, Message("it fails SQLite's check"), may_be_repaired=True)
    if check == "integrity_check":
        side_file(path, _SUSPECT).unlink(missing_ok=True)


def _configure(database: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + LOCK_TIMEOUT
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL").fetchall()
            break
        except sqlite3.OperationalError as error:
            # When two processes make this switch at once, SQLite fails one without waiting.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    database.execute("PRAGMA synchronous = FULL")  # What was shown survives a power cut.
    database.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
    database.execute("PRAGMA foreign_keys = ON")
