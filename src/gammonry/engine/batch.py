"""Checks an array of boards, and hands it to the kernel in parts."""

import numpy as np
from numpy.typing import ArrayLike

from gammonry.engine.kernels.batch import judge_boards
from gammonry.engine.layout import (
    BAR,
    BOARD,
    CHANCES,
    CHECKERS,
    FIRST,
    PHASES,
    STACK,
    WAITING,
    WORK,
    Array,
    allocate,
)
from gammonry.engine.tables import bearoff_table
from gammonry.engine.threads import ThreadPool
from gammonry.rules import GammonryError, ImpossiblePositionError, Position
from gammonry.rules.position import side_with

_PART = 1 << 15  # boards: enough to be worth a thread, and few enough for Ctrl-C to be heard
_STACKS = np.dtype([("sums", "i2", (PHASES, BOARD, CHECKERS + 1, FIRST))])


class Batch:
    def __init__(self, network: Array, threads: int) -> None:
        self._network, self._threads = network, threads
        self._stacks = allocate(_STACKS)["sums"][0]
        rows = network["first"][0].reshape(PHASES, STACK, BOARD, FIRST)
        nth = np.minimum(np.arange(CHECKERS), STACK - 1)
        self._stacks[:, :, 1:] = rows[:, nth].cumsum(axis=1, dtype=np.int16).swapaxes(1, 2)
        self._stacks[:, WAITING:] *= -1

    def chances(self, given: ArrayLike) -> Array:
        boards = _as_boards(given)
        chances, table = np.empty((len(boards), CHANCES)), bearoff_table()

        def judge(start: int) -> None:
            part, rows = slice(start, start + _PART), np.empty(BOARD, np.uint16)
            fixed = self._network, table, allocate(WORK), self._stacks, rows
            done = judge_boards(*fixed, boards[part], chances[part])
            if done < len(boards[part]):
                raise _refusal(start + done, boards[start + done])

        with ThreadPool(self._threads, "gammonry-batch") as pool:
            starts = range(0, max(len(boards), 1), _PART)
            list(pool.results(judge, starts) if len(starts) > 1 else map(judge, starts))
        return chances


def _as_boards(given: ArrayLike) -> Array:
    """The errors are in English, as only programmers read them."""
    try:
        boards = np.asarray(given)
    except ValueError as error:
        raise GammonryError(f"the boards are not an array of shape (N, 2, 25): {error}") from None
    if boards.shape[1:] != (2, BAR):
        raise GammonryError(f"the boards need the shape (N, 2, 25), not {boards.shape}")
    if boards.dtype.kind not in "iu":
        raise GammonryError(f"the boards need whole numbers, such as int8, not {boards.dtype}")
    # A cast would turn 256 checkers into none.
    if boards.dtype != np.int8 and (wrong := np.flatnonzero(boards != boards.astype(np.int8))).size:
        index = int(wrong[0]) // (2 * BAR)
        raise _refusal(index, boards[index])
    # Any other kind of array would have the kernel compiled again.
    return np.require(boards, np.int8, ["C_CONTIGUOUS", "WRITEABLE", "ENSUREARRAY"])


def _refusal(index: int, board: Array) -> ImpossiblePositionError:
    try:
        Position(*map(side_with, board.tolist()))
        cause = "the side on roll has no checkers left"
    except ImpossiblePositionError as error:
        cause = str(error)
    return ImpossiblePositionError(f"boards[{index}]: {cause}")
