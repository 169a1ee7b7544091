"""Reads the nodes of one game, with its set-up positions, comments and analysis."""

import re
from functools import partial
from typing import NamedTuple

from gammonry.formats.matches.sgf import analysis
from gammonry.formats.matches.sgf.letters import STEPS, read_steps
from gammonry.formats.matches.sgf.nodes import GameInfo, Table, edits_table, move_in, player_in
from gammonry.formats.matches.sgf.syntax import Node
from gammonry.formats.transcripts.builder import Builder
from gammonry.rules import WHITE, Phase, Roll
from gammonry.rules.actions import Player
from gammonry.rules.errors import quoted
from gammonry.text import Message

_MOVE = re.compile(f"([1-6])([1-6])({STEPS.pattern})")
_RESIGNING = re.compile("resign(:[0-9]+)?|accept|reject|decline")


class _Rolled(NamedTuple):
    by: Player
    roll: Roll
    node: Node


class GameReader:
    """Set-up nodes are gathered until a move or the end of the game shows what they were for."""

    def __init__(self, builder: Builder, nodes: list[Node], *, is_first: bool) -> None:
        self._builder, self._nodes, self._is_first = builder, nodes, is_first
        self._info = GameInfo.of(nodes[0])
        self._begun = False
        variant = self._info.variant or builder.state.terms.variant
        self._edited: Table | None = Table(variant.start)
        self._on_roll: Player | None = None
        self._rolled: _Rolled | None = None
        self._comments = [] if is_first else [nodes[0].text("GC")]

    def read(self, next_points: tuple[int, int] | None) -> None:
        """The next game's score says what this one was worth, if its own result does not."""
        builder = self._builder
        builder.line = self._nodes[0].line
        if self._info.length not in (None, builder.state.terms.length):
            raise builder.error(Message("another match begins here, and a file can hold only one"))
        for node in self._nodes:
            builder.line = node.line
            self._comments.append(node.text("C"))
            self._set_up(node)
            if move := move_in(node):
                self._settle()
                self._act(node, *move)
                self._annotate()
        self._finish(next_points)

    def _set_up(self, node: Node) -> None:
        named = player_in(node, "PL")
        if edits_table(node):
            table = self._edited or Table.of(self._builder.state)
            edited = table.edited(node)
            if self._rolled and "AE" in node.properties and self._is_a_play(table, edited, named):
                self._settle()
                self._roll(self._rolled)
                self._builder.play_to(edited.seen_by(self._rolled.by))
                self._rolled = self._on_roll = None
                self._annotate()
            else:
                self._edited = edited
        if named is not None:
            self._on_roll = named
            if self._rolled and self._rolled.by != named:
                self._rolled = None
        if node.text("DI").strip("0"):
            usual = self._builder.state.turn if self._begun else WHITE
            by = usual if self._on_roll is None else self._on_roll
            self._rolled = _Rolled(by, Roll.of(node.text("DI")), node)

    def _is_a_play(self, table: Table, edited: Table, next_on_roll: Player | None) -> bool:
        """An illegal play is recorded as its dice, and then the board that it left."""
        assert self._rolled
        by = self._rolled.by
        if self._begun:
            return not self._edited and self._builder.state.phase is Phase.ROLL
        return next_on_roll == 1 - by and table.could_become(edited, by)

    def _settle(self) -> None:
        """Put what has been set up on the board."""
        builder, table = self._builder, self._edited
        self._edited = None
        if table is None:
            return
        if self._begun:
            builder.edit(table.position, table.cube, table.owner)
            return
        builder.begin_game(
            self._info.points,
            position=table.position,
            cube=table.cube,
            owner=table.owner,
            crawford=self._is_crawford(),
        )
        self._begun = True

    def _is_crawford(self) -> bool | None:
        """Return None to let the score decide, since not every program marks the Crawford game."""
        if "crawfordgame" in self._info.rules:
            return True
        has_double = any(move[1] == "double" for move in map(move_in, self._nodes) if move)
        return False if has_double or self._is_first else None

    def _act(self, node: Node, by: Player, move: str) -> None:
        builder = self._builder
        self._on_roll = self._rolled = None
        if _RESIGNING.fullmatch(move):
            return  # the game's result says what came of it
        if builder.is_game_over:
            builder.warn(
                Message(
                    "%(text)s comes after the end of the game, and is left out", text=quoted(move)
                )
            )
        elif move in ("double", "take", "drop"):
            if move == "double" and not builder.state.doubled:
                builder.turn(by)
            before, seq = builder.state, builder.seq
            {"double": builder.double, "take": builder.take, "drop": builder.drop}[move](by)
            # A beaver and its answers only repeat the analysis of the double.
            if builder.seq > seq and before.doubled == (move != "double"):
                builder.analysis(partial(analysis.of_cube, node, before, move))
        elif found := _MOVE.fullmatch(move):
            self._roll(_Rolled(by, Roll(int(found[1]), int(found[2])), node))
            before = builder.state
            builder.play(read_steps(by, found[3]))
            if builder.state is not before:
                builder.analysis(partial(analysis.of_play, node, before, builder.state))
        else:
            raise builder.error(
                Message(
                    "cannot read the move %(text)s: it is two dice and up to four pairs of "
                    "letters, or double, take or drop",
                    text=quoted(move),
                )
            )

    def _roll(self, rolled: _Rolled) -> None:
        builder = self._builder
        if has_analysis := "DA" in rolled.node.properties:
            builder.turn(rolled.by)
        before = builder.state
        builder.roll(rolled.by, rolled.roll)
        if has_analysis:
            builder.analysis(partial(analysis.of_cube, rolled.node, before, "roll"))

    def _finish(self, next_points: tuple[int, int] | None) -> None:
        builder, was_empty = self._builder, not self._begun
        self._settle()
        if self._rolled and not builder.is_game_over:
            self._roll(self._rolled)
        elif was_empty and self._on_roll is not None:
            builder.turn(self._on_roll)
        if self._info.result:
            builder.line = self._nodes[0].line
            (winner, points), before = self._info.result, self._info.points
            if before and next_points and not points:
                points = max(next_points[winner] - before[winner], 0)
            builder.result(winner, points)
        self._annotate()

    def _annotate(self) -> None:
        self._builder.comment("\n".join(filter(None, self._comments)))
        self._comments.clear()
