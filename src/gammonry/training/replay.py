"""The most recent examples, from which batches are drawn."""

import numpy as np

from gammonry.engine.layout import Array


class Replay:
    def __init__(self, kind: np.dtype[np.void], capacity: int) -> None:
        self._kind = kind
        self._rows = np.zeros((capacity, kind.itemsize), np.uint8)  # bytes copy much faster
        self.added = 0

    def add(self, examples: Array) -> None:
        places = (self.added + np.arange(len(examples))) % len(self._rows)
        self._rows[places] = examples.view(np.uint8).reshape(-1, self._kind.itemsize)
        self.added += len(examples)

    def draw(self, random: np.random.Generator, count: int, window: int) -> Array:
        """Draw from the newest `window` examples. If there are none yet, none are drawn."""
        ages = random.integers(
            min(window, self.added, len(self._rows)), size=count if self.added else 0
        )
        rows = self._rows.take((self.added - 1 - ages) % len(self._rows), axis=0)
        return rows.view(self._kind)[:, 0]

    def contents(self) -> Array:
        """Oldest first, as bytes."""
        kept = np.arange(max(self.added - len(self._rows), 0), self.added)
        return self._rows.take(kept % len(self._rows), axis=0)
