"""A cache of the network's answers: different rolls, and orders of rolls, often meet again.

Each thread has its own, of a fixed size, so it needs no lock and changes no answer.
"""

import hashlib

import numpy as np

from gammonry.engine.kernels.jit import inline
from gammonry.engine.layout import CHANCES, MEMORIES, OUTPUTS, ROWS, Record

# A position's key is the sum of its rows' keys, and so follows a play as the first layer does.
ROW_KEYS = np.frombuffer(hashlib.shake_128().digest(8 * ROWS), np.int64)


@inline
def key_after(work: Record, play: int) -> int:
    key: int = work.key
    for change in range(work.change_counts[play]):
        key += ROW_KEYS[work.changes[play, 2 * change + 1]]
        key -= ROW_KEYS[work.changes[play, 2 * change]]
    return key


@inline
def recall(work: Record, key: int, place: int) -> bool:
    memory = work.memories[key & (MEMORIES - 1)]
    if memory.key != key:
        return False
    for index in range(OUTPUTS):
        work.outputs[place, index] = memory.outputs[index]
    for index in range(CHANCES):
        work.chances[place, index] = memory.outputs[index]
    return True


@inline
def remember(work: Record, key: int, place: int) -> None:
    memory = work.memories[key & (MEMORIES - 1)]
    memory.key = key
    for index in range(OUTPUTS):
        memory.outputs[index] = work.outputs[place, index]
