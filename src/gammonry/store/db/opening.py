"""Opens the user's database: repaired if need be, backed up, and brought up to date."""

import logging
from datetime import date
from pathlib import Path

import sqlalchemy as sa

from gammonry.store.db import schema
from gammonry.store.db.automatic_backups import back_up_before_upgrade, latest_of_sqlite
from gammonry.store.db.database import is_postgresql, mend_text, migrating
from gammonry.store.db.errors import BeyondRepairError, DamagedError
from gammonry.store.db.repair import repair

_log = logging.getLogger(__name__)


def open_database(folder: Path) -> tuple[sa.Engine, list[str]]:
    """The database that GAMMONRY_DATABASE names, or else the folder's.

    With it come the IDs of the matches whose summaries a repair has lost.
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
            raise BeyondRepairError(f"{lasting}: {_way_back(folder)}") from lasting


def _upgraded(folder: Path) -> sa.Engine:
    with migrating(folder) as connection:
        version = schema.version_of(connection)
        if version is None:
            if not is_postgresql(connection) and latest_of_sqlite(folder):
                _log.warning("The database was missing, so it starts empty: %s", _way_back(folder))
            schema.create(connection)
        elif version != schema.versions()[0]:
            back_up_before_upgrade(connection, folder, version)
            schema.upgrade(connection)
    sa.event.listen(connection.engine, "before_cursor_execute", mend_text, retval=True)
    return connection.engine


def _way_back(folder: Path) -> str:
    if latest := latest_of_sqlite(folder.absolute()):
        day = date.fromtimestamp(latest.stat().st_mtime)
        return f'to go back to the backup of {day}, run gammonry restore "{latest}"'
    return "run gammonry restore FILE with a backup, or move the database away to start afresh"
