"""One row of a game: its cells, and the plays in them."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from gammonry.formats.errors import UnreadableMatchError
from gammonry.rules import Play, Step
from gammonry.rules.errors import quoted
from gammonry.text import Message


class CellKind(Enum):
    ROLL = "roll"
    DOUBLE = "double"
    BEAVER = "beaver"
    TAKE = "take"
    DROP = "drop"
    WINS = "wins"
    LOSES = "loses"
    CONCEDED = "conceded"
    """`Resigned Match`, which stands in the winner's column."""
    BOARD = "board"
    COMMENT = "comment"


RESULTS = CellKind.WINS, CellKind.LOSES, CellKind.CONCEDED


class Cell(NamedTuple):
    kind: CellKind
    text: str
    """The whole cell, beginning with its dice or its keyword."""
    line: int
    column: int = 0
    side: int | None = None
    """0 for left and 1 for right, unless it is alone in its row."""

    @property
    def number(self) -> int | None:
        """The value of a double, or the points of a result."""
        found = re.search(r"[0-9]{1,9}", self.text)
        return int(found[0]) if found else None


# The columns drift, and a long cell leaves one space: a cell is known only by how it begins.
_START = re.compile(
    r"""(?<![^\s)])(?=[0-9]-?[0-9]\ ?:|[a-z])(?:
        (?P<roll>[0-9]-?[0-9]\ ?:)(?:\s*illegal\ play\s*\([^;]*(?:;[^;]*){40}\))?
        (?:\s*+[0-9]++/[0-9]++)*+\s*+  # no cell begins in these, and searching them is slow
      | (?:(?P<double>(?:re)?doubles?) | (?P<beaver>beavers?|rac+oons?) | (?P<take>takes?|accepts?)
      | (?P<drop>drops?|pass(?:es)?|rejects?|refuses?) | (?P<wins>wins?)
      | (?P<conceded>resigned) | (?P<loses>los+es|resigns?|forfeits?))\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_KINDS = {kind.value: kind for kind in CellKind}
_ROW_NUMBER = re.compile(r"(?:^|\s)[0-9]+\)$")
_NOT_GIVEN = re.compile(r"\?[? ]*|illegal\s+(?:play|move)", re.IGNORECASE)
_SPARE_DIE = re.compile(r"(?<!\S)0/0(?!\S)")
_NO_MOVE = re.compile(r"(?:can\s?not|can.?t|no)\s+move|dances?", re.IGNORECASE)


def cells_in(row: str, start: int, line: int) -> tuple[str, list[Cell]]:
    """What stands between `start` and the first cell, and the cells."""
    found = list(_START.finditer(row, start))
    cells, end = [], len(row)
    for cell in reversed(found):
        text, end = row[cell.start() : end].rstrip(), cell.start()
        if text[-1] == ")":  # Galaxy can repeat the row's number before a resignation
            text = _ROW_NUMBER.sub("", text)
        side = int(cell is not found[0]) if len(found) > 1 else None
        cells.append(Cell(_KINDS[cell.lastgroup or ""], text, line, end, side))
    return row[start:end].strip(), cells[::-1]


@lru_cache(maxsize=8192)
def steps_in(play: str) -> tuple[Step, ...] | None:
    """Return the steps, or None if the play is not given. Raises `UnreadablePlayError`."""
    if _NOT_GIVEN.fullmatch(play):
        return None
    if _NO_MOVE.fullmatch(play):
        return ()
    play = _SPARE_DIE.sub("", play)
    play = re.sub(r"/-[0-9]\b", "/0", play.rstrip("?! ")).replace("-", "/")
    return Play(re.sub(r"\*(?=[0-9]+/)", "* ", play)).steps


def unreadable(text: str, line: int) -> UnreadableMatchError:
    return UnreadableMatchError(
        Message(
            "cannot read %(text)s: expected a roll such as 31: 8/5 6/5, a double or a result",
            text=quoted(text),
        ),
        line,
    )
