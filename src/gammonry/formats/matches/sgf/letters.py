"""Points as letters: `a` to `x` are White's 1 to 24, `y` is either bar and `z` is off."""

import re
from collections.abc import Iterable

from gammonry.rules.actions import Player

COLOURS = "W", "B"
STEPS = re.compile("(?:[a-y][a-z]){0,4}")

_LETTERS = "zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay"


def letter(by: Player, point: int) -> str:
    return _LETTERS[by][point]


def point_at(by: Player, letter: str) -> int:
    """Return the point in that player's own numbering."""
    return _LETTERS[by].index(letter)


def write_steps(by: Player, steps: Iterable[tuple[int, int]]) -> str:
    return "".join(letter(by, point) for step in steps for point in step)


def read_steps(by: Player, letters: str) -> list[tuple[int, int]]:
    """The letters must match `STEPS`."""
    points = [point_at(by, letter) for letter in letters]
    return list(zip(points[::2], points[1::2], strict=True))
