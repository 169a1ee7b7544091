"""Opens the user's database: repaired if need be, backed up, and brought up to date."""

import logging
from datetime import date
from pathlib import Path

import sqlalchemy as sa

from gammonry.store.db import schema
from gammonry.store.db.automatic_backups import back_up_before_upgrade, latest_sqlite_backup
from gammonry.store.db.database import is_postgresql, migrating, replace_unstorable
from gammonry.store.db.errors import BeyondRepairError, DamagedError
from gammonry.store.db.repair import repair
from gammonry.text import Message

_log = logging.getLogger(__name__)


def open_database(folder: Path) -> tuple[sa.Engine, list[str]]:
    """Open the database that GAMMONRY_DATABASE names, or else the folder's.

    Also return the IDs of the matches whose summaries a repair has lost.
    """
    try:
        return _upgraded(folder), []
    except DamagedError as damage:
        try:
            if not damage.may_be_repaired:
                raise
            unsummarised = repair(folder)
            return _upgraded(folder), unsummarised
        except DamagedError as lasting:
            advice = _how_to_restore(folder)
            told = Message("%(damage)s: %(advice)s", damage=lasting, advice=advice)
            raise BeyondRepairError(told) from lasting


def _upgraded(folder: Path) -> sa.Engine:
    with migrating(folder) as connection:
        version = schema.version_of(connection)
        if version is None:
            if not is_postgresql(connection) and latest_sqlite_backup(folder):
                _log.warning(
                    "The database was missing, so it starts empty: %s", _how_to_restore(folder)
                )
            schema.create(connection)
        elif version != schema.versions()[0]:
            back_up_before_upgrade(connection, folder, version)
            schema.upgrade(connection)
    sa.event.listen(connection.engine, "before_cursor_execute", replace_unstorable, retval=True)
    return connection.engine


def _how_to_restore(folder: Path) -> Message:
    if latest := latest_sqlite_backup(folder.absolute()):
        return Message(
            'to go back to the backup of %(day)s, run gammonry restore "%(file)s"',
            day=date.fromtimestamp(latest.stat().st_mtime),
            file=latest,
        )
    return Message(
        "run gammonry restore FILE with a backup, or move the database away to start afresh"
    )
