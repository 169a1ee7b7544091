"""Where self-play games begin. Left to itself a network sees only its own favourite lines."""

import numpy as np

from gammonry.engine.boards import board_of
from gammonry.engine.layout import BAR, BOARD, CHECKERS, OFF, WAITING, Array
from gammonry.rules import Position

_OPENING = board_of(Position.opening())


def starting_board(random: np.random.Generator) -> Array:
    kinds = (_opening, _back_game, _primes, _late_contact, _scattered)
    board = kinds[random.choice(len(kinds), p=(0.72, 0.09, 0.06, 0.06, 0.07))](random)
    return np.roll(board, WAITING) if random.random() < 0.5 else board


def _opening(_: np.random.Generator) -> Array:
    return _OPENING


def _back_game(random: np.random.Generator) -> Array:
    """The opening, with one side or both having had checkers sent back."""
    board = _OPENING.copy()
    for side, most in ((0, 6), (WAITING, 2)):
        for _ in range(random.integers(most // 3, most + 1)):
            board[side + random.choice([p for p in (6, 8, 13) if board[side + p]])] -= 1
            _place(board, side, int(random.integers(20, 25)))
    return board


def _primes(random: np.random.Generator) -> Array:
    """Each side has a run of points, and checkers behind the other's."""
    board = np.zeros(BOARD, np.int8)
    for side in (0, WAITING):
        front, length = random.integers(2, 7), random.integers(3, 7)
        board[side + front : side + front + length] = 2
    for side in (0, WAITING):
        for _ in range(random.integers(1, 4)):
            _place(board, side, int(random.integers(21, BAR + 1)))
    for side in (0, WAITING):
        _fill(random, board, side, 4, 14)
    return board


def _late_contact(random: np.random.Generator) -> Array:
    """One side bears in or off while the other waits for a shot, or has just hit one."""
    board = np.zeros(BOARD, np.int8)
    for point in random.integers(20, 25, size=random.integers(1, 3)):
        board[WAITING + point] += random.integers(1, 4)
    if random.random() < 0.6:
        board[OFF] = random.integers(0, 13)
        board[BAR] = random.choice(3, p=(0.5, 0.4, 0.1))
    _fill(random, board, 0, 1, 6 if board[OFF] else 9)
    front = int(random.integers(1, 5))
    board[WAITING + front : WAITING + min(front + 4, 7)] = 2
    _fill(random, board, WAITING, 1, int(random.integers(6, 16)))
    return board


def _scattered(random: np.random.Generator) -> Array:
    """Any legal position: odd contact, and races with a gammon to save."""
    board = np.zeros(BOARD, np.int8)
    for side in (0, WAITING):
        if random.random() < 0.25:
            board[side + OFF] = random.integers(1, CHECKERS - 1)
        back = int(random.integers(7, BAR + 1))
        _place(board, side, back)
        _fill(random, board, side, 1, int(random.integers(6, back + 1)))
    return board


def _fill(random: np.random.Generator, board: Array, side: int, front: int, back: int) -> None:
    """Place the side's remaining checkers, often two together."""
    point = back
    for _ in range(CHECKERS - board[side : side + WAITING].sum()):
        if board[side + point] != 1 or random.random() < 0.4:
            point = int(random.integers(front, back + 1))
        _place(board, side, point)


def _place(board: Array, side: int, point: int) -> None:
    """Put a checker on the first point, from this one backwards, that the opponent is not on."""
    while point < BAR and board[(side ^ WAITING) + BAR - point]:
        point += 1
    board[side + point] += 1
