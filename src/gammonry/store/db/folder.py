"""Keeps the data folder, and all that we put in it, private to its owner."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from gammonry.store.db.errors import StoreError
from gammonry.text import Message

BACKUPS, DAMAGED = "backups", "damaged"
"""The names of the folders within the data folder."""


def prepare_folder(folder: Path) -> None:
    """Make the data folder if it is missing, and see that it is private and can be written."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if not _is_shared(folder):
            make_private(folder)
    except OSError as error:
        cause = Message("it is a file") if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(
            Message(
                "cannot use the data folder %(folder)s (%(cause)s): set GAMMONRY_HOME to another "
                "folder",
                folder=folder,
                cause=cause,
            )
        ) from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise StoreError(
            Message(
                "cannot write to the data folder %(folder)s: allow it, or set GAMMONRY_HOME to "
                "another folder",
                folder=folder,
            )
        )


def make_private(path: Path) -> None:
    with suppress(OSError):  # It is not there or not ours, or the disk has no permissions.
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & ~0o077)


def _is_shared(folder: Path) -> bool:
    """GAMMONRY_HOME may name a folder such as /tmp or /srv, from which others must not be shut."""
    ours = BACKUPS, DAMAGED, "cache"  # The engine keeps its own there, if it has nowhere else.
    has_other_folders = any(each.is_dir() and each.name not in ours for each in folder.iterdir())
    return has_other_folders or bool(folder.stat().st_mode & stat.S_ISVTX)
