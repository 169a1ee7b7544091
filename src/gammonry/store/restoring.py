"""Restores a backup to the user's store, which may be too damaged to open."""

import logging
import tempfile
from pathlib import Path
from typing import IO

from gammonry.store.db.backup import restore_backup
from gammonry.store.db.errors import BeyondRepairError, DamagedError
from gammonry.store.db.repair import place_for_damaged
from gammonry.store.db.sqlite import FILE_NAME, SUFFIXES, side_file
from gammonry.store.store import Store

_log = logging.getLogger(__name__)


def restore(folder: Path, file: IO[bytes]) -> int:
    """Fill a store that is unused or beyond repair, and return the number of rows."""
    try:
        return restore_backup(folder, file)
    except DamagedError:
        file.seek(0)
    try:
        Store.open(folder).close()  # What a repair can save may be newer than the backup.
    except BeyondRepairError:
        return _replace(folder, file)
    return restore_backup(folder, file)


def _replace(folder: Path, file: IO[bytes]) -> int:
    """The damaged database is moved only once the backup has proved whole."""
    with tempfile.TemporaryDirectory(prefix="gammonry-", dir=folder) as scratch:
        rows = restore_backup(Path(scratch), file)
        kept = place_for_damaged(folder)
        for suffix in SUFFIXES:
            if (part := side_file(folder / FILE_NAME, suffix)).exists():
                part.rename(side_file(kept, suffix))
        Path(scratch, FILE_NAME).rename(folder / FILE_NAME)
    _log.warning("The damaged database is kept as %s", kept)
    return rows
