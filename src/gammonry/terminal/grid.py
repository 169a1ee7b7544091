"""The frame, points and bar that every board in the terminal is drawn on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

TOP_NOTE, MIDDLE, BOTTOM_NOTE = 1, 6, 11
"""Lines within the frame, for notes beside it."""

_STACK = 5  # a taller stack ends in its count
_HALF = 6 * 3
_STYLES = "bold cyan", "bold yellow"
_WITHOUT_BOXES = str.maketrans("┌┬┐│└┴┘─", "+++|+++-")


class Stack(NamedTuple):
    symbol: str
    checkers: int


class Half(NamedTuple):
    """The top or the bottom of a board."""

    points: Sequence[Stack]
    """The twelve points, from left to right."""
    bar: Stack
    labels: Sequence[Sequence[object]]
    """Rows of twelve names for the points, nearest to the frame first."""


def grid(
    top: Half, bottom: Half, bar_name: str, dice: Sequence[int], notes: Mapping[int, str]
) -> Text:
    thrown = " ".join(f"[{die}]" for die in dice)
    framed = [
        f"┌{'─' * _HALF}┬───┬{'─' * _HALF}┐",
        *_rows(top),
        f"│{'':{_HALF}}│{bar_name:^3}│{thrown:^{_HALF}}│",
        *reversed(_rows(bottom)),
        f"└{'─' * _HALF}┴───┴{'─' * _HALF}┘",
    ]
    lines = [Text(line) for line in framed]
    for number, line in enumerate(lines):
        for half, style in zip((top, bottom), _STYLES, strict=True):
            line.highlight_words([half.bar.symbol], style, case_sensitive=True)
        if number in notes:
            line.append(f"  {notes[number]}")
    return Text("\n").join([*reversed(_labels(top)), *lines, *_labels(bottom)])


def without_boxes(text: Text) -> Text:
    """Redraw the frame for a terminal or a pipe that cannot carry more than ASCII."""
    return Text(text.plain.translate(_WITHOUT_BOXES), spans=text.spans)


def _rows(half: Half) -> list[str]:
    """Draw the checkers, from the edge of the board inwards."""
    rows = []
    for height in range(_STACK):
        is_last = height == _STACK - 1
        cells = [
            str(count) if is_last and count > _STACK else symbol * (height < count)
            for symbol, count in half.points
        ]
        on_bar = f"{half.bar.symbol}{half.bar.checkers}" if is_last and half.bar.checkers else ""
        rows.append(_across(cells, on_bar, "│"))
    return rows


def _labels(half: Half) -> list[Text]:
    return [
        Text(_across(list(map(str, names)), "", " ").rstrip(), "dim" if row else "")
        for row, names in enumerate(half.labels)
    ]


def _across(cells: list[str], bar: str, wall: str) -> str:
    left, right = ("".join(f"{cell:>2} " for cell in half) for half in (cells[:6], cells[6:]))
    return wall.join(["", left, f"{bar:>3}", right, ""])
