"""The bear-off tables, built on first use and kept in the cache folder, and the race network."""

import functools
from pathlib import Path

import numpy as np

from gammonry.engine.cache import cache_folder, read_cached, write_cached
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
    restored,
)
from gammonry.engine.quantise import race_record
from gammonry.engine.weights import read_race_weights


@functools.cache
def bearoff_table() -> Array:
    folder = cache_folder()
    table = load_or_build(folder / "bearoff.bin") if folder else _build()
    table["race"] = race_record(read_race_weights())
    return table


def load_or_build(path: Path) -> Array:
    if content := read_cached(path):
        return restored(BEAROFF, content)
    table = _build()
    write_cached(path, table.view(np.uint8).data)
    return table


def _build() -> Array:
    table, work = allocate(BEAROFF), allocate(WORK)
    fill_table(table, work, np.zeros((2, HOME_POSITIONS)))
    fill_endings(table, work, np.full((ENDING_POSITIONS, ROLL_COUNT, MOST_PLAYS), -1, np.int16))
    return table
