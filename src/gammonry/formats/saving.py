"""Writes a file whole or not at all, for its owner alone."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.text import Message

PARTIAL = ".partial"
"""The suffix of a file that is still being written."""


@contextmanager
def saving(path: Path) -> Iterator[IO[bytes]]:
    """The file gets its name only once it is on the disk. After a failure, all is as it was."""
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        descriptor, partial = tempfile.mkstemp(PARTIAL, "gammonry-", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                _flush_to_disk(file)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
    except BrokenPipeError:
        raise  # The reader has seen enough, which is no failure.
    except OSError as error:
        raise GammonryError(
            Message(
                "cannot write %(path)s: %(cause)s", path=quoted(path, 500), cause=error.strerror
            )
        ) from error


def _flush_to_disk(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network drives do not support it.
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
