"""Where the thirty checkers stand, seen from the side on roll."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from operator import mul
from typing import NamedTuple

from gammonry.rules.diagram import svg
from gammonry.rules.dice import Roll, RollLike
from gammonry.rules.errors import ImpossiblePositionError, quoted
from gammonry.rules.legality import resolve
from gammonry.rules.play import Play, point_name, point_number
from gammonry.rules.steps import (
    BAR,
    CHECKERS,
    OFF,
    Board,
    Side,
    facing,
    legal_plays,
    rearmost,
    traced,
)
from gammonry.text import Message, PluralMessage

_OPENING = "24:2 13:5 8:3 6:5"


class Pips(NamedTuple):
    mover: int
    opponent: int


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The checkers of the side on roll and of the opponent.

    Each side is 26 counts in its own numbering: 0 is off, 1 to 24 are the points and 25 is the
    bar. A position that exists is possible: the constructor raises `ImpossiblePositionError`.
    """

    mover: Side
    opponent: Side

    def __post_init__(self) -> None:
        mover = _checked(self.mover, is_on_roll=True)
        opponent = _checked(self.opponent, is_on_roll=False)
        for point in compress(range(1, BAR), mover[1:]):
            if opponent[facing(point)]:
                raise ImpossiblePositionError(
                    Message(
                        "both sides have checkers on the %(point)s-point of the side on roll",
                        point=point,
                    )
                )
        if mover[OFF] == opponent[OFF] == CHECKERS:
            raise ImpossiblePositionError(
                Message("the board is empty: both sides cannot have borne off")
            )
        object.__setattr__(self, "mover", mover)
        object.__setattr__(self, "opponent", opponent)

    @classmethod
    def opening(cls) -> Position:
        return _START

    @classmethod
    def parse(cls, mover: str, opponent: str) -> Position:
        """Read each side from text like `"bar:1 24:2 13:5"`. Checkers not listed are off."""
        return cls(_read_side(mover), _read_side(opponent))

    @property
    def pips(self) -> Pips:
        return Pips(_pips(self.mover), _pips(self.opponent))

    @property
    def is_over(self) -> bool:
        """Whether a side has borne off all its checkers."""
        return CHECKERS in (self.mover[OFF], self.opponent[OFF])

    @property
    def is_race(self) -> bool:
        """Whether the sides have passed each other, so that nothing can be hit or blocked."""
        return self.is_over or rearmost(self.mover) < facing(rearmost(self.opponent))

    def swapped(self) -> Position:
        """The same board with the other side on roll."""
        return turn_passed((self.mover, self.opponent))

    def plays(self, roll: RollLike) -> tuple[Play, ...]:
        """One legal play for each distinct result; none when no checker can move."""
        return tuple(map(Play, legal_plays((self.mover, self.opponent), Roll.of(roll)).values()))

    def parse_play(self, text: str, roll: RollLike) -> Play:
        """The legal play that the text means. Empty text is right only when nothing can move.

        Raises `UnreadablePlayError`, `IllegalPlayError` or `AmbiguousPlayError`.
        """
        return Play(resolve((self.mover, self.opponent), Roll.of(roll), Play(text).steps)[0])

    def after(self, play: Play | str, roll: RollLike) -> Position:
        """The position once the play is made, with the opponent on roll.

        The play is checked, with the errors of `parse_play`.
        """
        written = play if isinstance(play, Play) else Play(play)
        return turn_passed(resolve((self.mover, self.opponent), Roll.of(roll), written.steps)[1])

    def __repr__(self) -> str:
        return f"Position.parse({_write_side(self.mover)!r}, {_write_side(self.opponent)!r})"

    def _repr_svg_(self) -> str:
        return svg(self.mover, self.opponent)


def play_unchecked(position: Position, moves: Iterable[tuple[int, int]]) -> tuple[Play, Position]:
    """The play made by (start, end) moves, and the position after it with the opponent on roll.

    For move generators only, and not part of the library: the moves are trusted to be a legal
    play in a legal order. Hits are worked out, and any end below 1 is off.
    """
    board = position.mover, position.opponent
    steps, result = traced(board, ((int(start), max(int(end), OFF)) for start, end in moves))
    return Play(steps), turn_passed(result)


def turn_passed(board: Board) -> Position:
    """The position that follows a play. The board came from a valid one, so it is not checked."""
    position = object.__new__(Position)
    object.__setattr__(position, "mover", board[1])
    object.__setattr__(position, "opponent", board[0])
    return position


def side_with(on_board: Iterable[int]) -> Side:
    """A side from its counts on points 1 to 24 and the bar. The other checkers are off."""
    counts = tuple(on_board)
    return (max(CHECKERS - sum(counts), 0), *counts)


def _checked(counts: Iterable[int], *, is_on_roll: bool) -> Side:
    whose = "the side on roll" if is_on_roll else "the opponent"  # Only programmers read this.
    try:
        side = tuple(map(operator.index, counts))
    except TypeError:
        raise ImpossiblePositionError(
            f"{whose} needs 26 whole numbers; Position.parse reads text"
        ) from None
    if len(side) != BAR + 1:
        raise ImpossiblePositionError(f"{whose} needs 26 counts, off to bar, not {len(side)}")
    if min(side) < 0:
        raise ImpossiblePositionError(f"{whose} has a negative number of checkers on a point")
    if (total := sum(side)) != CHECKERS:
        raise ImpossiblePositionError(
            PluralMessage(
                "the side on roll has %(num)s checker, and a side has 15",
                "the side on roll has %(num)s checkers, and a side has 15",
                total,
            )
            if is_on_roll
            else PluralMessage(
                "the opponent has %(num)s checker, and a side has 15",
                "the opponent has %(num)s checkers, and a side has 15",
                total,
            )
        )
    return side


def _pips(side: Side) -> int:
    return sum(map(mul, side, range(len(side))))


def _read_side(text: str) -> Side:
    counts: dict[int, int] = {}
    for word in text.replace(",", " ").split():
        name, _, count = word.partition(":")
        point = point_number(name)
        if point is None or not (count.isdecimal() and len(count) <= 2):
            raise ImpossiblePositionError(
                Message(
                    "cannot read %(text)s: checkers are written point:count, like 13:5 or bar:1",
                    text=quoted(word),
                )
            )
        if point in counts:
            raise ImpossiblePositionError(
                Message("point %(point)s is listed twice", point=point_name(point))
            )
        counts[point] = int(count)
    side = side_with(counts.get(point, 0) for point in range(1, BAR + 1))
    return (counts.get(OFF, side[OFF]), *side[1:])


def _write_side(side: Side) -> str:
    return " ".join(f"{point_name(p)}:{side[p]}" for p in range(BAR, OFF, -1) if side[p])


_START = Position.parse(_OPENING, _OPENING)
