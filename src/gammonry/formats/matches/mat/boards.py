"""The two ways in which the format spells out a whole board."""

import re

from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.fields import MAX_CUBE_LOG, log2, position_from
from gammonry.formats.ids.xg import read_board, write_board
from gammonry.rules import BAR, CubeOwner, MatchState, Position, Roll
from gammonry.rules.actions import Player
from gammonry.text import Message

_BOARD_FIELDS = 26
_FIELDS_AFTER = 2  # the next roll


def read_set_position(text: str) -> tuple[Position, int, Player | None]:
    """From `Set Pos=`: the board seen from the left player, the cube, and its owner's side."""
    board, _, code = text.partition("/")
    log = int(code) if re.fullmatch(r"-?[0-9]{1,2}", code) else 0
    if abs(log) > MAX_CUBE_LOG:
        raise UnreadableMatchError(Message("no cube is on 2 to the power %(log)s", log=abs(log)))
    return read_board(board, True), 2 ** abs(log), int(log > 0) if log else None


def read_illegal_play(text: str) -> Position:
    """From `Illegal play (...)`: the board after it, seen from the offender."""
    fields = text.rstrip("; )").split(";")[-_BOARD_FIELDS - _FIELDS_AFTER : -_FIELDS_AFTER]
    if len(fields) < _BOARD_FIELDS or not all(re.fullmatch(r"-?[0-9]{1,2}", f) for f in fields):
        raise UnreadableMatchError(Message("the board after the illegal play cannot be read"))
    return position_from([int(field) for field in fields]).swapped()


def write_set_position(start: MatchState) -> str:
    """Write the board, unless the start is usual and has a roll. GNU Backgammon needs either."""
    position, cube = start.position, start.cube
    if start.turn:
        position, cube = position.swapped(), cube.swapped()
    sign = {CubeOwner.MOVER: -1, CubeOwner.OPPONENT: 1}.get(cube.owner, 0)
    # A variant's own start is written too, for programs that pass over the Variation tag.
    if position == Position.opening() == start.terms.variant.start and not sign and start.roll:
        return ""
    return f"{write_board(position)}/{sign * log2(cube.value)}"


def write_illegal_play(after: MatchState, names: tuple[str, str], next_roll: Roll | None) -> str:
    by, terms = 1 - after.turn, after.terms
    opponent, offender = after.position.mover, after.position.opponent
    seats = after.turn, by
    fields = (
        *(terms.length, int(terms.money.jacoby), 1, 0, by),
        *(re.sub(r"\W", "_", names[seat]) for seat in seats),
        int(after.crawford),
        *(after.points[seat] for seat in seats),
        after.cube.value,
        {CubeOwner.MOVER: 1, CubeOwner.OPPONENT: -1}.get(after.cube.owner, 0),
        -offender[BAR],
        *(opponent[point] - offender[BAR - point] for point in range(1, BAR)),
        opponent[BAR],
        *((next_roll.high, next_roll.low) if next_roll else (0, 0)),
    )
    return "".join(f"{field};" for field in fields)
