"""A play that is being made one die at a time."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from gammonry.rules.dice import Roll
from gammonry.rules.errors import IllegalPlayError
from gammonry.rules.position import Position
from gammonry.rules.steps import (
    BAR,
    HOME,
    OFF,
    Edge,
    Step,
    rearmost,
    step_graph,
    stepped,
    steps_with,
)
from gammonry.text import Message


@dataclass(frozen=True, slots=True)
class Turn:
    position: Position
    """After the steps so far, with the same side on roll."""
    dice: tuple[int, ...]
    """The dice that are not yet played."""
    steps: tuple[Step, ...]
    _graph: list[list[Edge]] = field(repr=False)
    _node: int = 0

    @classmethod
    def begin(cls, position: Position, roll: Roll) -> Turn:
        return cls(position, roll.dice, (), step_graph((position.mover, position.opponent), roll))

    @property
    def edges(self) -> list[Edge]:
        """The legal next steps. With none, the play is complete."""
        return self._graph[self._node]

    def check_start(self, start: int) -> None:
        """Raise `IllegalPlayError` if no die could take a checker from here."""
        mover = self.position.mover
        if start == BAR and not mover[BAR]:
            raise IllegalPlayError(Message("you have no checker on the bar"))
        if not mover[start]:
            raise IllegalPlayError(Message("you have no checker on that point"))
        if mover[BAR] and start != BAR:
            raise IllegalPlayError(Message("a checker on the bar must enter first"))

    def step(self, start: int, die: int) -> Turn:
        """The turn after one more step. Raises `IllegalPlayError`, which names no point."""
        self.check_start(start)
        board = self.position.mover, self.position.opponent
        for edge in self.edges:
            if (edge.step.start, edge.die) == (start, die):
                left = list(self.dice)
                left.remove(die)
                return replace(
                    self,
                    position=Position(*stepped(board, edge.step)),
                    dice=tuple(left),
                    steps=(*self.steps, edge.step),
                    _node=edge.node,
                )
        if die not in self.dice:
            raise IllegalPlayError(Message("there is no %(die)s to play", die=die))
        if any(step.start == start for step in steps_with(board, die)):
            if any(self._graph[edge.node] for edge in self.edges):
                raise IllegalPlayError(
                    Message("both dice can be played, and after that step they cannot")
                )
            raise IllegalPlayError(Message("only one die can be played, so it must be the larger"))
        if start - die > OFF:
            raise IllegalPlayError(Message("that step is blocked: the opponent holds the point"))
        if rearmost(board[0]) > HOME:
            raise IllegalPlayError(Message("every checker must be home before bearing off"))
        raise IllegalPlayError(Message("a larger die bears off only from the highest point"))
