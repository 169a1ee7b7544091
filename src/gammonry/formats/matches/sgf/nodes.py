"""What one node says in a game of backgammon: its game info, a move, or a change to the table."""

from __future__ import annotations

import re
from dataclasses import dataclass

from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.matches.sgf.letters import COLOURS, point_at
from gammonry.formats.matches.sgf.syntax import Node
from gammonry.rules import BAR, BLACK, OFF, WHITE, CubeOwner, MatchState, Position
from gammonry.rules.actions import Player
from gammonry.rules.errors import quoted
from gammonry.rules.position import side_with
from gammonry.rules.variant import NACKGAMMON, Variant
from gammonry.text import Message

VARIANT_RULES = {NACKGAMMON: "Nackgammon"}

_PLAYERS = {"w": WHITE, "b": BLACK}
_FACT = re.compile(r"\b(\w++)\s*+:\s*+([0-9]{1,9})")
_POINTS = re.compile("([a-y])(?::([a-y]))?")
_RESULT = re.compile(r"([wb])\s*\+\s*([0-9]{0,9})")
_CHESS_RESULTS = {"1-0": "w+", "0-1": "b+"}  # PlayStrategy's, which give no points


@dataclass(frozen=True, slots=True)
class GameInfo:
    """A game's first node. What it does not say is None."""

    rules: frozenset[str]
    length: int | None
    points: tuple[int, int] | None
    result: tuple[Player, int] | None
    """The winner, and the points or 0."""
    cap: int | None

    @classmethod
    def of(cls, root: Node) -> GameInfo:
        rules, info = (" ".join(root.properties.get(name, ())).lower() for name in ("RU", "MI"))
        if root.text("GM") != "6":
            raise UnreadableMatchError(
                Message("it records another game than backgammon"), root.line
            )
        rules += " " + root.text("SU").lower()  # where PlayStrategy names the variant
        if "hyper" in rules:
            raise UnreadableMatchError(
                Message("it is a game of hypergammon, not backgammon"), root.line
            )
        facts = {name: int(number) for name, number in _FACT.findall(info)}
        written = root.text("RE").lower()
        result = _RESULT.match(_CHESS_RESULTS.get(written.replace(" ", ""), written))
        return cls(
            frozenset(re.findall(r"\w+", rules)),
            facts.get("length"),
            (facts["ws"], facts["bs"]) if facts.keys() >= {"ws", "bs"} else None,
            (_PLAYERS[result[1]], int(result[2] or 0)) if result else None,
            facts.get("cap"),
        )

    @property
    def variant(self) -> Variant | None:
        return next(
            (each for each, rule in VARIANT_RULES.items() if rule.lower() in self.rules), None
        )


@dataclass(frozen=True, slots=True)
class Table:
    """The checkers, seen from White, and the cube."""

    position: Position
    cube: int = 1
    owner: Player | None = None

    @classmethod
    def of(cls, state: MatchState) -> Table:
        owners = {CubeOwner.MOVER: state.turn, CubeOwner.OPPONENT: 1 - state.turn}
        position = state.position.swapped() if state.turn else state.position
        return cls(position, state.cube.value, owners.get(state.cube.owner))

    def seen_by(self, by: Player) -> Position:
        return self.position.swapped() if by else self.position

    def could_become(self, later: Table, by: Player) -> bool:
        """Whether some play, legal or not, fits: all that it can do to the opponent is hit."""
        before, after = self.seen_by(by).opponent, later.seen_by(by).opponent
        return before[OFF] == after[OFF] and all(after[p] <= before[p] for p in range(1, BAR))

    def edited(self, node: Node) -> Table:
        cube = node.text("CV") or str(self.cube)
        if not re.fullmatch("[0-9]{1,9}", cube):
            raise UnreadableMatchError(
                Message("the cube cannot show %(text)s", text=quoted(cube)), node.line
            )
        has_owner = node.text("CP") or node.text("CO")
        owner = player_in(node, "CP" if node.text("CP") else "CO") if has_owner else self.owner
        return Table(_with_checkers(self.position, node), int(cube), owner)


def edits_table(node: Node) -> bool:
    return not node.properties.keys().isdisjoint(("AE", "AW", "AB", "CV", "CP", "CO"))


def player_in(node: Node, name: str) -> Player | None:
    return _PLAYERS.get(node.text(name)[:1].lower())


def move_in(node: Node) -> tuple[Player, str] | None:
    for by, colour in enumerate(COLOURS):
        if node.text(colour):  # an empty move only gives the first turn to the other side
            return by, "".join(node.text(colour).lower().split())
    return None


def _with_checkers(position: Position, node: Node) -> Position:
    """Checkers cleared from the board count as borne off."""
    sides = list(position.mover), list(position.opponent)
    for name, players in (("AE", (WHITE, BLACK)), ("AW", (WHITE,)), ("AB", (BLACK,))):
        for value in node.properties.get(name, ()):
            if (letters := value.strip().lower()) in ("", "z"):
                continue
            if not (found := _POINTS.fullmatch(letters)):
                raise UnreadableMatchError(
                    Message("%(text)s is not a point", text=quoted(value)), node.line
                )
            for code in range(ord(found[1]), ord(found[2] or found[1]) + 1):
                for by in players:
                    point = point_at(by, chr(code))
                    sides[by][point] = 0 if name == "AE" else sides[by][point] + 1
    return Position(side_with(sides[WHITE][1:]), side_with(sides[BLACK][1:]))
