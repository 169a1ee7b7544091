"""The bear-off tables, built on first use and kept in the cache folder."""

import contextlib
import functools
import tempfile
import zlib
from pathlib import Path

import numpy as np

from gammonry.engine.cache import cache_folder
from gammonry.engine.kernels.bearoff import fill_table
from gammonry.engine.kernels.endings import MOST_PLAYS, fill_endings
from gammonry.engine.layout import (
    BEAROFF,
    ENDING_POSITIONS,
    HOME_POSITIONS,
    ROLL_COUNT,
    WORK,
    Array,
    allocate,
)


@functools.cache
def bearoff_table() -> Array:
    folder = cache_folder()
    return load_or_build(folder / "bearoff.bin") if folder else _build()


def load_or_build(path: Path) -> Array:
    """The file holds a checksum and the table. A missing or damaged one is replaced."""
    table = allocate(BEAROFF)
    with contextlib.suppress(OSError), path.open("rb") as file:
        checksum = file.read(4)
        file.readinto(table.view(np.uint8).data)
        if checksum == _checksum(table):
            return table
    table = _build()
    with contextlib.suppress(OSError):
        # Renamed into place, as another process may be reading or building it too.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(_checksum(table) + table.tobytes())
        Path(draft.name).replace(path)
    return table


def _checksum(table: Array) -> bytes:
    return zlib.crc32(table.view(np.uint8).data).to_bytes(4)


def _build() -> Array:
    table, work = allocate(BEAROFF), allocate(WORK)
    fill_table(table, work, np.zeros((2, HOME_POSITIONS)))
    fill_endings(table, work, np.full((ENDING_POSITIONS, ROLL_COUNT, MOST_PLAYS), -1, np.int16))
    return table
