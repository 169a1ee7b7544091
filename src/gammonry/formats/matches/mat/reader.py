"""Reads a match: what its heading says, and then each game, cell by cell."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest
from statistics import mode

from gammonry.formats.dates import read_date
from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.fields import money_from
from gammonry.formats.matches.mat.boards import read_illegal_play, read_set_position
from gammonry.formats.matches.mat.cells import RESULTS, Cell, CellKind, steps_in, unreadable
from gammonry.formats.matches.mat.columns import Columns
from gammonry.formats.matches.mat.layout import Layout, Sheet, lay_out
from gammonry.formats.transcripts.builder import Builder
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import ROLLS, Ending, GammonryError, Terms
from gammonry.rules.actions import Player
from gammonry.rules.errors import UnreadablePlayError, quoted
from gammonry.rules.variant import NACKGAMMON, STANDARD
from gammonry.text import Message

_ROLLS = {dice: roll for roll in ROLLS for dice in (str(roll), str(roll)[::-1])}
_OTHER_GAMES = re.compile(r"hyper|plakoto|fevga|nard|acey|gul", re.IGNORECASE)


def read_mat(text: str) -> Transcript:
    """Raises `UnreadableMatchError`."""
    layout = lay_out(text)
    if layout.length is None:
        line = layout.sheets[0].line if layout.sheets else None
        raise UnreadableMatchError(Message('a line such as "7 point match" must come first'), line)
    if _OTHER_GAMES.search(variation := layout.tags.get("variation", "")):
        raise UnreadableMatchError(
            Message("this is %(text)s, not backgammon", text=quoted(variation))
        )
    variant = NACKGAMMON if "nack" in variation.lower() else STANDARD
    terms = replace(_terms(layout, layout.length), variant=variant)
    reader = _Reader(layout, terms)
    transcript = reader.read()
    if reader.implies_jacoby and "jacoby" not in layout.tags:
        transcript = _Reader(layout, replace(terms, money=replace(terms.money, jacoby=True))).read()
    return transcript


def _terms(layout: Layout, length: int) -> Terms:
    kinds = [
        cell.kind
        for sheet in layout.sheets
        for cell in sheet.cells
        if cell.kind is not CellKind.COMMENT
    ]
    limit = layout.tags.get("cubelimit", "")
    if limit == "1" and CellKind.DOUBLE not in kinds:
        return Terms(length, cube=False)
    if length:
        return Terms(length)
    has_beaver = CellKind.BEAVER in kinds or (CellKind.DOUBLE, CellKind.DOUBLE) in pairwise(kinds)
    jacoby, beavers = (_is_on(layout, rule, False) for rule in ("jacoby", "beaver"))
    cap = _number(layout.tags.get("gamecap", ""))
    return Terms(money=money_from(jacoby, beavers or has_beaver, _number(limit), cap))


def _number(tag: str) -> int:
    return int(tag) if re.fullmatch("[0-9]{1,9}", tag) else 0


def _is_on(layout: Layout, tag: str, default: bool) -> bool:
    value = layout.tags.get(tag, "").lower()
    return value in ("on", "yes", "true", "1") if value else default


class _Reader:
    def __init__(self, layout: Layout, terms: Terms) -> None:
        self._layout = layout
        self._builder = Builder(terms, crawford_rule=_is_on(layout, "crawford", True))
        self._columns = Columns(layout.sheets)
        tagged = layout.tags.get("player1", ""), layout.tags.get("player2", "")
        self._names = next((sheet.names for sheet in layout.sheets if sheet.names), tagged)
        self.implies_jacoby = False

    def read(self) -> Transcript:
        builder, sheets, tags = self._builder, self._layout.sheets, self._layout.tags
        builder.comment("\n".join(self._layout.comments))
        if self._layout.is_lone_game:
            builder.warn(Message("no match length is written, so it is read as money play"))
        try:
            for sheet, following in zip_longest(sheets, sheets[1:]):
                self._read_game(sheet, following)
        except GammonryError as error:
            raise builder.error(error) from None
        return builder.finish(
            "mat",
            self._names,
            date=read_date(tags.get("eventdate") or tags.get("date", "")),
            event=tags.get("event") or tags.get("matchtitle", ""),
            site=tags.get("site", ""),
        )

    def _left(self, sheet: Sheet) -> Player:
        """Who has the left column. A few programs let the players change sides."""
        return int(sheet.names != self._names and sheet.names == self._names[::-1])

    def _score(self, sheet: Sheet) -> tuple[int, int] | None:
        return sheet.score[::-1] if sheet.score and self._left(sheet) else sheet.score

    def _read_game(self, sheet: Sheet, following: Sheet | None) -> None:
        builder, left = self._builder, self._left(sheet)
        sides = self._columns.sides_of_actions(sheet)
        results = [cell for cell in sheet.cells if cell.kind in RESULTS]
        builder.line = sheet.line
        if sides or results:
            if builder.state.winner is not None and self._is_past_the_end(sheet):
                builder.warn(
                    Message("the next game comes after the end of the match, and is left out")
                )
                return
            self._begin(sheet, sheet.cells[min(sides)] if sides else None)
        first = builder.seq
        for place, (cell, after) in enumerate(zip_longest(sheet.cells, sheet.cells[1:])):
            builder.line = cell.line
            if (side := sides.get(place)) is None:
                if cell.kind is CellKind.COMMENT:
                    builder.comment(cell.text)
                elif (
                    cell.kind is CellKind.BOARD and builder.seq > first and not builder.is_game_over
                ):
                    position = read_set_position(cell.text)[0]
                    builder.edit(position.swapped() if left else position)
            elif builder.is_game_over:
                builder.warn(
                    Message("%(text)s comes after the end, and is left out", text=quoted(cell.text))
                )
            elif cell.kind is CellKind.ROLL:
                self._read_roll(cell, side ^ left, after, side)
            elif cell.kind is CellKind.TAKE:
                builder.take(side ^ left)
            elif cell.kind is CellKind.DROP:
                builder.drop(side ^ left)
            else:
                builder.double(side ^ left)
        if sides or results:
            self._finish(sheet, following, results, has_begun=builder.seq > first)

    def _is_past_the_end(self, sheet: Sheet) -> bool:
        return max(sheet.score or (0, 0)) >= self._builder.state.terms.length

    def _begin(self, sheet: Sheet, first: Cell | None) -> None:
        position, cube, owner = self._builder.state.terms.variant.start, 1, None
        for cell in sheet.cells:
            if cell.kind is CellKind.BOARD and (first is None or cell.line < first.line):
                self._builder.line = cell.line
                position, cube, owner = read_set_position(cell.text)
        double = next((cell.number for cell in sheet.cells if cell.kind is CellKind.DOUBLE), None)
        if cube == 1 and not self._layout.length and double in (4, 8, 16):
            cube = double // 2  # automatic doubles show only in this
        if self._left(sheet):
            position, owner = position.swapped(), None if owner is None else 1 - owner
        self._builder.begin_game(self._score(sheet), position=position, cube=cube, owner=owner)

    def _read_roll(self, cell: Cell, by: Player, after: Cell | None, side: int) -> None:
        dice, _, play = cell.text.partition(":")
        roll, play = _ROLLS.get(dice) or _ROLLS.get(dice[0] + dice.rstrip()[-1]), play.strip()
        if roll is None:
            if dice == "00" and not play.strip("?"):  # on roll, and never rolled
                self._builder.turn(by)
                return
            raise unreadable(cell.text, cell.line)
        self._builder.roll(by, roll)
        if after and after.kind is CellKind.BOARD:
            position = read_set_position(after.text)[0]
            self._builder.play_to(position.swapped() if side else position)
            return
        try:
            if play[:7].lower() == "illegal" and "(" in play:
                self._builder.play_to(read_illegal_play(play))
            elif (steps := steps_in(play)) is not None:
                self._builder.play(steps)
        except UnreadablePlayError as error:
            if not (after and after.kind in RESULTS):
                raise
            self._builder.warn(Message("the last play is left out: %(cause)s", cause=error.reason))

    def _finish(
        self, sheet: Sheet, following: Sheet | None, results: list[Cell], *, has_begun: bool
    ) -> None:
        """Decide who won, by a vote of the result's column, the board and the next score."""
        builder = self._builder
        end = builder.state.end if has_begun else None
        gained = self._gain(sheet, following)
        cell = min(results, key=lambda cell: RESULTS.index(cell.kind), default=None)
        if cell is None:
            if gained and not end:
                builder.warn(Message("no result is written, so it is taken from the next score"))
                builder.result(*gained)
            return
        builder.line, side = cell.line, self._columns.side(cell)
        written = None if side is None else side ^ self._left(sheet) ^ (cell.kind is CellKind.LOSES)
        by_score = gained[0] if gained else self._match_winner(sheet, cell)
        votes = [v for v in (written, by_score, end and end.winner) if v in (0, 1)]
        if end and end.how is Ending.DROPPED:
            winner = end.winner
        else:
            winner = mode(votes) if votes else self._race_leader()
        points = cell.number or (gained[1] if gained else None)
        if end and points == builder.state.cube.value == 1 < end.points:
            self.implies_jacoby = not self._layout.length and builder.state.terms.cube
        builder.result(winner, points)

    def _gain(self, sheet: Sheet, following: Sheet | None) -> tuple[Player, int] | None:
        """Who has more points at the start of the next game, and how many."""
        if following is None or following.number != sheet.number + 1:
            return None
        before, after = self._score(sheet), self._score(following)
        if before and after:
            for player in 0, 1:
                if after[player] > before[player] and after[1 - player] == before[1 - player]:
                    return player, after[player] - before[player]
        return None

    def _match_winner(self, sheet: Sheet, cell: Cell) -> Player | None:
        """Who won by a result that says "and the match", if its points suit only one side."""
        state = self._builder.state
        score = self._score(sheet) or state.points
        reach = [by for by in (0, 1) if score[by] + (cell.number or 0) >= state.terms.length]
        return reach[0] if len(reach) == 1 and "match" in cell.text.lower() else None

    def _race_leader(self) -> Player:
        state = self._builder.state
        self._builder.warn(
            Message("the spacing does not show who won: it is given to the race leader")
        )
        pips = state.position.pips
        return state.turn if pips.mover < pips.opponent else 1 - state.turn
