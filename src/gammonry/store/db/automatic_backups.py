"""The backups that nobody has to ask for: one a day, and one before each migration."""

import logging
import re
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

import sqlalchemy as sa

from gammonry.formats.saving import PARTIAL, saving
from gammonry.rules import GammonryError
from gammonry.store.db.backup import is_unused, snapshot, write_rows
from gammonry.store.db.database import is_postgresql
from gammonry.store.db.errors import StoreError
from gammonry.store.db.folder import BACKUPS, make_private, prepare_folder
from gammonry.text import Message

DAILY_KEPT, UPGRADES_KEPT = 5, 3

_CHECK_INTERVAL, _ABANDONED_AFTER = 600, 3600  # seconds

_log = logging.getLogger(__name__)


def back_up_before_upgrade(connection: sa.Connection, folder: Path, version: str) -> None:
    try:
        _save(connection, folder, "upgrade", f"{version}-{date.today()}", UPGRADES_KEPT)
    except GammonryError as error:
        if is_postgresql(connection):
            raise StoreError(
                Message(
                    "the store must be backed up before it is upgraded, and that failed "
                    "(%(cause)s): make room, or set GAMMONRY_HOME to another folder, "
                    "and start again",
                    cause=error,
                )
            ) from error
        raise StoreError(
            Message(
                "the store must be backed up before it is upgraded, and that failed (%(cause)s): "
                "make room, and start again",
                cause=error,
            )
        ) from error


def back_up_daily(database: sa.Engine, folder: Path) -> None:
    """Make today's backup, unless there is one. A failure is logged, and stops nothing else."""
    try:
        made = _existing(folder, f"{_prefix(database.url)}daily-*")
        if date.today() not in map(date.fromtimestamp, made.values()):
            with snapshot(database) as connection:
                _save(connection, folder, "daily", str(date.today()), DAILY_KEPT)
    except GammonryError as error:
        _log.warning("Today's backup was not made: %s", error)


def back_up_forever(database: sa.Engine, folder: Path) -> None:
    """Make each day's backup, for as long as the process runs."""
    while True:
        back_up_daily(database, folder)
        database.dispose()
        time.sleep(_CHECK_INTERVAL)


def latest_sqlite_backup(folder: Path) -> Path | None:
    made = _existing(folder, "daily-*") | _existing(folder, "upgrade-*")
    return max(made, key=made.__getitem__, default=None)


def _save(connection: sa.Connection, folder: Path, kind: str, label: str, kept: int) -> None:
    if is_unused(connection):  # Its backups would push out those of a store that has been lost.
        return
    prepare_folder(folder)
    backups, start = folder / BACKUPS, f"{_prefix(connection.engine.url)}{kind}"
    new = backups / f"{start}-{label}.backup"
    with suppress(OSError):  # Writing the file then says what is wrong.
        backups.mkdir(0o700)
    make_private(backups)
    for partial, written_at in _existing(folder, "gammonry-*", PARTIAL).items():
        if time.time() - written_at > _ABANDONED_AFTER:
            _delete(partial)
    with saving(new) as file:
        write_rows(connection, file)
    made = _existing(folder, f"{start}-*")
    for old in sorted(made.keys() - {new}, key=made.__getitem__, reverse=True)[kept - 1 :]:
        _delete(old)


def _prefix(url: sa.URL) -> str:
    """One folder may serve several databases, and each keeps its own backups."""
    if url.get_backend_name() == "sqlite":
        return ""
    return "postgresql-" + re.sub(r"\W", "_", url.database or "") + "-"


def _existing(folder: Path, pattern: str, suffix: str = ".backup") -> dict[Path, float]:
    """Return the files that fit, each with the Unix time at which it was written."""
    found = {}
    for path in (folder / BACKUPS).glob(pattern + suffix):
        with suppress(OSError):  # Another process has just deleted it.
            found[path] = path.stat().st_mtime
    return found


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
