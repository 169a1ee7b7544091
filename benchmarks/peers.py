"""Other engines, each asked in our own terms. They are yardsticks, and teach nothing."""

import importlib.util
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from gammonry import CubeOwner, Position, Roll, Situation
from gammonry.rules import BAR, OFF

_OWNERS = {CubeOwner.CENTRED: "centered", CubeOwner.MOVER: "player", CubeOwner.OPPONENT: "opponent"}


class PureTD:
    """The cubeless network of alexstrehl/backgammon-ai-engine (MIT), with no look-ahead."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            sys.exit(f"PureTD's weights are not at {path}: see --yardsticks.")
        with np.load(path) as stored:
            self._layers = [(stored[f"w{n}"].T.copy(), stored[f"b{n}"]) for n in range(5)]

    def play(self, position: Position, roll: Roll) -> Position:
        results = [position.after(play, roll) for play in position.plays(roll)]
        if won := [each for each in results if each.is_over]:
            return max(won, key=lambda each: each.mover[BAR])  # A hit makes it a backgammon.
        return results[int(self._equities(results).argmin())] if results else position.swapped()

    def _equities(self, positions: list[Position]) -> Any:
        sides = np.array([(each.mover, each.opponent) for each in positions], np.float32)
        points = np.stack([sides[:, 0, 1:BAR], sides[:, 1, BAR - 1 : OFF : -1]], 1)
        stacks = np.stack([points >= 1, points >= 2, points >= 3, (points - 3).clip(0) / 2], -1)
        rest = sides[:, :, [BAR, OFF]] / np.array([2, 15], np.float32)
        values = np.concatenate([stacks.reshape(len(sides), 2, -1), rest], -1)
        values = values.reshape(len(sides), -1)
        for weights, biases in self._layers[:-1]:
            values = (values @ weights + biases).clip(0)
        weights, biases = self._layers[-1]
        chances = 0.5 + 0.5 * np.tanh((values @ weights + biases) / 2)
        return chances @ [2, 1, 1, -1, -1] - 1


def has_sage() -> bool:
    return importlib.util.find_spec("bgsage") is not None


class Sage:
    """Open Sage, for money with no Jacoby rule. It calls the bare network `1ply`."""

    def __init__(self, level: str, **options: object) -> None:
        from bgsage import BgBotAnalyzer

        self._engine = BgBotAnalyzer(eval_level=level, parallel_threads=1, **options)

    def play(self, position: Position, roll: Roll) -> Position:
        return self.best_play(Situation(position, roll))

    def best_play(self, situation: Situation) -> Position:
        position, roll = situation.position, situation.roll
        assert roll
        results = [position.after(play, roll) for play in position.plays(roll)]
        if len(results) < 2:
            return results[0] if results else position.swapped()
        asked = _board(position), roll.high, roll.low
        best = self._engine.checker_play(*asked, beaver=False, **_cube(situation)).moves[0]
        return next(each for each in results if _board(each.swapped()) == list(best.board))

    def equity_after(self, situation: Situation, after: Position) -> float:
        found = self._engine.post_move_analytics(_board(after.swapped()), **_cube(situation))
        return float(found.cubeful_equity)

    def cube(self, situation: Situation) -> tuple[float, float]:
        """Return the equities of no double, and of double and take."""
        board = _board(situation.position)
        found = self._engine.cube_action(board, beaver=False, **_cube(situation))
        return found.equity_nd, found.equity_dt


@contextmanager
def on_one_core() -> Iterator[None]:
    """Open Sage starts threads whatever it is told, and those that wait would use CPU time."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _board(position: Position) -> list[int]:
    mover, other = position.mover, position.opponent
    return [other[BAR], *(mover[p] - other[BAR - p] for p in range(1, BAR)), mover[BAR]]


def _cube(situation: Situation) -> dict[str, object]:
    cube = situation.cube
    return {"cube_value": cube.value, "cube_owner": _OWNERS[cube.owner], "jacoby": False}
