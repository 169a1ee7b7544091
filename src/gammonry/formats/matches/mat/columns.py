"""Finds the column of a cell that is alone in its row, even where the spacing is damaged."""

from gammonry.formats.matches.mat.cells import RESULTS, Cell, CellKind
from gammonry.formats.matches.mat.layout import Sheet

_HALF_A_CELL = 15
_NOT_ACTIONS = *RESULTS, CellKind.BOARD, CellKind.COMMENT


class Columns:
    def __init__(self, sheets: list[Sheet]) -> None:
        cells = [cell for sheet in sheets for cell in sheet.cells]
        lefts = sorted(cell.column for cell in cells if cell.side == 0) or [5]
        rights = [cell.column for cell in cells if cell.side == 1 and cell.kind is CellKind.ROLL]
        self._middle = lefts[len(lefts) // 2] + _HALF_A_CELL
        # No program starts the right column so early.
        self._are_ragged = bool(rights) and min(rights) < self._middle + _HALF_A_CELL // 2

    def side(self, cell: Cell) -> int | None:
        """Return the column, or None where squeezed spaces have moved everything left."""
        if cell.side is not None:
            return cell.side
        if cell.column > self._middle:
            return 1
        return None if self._are_ragged or not cell.column else 0

    def sides_of_actions(self, sheet: Sheet) -> dict[int, int]:
        """Return the column of each roll and cube action, by its place among the sheet's cells.

        Where the spacing does not show it, the players take turns.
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
