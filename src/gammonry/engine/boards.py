"""Positions to the kernels' boards, and their plays back."""

import numpy as np

from gammonry.engine.layout import BAR, BOARD, WAITING, Array
from gammonry.rules import Position

_GAP = bytes(WAITING - BAR - 1)


def board_of(position: Position) -> Array:
    counts = bytearray(bytes(position.mover) + _GAP + bytes(position.opponent) + _GAP)
    return np.frombuffer(counts, np.int8)


def position_of(board: Array) -> Position:
    return Position(board[: BAR + 1].tolist(), board[WAITING : WAITING + BAR + 1].tolist())


def moves_of(changes: list[int]) -> list[tuple[int, int]]:
    """The (start, end) of each step in a generated play, whose other changes are its hits."""
    return [
        (left % BOARD - WAITING, joined % BOARD - WAITING)
        for left, joined in zip(changes[::2], changes[1::2], strict=True)
        if left % BOARD >= WAITING
    ]
