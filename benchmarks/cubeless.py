"""Cubeless duels at 0-ply against PureTD and Open Sage.

Every set of dice is played twice, with the seats changed, and each roll's luck is taken out.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.common import Row
from benchmarks.peers import PureTD, Sage, has_sage, on_one_core
from gammonry import Engine, Position, Roll
from gammonry.engine.boards import position_of
from gammonry.training.gate import Mean
from gammonry.training.starts import starting_board

Player = Callable[[Position, Roll], Position]

_PAIRS, _PAIRS_OF_A_KIND = 4000, 1000
_ODD_STARTS = "prime", "containment", "back game"


def against_puretd(yardsticks: Path, share: float) -> Iterator[Row]:
    peer, pairs = PureTD(yardsticks / "peers" / "puretd.npz"), round(share * _PAIRS)
    yield _duel(f"PureTD, {pairs:,} pairs of games", peer.play, [Position.opening()] * pairs)


def against_sage(share: float) -> Iterator[Row]:
    if not has_sage():
        yield Row("Against Open Sage", "not measured: install bgsage")
        return
    peer, pairs = Sage("1ply", cubeful=False), round(share * _PAIRS_OF_A_KIND)
    for kind in _ODD_STARTS:
        random = Random(f"duel {kind}")
        starts = [position_of(starting_board(kind, random)) for _ in range(pairs)]
        with on_one_core():
            row = _duel(f"Open Sage, {pairs:,} pairs of games: {kind}", peer.play, starts)
        yield row


def _duel(title: str, theirs: Player, starts: Sequence[Position]) -> Row:
    engine = Engine(0, 1)

    def ours(position: Position, roll: Roll) -> Position:
        choices = engine.plays(position, roll, cube=None)
        return choices.best.position if choices else position.swapped()

    gains = [
        _play(engine, start, seed, (ours, theirs)) - _play(engine, start, seed, (theirs, ours))
        for seed, start in enumerate(starts)
    ]
    gain = Mean.of(np.array(gains) / 2)
    is_ahead = gain.value > 1.96 * gain.standard_error
    return Row(f"Against {title}", f"{gain} points a game (95 %)", "all above 0", is_ahead)


def _play(judge: Engine, position: Position, seed: int, seats: tuple[Player, Player]) -> float:
    """Return the first seat's points less its luck, which is 0 on average whoever judges it."""
    dice, points, turns = Random(seed), 0.0, cycle(zip((1, -1), seats, strict=True))
    while True:
        sign, seat = next(turns)
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        while position == Position.opening() and roll.high == roll.low:
            roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        values = judge.rolls(position, cube=None)
        mean = sum(value * (2 - (each.high == each.low)) for each, value in values.items()) / 36
        position = seat(position, roll)
        # The luck of the last roll is its value, the game's result, less the mean.
        if position.is_over:
            return points + sign * mean
        points -= sign * (values[roll] - mean)
