"""Whose a cell is when it stands alone in its row, in a file whose spacing may have suffered."""

from gammonry.formats.matches.mat.cells import RESULTS, Cell, Kind
from gammonry.formats.matches.mat.layout import Sheet

_HALF_A_CELL = 15
_NOT_ACTIONS = *RESULTS, Kind.BOARD, Kind.COMMENT


class Columns:
    def __init__(self, sheets: list[Sheet]) -> None:
        cells = [cell for sheet in sheets for cell in sheet.cells]
        lefts = sorted(cell.column for cell in cells if cell.side == 0) or [5]
        rights = [cell.column for cell in cells if cell.side == 1 and cell.kind is Kind.ROLL]
        self._middle = lefts[len(lefts) // 2] + _HALF_A_CELL
        # No program starts the right column so early.
        self._are_ragged = bool(rights) and min(rights) < self._middle + _HALF_A_CELL // 2

    def side(self, cell: Cell) -> int | None:
        """None where runs of spaces have been squeezed, so that everything has moved left."""
        if cell.side is not None:
            return cell.side
        if cell.column > self._middle:
            return 1
        return None if self._are_ragged or not cell.column else 0

    def sides_of_actions(self, sheet: Sheet) -> dict[int, int]:
        """For the rolls and the cube, by their place among the sheet's cells.

        Taking turns settles what the spacing does not.
        """
        cells = sheet.cells
        places = [place for place, cell in enumerate(cells) if cell.kind not in _NOT_ACTIONS]
        sides: dict[int, int] = {}
        side = 1
        for place in places:
            if (known := cells[place].side) is None:
                known = self.side(cells[place])
                if not sides and places[1:] and self.side(cells[places[1]]) != 1:
                    known = 1  # the left player acts next, so this one started on the right
            side = sides[place] = 1 - side if known is None else known
        return sides
