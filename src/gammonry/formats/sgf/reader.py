"""Reads the games of an .sgf file, with their set-up positions, comments and analysis."""

import datetime
import re
from dataclasses import dataclass
from itertools import pairwise

from gammonry.formats.builder import Builder
from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.sgf import analysis
from gammonry.formats.sgf.letters import COLOURS, STEPS, point_at, read_steps
from gammonry.formats.sgf.syntax import Node, main_lines
from gammonry.formats.stored import StoredAnalysis
from gammonry.formats.transcript import Transcript
from gammonry.rules import (
    BLACK,
    WHITE,
    CubeOwner,
    GammonryError,
    MatchState,
    Money,
    Phase,
    Position,
    Roll,
    Terms,
)
from gammonry.rules.actions import Player
from gammonry.rules.errors import quoted
from gammonry.rules.position import side_with

_NACKGAMMON = "24:2 23:2 13:4 8:3 6:4"
_PLAYERS = {"w": WHITE, "b": BLACK}
_MOVE = re.compile(f"([1-6])([1-6])({STEPS.pattern})")
_RESIGNING = re.compile("resign(:[0-9]+)?|accept|reject|decline")
_POINTS = re.compile("([a-y])(?::([a-y]))?")
_RESULT = re.compile(r"([wb])\s*\+\s*([0-9]{0,9})")


def read_sgf(text: str) -> Transcript:
    """Raises `UnreadableMatchError`."""
    games = list(main_lines(text))
    if not games:
        raise UnreadableMatchError("there is no game in it")
    root = games[0][0]
    rules = _rules(root)
    builder, line = None, root.line
    try:
        builder = Builder(_terms(games), crawford_rule="crawford" in rules or not rules)
        builder.comment(root.text("GC"))
        for nodes in games:
            _GameReader(builder, nodes, is_first=nodes is games[0]).read()
    except UnreadableMatchError:
        raise
    except GammonryError as error:
        raise UnreadableMatchError(str(error), builder.line if builder else line) from None
    is_position = len(games) == 1 and not builder.state.end and not any(map(_move, games[0]))
    return builder.finish(
        "position" if is_position else "sgf",
        (root.text("PW"), root.text("PB")),
        date=_date(root.text("DT")),
        event=", ".join(filter(None, (root.text("EV"), root.text("RO")))),
        site=root.text("PC"),
    )


@dataclass(frozen=True)
class _Table:
    """The checkers, seen from White, and the cube."""

    position: Position
    cube: int = 1
    owner: Player | None = None

    @classmethod
    def of(cls, state: MatchState) -> "_Table":
        owners = {CubeOwner.MOVER: state.turn, CubeOwner.OPPONENT: 1 - state.turn}
        position = state.position.swapped() if state.turn else state.position
        return cls(position, state.cube.value, owners.get(state.cube.owner))


class _GameReader:
    """Set-up nodes are gathered until a move or the end of the game shows what they were for."""

    def __init__(self, builder: Builder, nodes: list[Node], *, is_first: bool) -> None:
        self._builder, self._nodes, self._is_first = builder, nodes, is_first
        self._begun = False
        self._earlier_games = 0
        self._edited: _Table | None = None
        self._on_roll: Player | None = None
        self._rolled: tuple[Player, Roll, Node] | None = None
        self._comments = [] if is_first else [nodes[0].text("GC")]

    def read(self) -> None:
        builder, root = self._builder, self._nodes[0]
        builder.line = root.line
        _check_game(root)
        length = _match_info(root).get("length", builder.state.terms.length)
        if length != builder.state.terms.length:
            raise builder.error("another match begins here, and a file can hold only one")
        is_nackgammon = "nackgammon" in _rules(root)
        start = Position.parse(_NACKGAMMON, _NACKGAMMON) if is_nackgammon else Position.opening()
        self._edited = _Table(start)
        for node in self._nodes:
            builder.line = node.line
            self._comments.append(node.text("C"))
            if move := _move(node):
                self._set_up(node, dice=False)
                self._settle()
                self._act(node, *move)
                self._annotate()
            else:
                self._set_up(node, dice=True)
        self._finish()

    def _set_up(self, node: Node, *, dice: bool) -> None:
        has = node.properties.keys()
        self._on_roll = _PLAYERS.get(node.text("PL").lower()[:1], self._on_roll)
        if not has.isdisjoint(("AE", "AW", "AB", "CV", "CP", "CO")):
            table = self._edited or _Table.of(self._builder.state)
            owner = (node.text("CP") or node.text("CO")).lower()[:1]
            self._edited = _Table(
                _with_checkers(table.position, node),
                _number(node, "CV") if "CV" in has else table.cube,
                _PLAYERS.get(owner) if owner else table.owner,
            )
        if "AE" in has and self._edited and self._rolled and self._begun:
            self._illegal_play(*self._rolled, self._edited.position)
        if dice and "DI" in has and node.text("DI").strip("0"):
            self._rolled = self._next_player(), Roll.of(node.text("DI")), node

    def _illegal_play(self, by: Player, roll: Roll, dice: Node, position: Position) -> None:
        """It is recorded as its dice, and then the board that it left."""
        if self._builder.state.phase is Phase.ROLL:
            self._roll(dice, by, roll)
            self._builder.play_to(position.swapped() if by else position)
            self._rolled = None
            self._annotate()

    def _is_over(self) -> bool:
        state = self._builder.state
        return state.end is not None and state.game > self._earlier_games

    def _next_player(self) -> Player:
        if self._on_roll is not None:
            return self._on_roll
        return self._builder.state.turn if self._begun else WHITE

    def _settle(self) -> None:
        """Put what has been set up on the board."""
        builder, table = self._builder, self._edited
        self._edited = None
        if table is None or (self._begun and table == _Table.of(builder.state)):
            return
        root, info = self._nodes[0], _match_info(self._nodes[0])
        points = (info["ws"], info["bs"]) if info.keys() >= {"ws", "bs"} else None
        crawford = True if "crawfordgame" in _rules(root) else None
        has_double = any(move[1] == "double" for move in map(_move, self._nodes) if move)
        if self._begun:
            builder.warn("the position is edited, and what follows is kept as another game")
            crawford = builder.state.crawford
        elif not crawford and (has_double or self._is_first):
            crawford = False
        builder.begin_game(
            points, position=table.position, cube=table.cube, owner=table.owner, crawford=crawford
        )
        self._begun, self._earlier_games = True, builder.state.game

    def _act(self, node: Node, by: Player, move: str) -> None:
        builder = self._builder
        self._on_roll = self._rolled = None
        if _RESIGNING.fullmatch(move):
            return  # the game's result says what came of it
        if self._is_over():
            builder.warn(f"{quoted(move)} comes after the end of the game, and is left out")
        elif move in ("double", "take", "drop"):
            if move == "double" and not builder.state.doubled:
                builder.turn(by)
            before, seq = builder.state, builder.seq
            {"double": builder.double, "take": builder.take, "drop": builder.drop}[move](by)
            if builder.seq > seq and before.doubled == (move != "double"):
                self._keep(analysis.of_cube(node, before, move))
        elif found := _MOVE.fullmatch(move):
            self._roll(node, by, Roll(int(found[1]), int(found[2])))
            before = builder.state
            builder.play(read_steps(by, found[3]))
            if builder.state is not before:
                self._keep(analysis.of_play(node, before, builder.state))
        else:
            raise builder.error(
                f"cannot read the move {quoted(move)}: it is two dice and up to four pairs of "
                "letters, or double, take or drop"
            )

    def _roll(self, node: Node, by: Player, roll: Roll) -> None:
        builder, stored = self._builder, None
        if "DA" in node.properties:
            builder.turn(by)
            stored = analysis.of_cube(node, builder.state, "roll")
        builder.roll(by, roll)
        self._keep(stored)

    def _finish(self) -> None:
        builder, was_empty = self._builder, not self._begun
        self._settle()
        result = _RESULT.match(self._nodes[0].text("RE").lower())
        if not self._is_over():
            if self._rolled:
                self._roll(self._rolled[2], *self._rolled[:2])
            elif was_empty and self._on_roll is not None:
                builder.turn(self._on_roll)
        if result:
            builder.line = self._nodes[0].line
            builder.result(_PLAYERS[result[1]], int(result[2] or 0))
        self._annotate()

    def _annotate(self) -> None:
        self._builder.comment("\n".join(filter(None, self._comments)))
        self._comments.clear()

    def _keep(self, stored: StoredAnalysis | None) -> None:
        if stored:
            self._builder.analysis(stored)


def _move(node: Node) -> tuple[Player, str] | None:
    for by, colour in enumerate(COLOURS):
        if colour in node.properties:
            return by, "".join(node.text(colour).lower().split())
    return None


def _with_checkers(position: Position, node: Node) -> Position:
    """Checkers cleared from the board count as borne off."""
    sides = list(position.mover), list(position.opponent)
    for name, players in (("AE", (WHITE, BLACK)), ("AW", (WHITE,)), ("AB", (BLACK,))):
        for value in filter(None, map(str.strip, node.properties.get(name, ()))):
            if value.lower() == "z":
                continue
            if not (found := _POINTS.fullmatch(value.lower())):
                raise UnreadableMatchError(f"{quoted(value)} is not a point", node.line)
            for code in range(ord(found[1]), ord(found[2] or found[1]) + 1):
                for by in players:
                    point = point_at(by, chr(code))
                    sides[by][point] = 0 if name == "AE" else sides[by][point] + 1
    return Position(side_with(sides[WHITE][1:]), side_with(sides[BLACK][1:]))


def _terms(games: list[list[Node]]) -> Terms:
    root = games[0][0]
    _check_game(root)
    rules, length = _rules(root), _match_info(root).get("length", 0)
    doubles = [[move[1] == "double" for move in map(_move, nodes) if move] for nodes in games]
    has_cube = "nocube" not in rules or any(map(any, doubles))
    if length or not has_cube:
        return Terms(length, cube=has_cube)
    # Nothing says that beavers are allowed, but for one being made.
    beavers = any(all(pair) for game in doubles for pair in pairwise(game))
    return Terms(money=Money("jacoby" in rules, beavers))


def _check_game(root: Node) -> None:
    if root.text("GM") != "6":
        raise UnreadableMatchError("it is an SGF file of another game than backgammon", root.line)
    if any(rule.startswith("hypergammon") for rule in _rules(root)):
        raise UnreadableMatchError("it is a game of hypergammon, not backgammon", root.line)


def _rules(root: Node) -> set[str]:
    return set(re.findall(r"\w+", ":".join(root.properties.get("RU", ())).lower()))


def _match_info(root: Node) -> dict[str, int]:
    values = " ".join(root.properties.get("MI", ())).lower()
    return {name: int(n) for name, n in re.findall(r"\b(\w++)\s*+:\s*+([0-9]{1,9})", values)}


def _number(node: Node, name: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", node.text(name)):
        raise UnreadableMatchError(f"{name} is a number, not {quoted(node.text(name))}", node.line)
    return int(node.text(name))


def _date(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text[:10])
    except ValueError:
        return None
