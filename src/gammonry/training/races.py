"""Trains the race network, from its own play and the bear-off table that each race ends in."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gammonry.engine.layout import (
    BAR,
    BEAROFF,
    BOARD,
    FEWEST_SPARE,
    FINISH,
    MAX_ROLLS,
    OFF,
    ROLL_OF_THROW,
    SPARES,
    STACK,
    START,
    WORK,
    Array,
    allocate,
    restored,
)
from gammonry.engine.quantise import race_record
from gammonry.engine.tables import bearoff_table
from gammonry.engine.weights import RACE_LAYERS, Weights, write_weights
from gammonry.training.kernels.races import race_home
from gammonry.training.model import board_inputs
from gammonry.training.replay import Replay
from gammonry.training.soap import Soap
from gammonry.training.starts import race_side

_EXAMPLE = np.dtype([("board", "i1", BOARD), ("target", "f4", (2, MAX_ROLLS))])
_POSITIONS, _STEPS, _BATCH = 2000, 40, 512  # in a round
_TURNS = 4  # of one race: the positions along it are much alike
_RATE = 1e-2
# The sixes that a checker on each point needs to be off, and to be home.
_FEWEST_DICE = np.array([((point + 5) // 6, max(point - 1, 0) // 6) for point in range(BAR + 1)])


class _RaceModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second, self.output = (
            nn.Linear(inputs, neurons) for neurons, inputs in RACE_LAYERS.values()
        )
        # More dice to spare make it likelier from the start, so that its first plays make sense.
        self.output.bias.data = torch.arange(FEWEST_SPARE, FEWEST_SPARE + SPARES).repeat(2) / 2 - 1

    def loss(self, examples: Array) -> Tensor:
        boards = examples["board"]
        checkers = board_inputs(boards).view(-1, STACK, 2, BAR + 1)[:, :, 0].clone()
        checkers[..., OFF] = 0  # the kernel reads only the checkers that are left
        hidden = nn.functional.silu(
            self.second(nn.functional.silu(self.first(checkers.flatten(1))))
        )
        fewest = torch.from_numpy(boards[:, : BAR + 1] @ _FEWEST_DICE + (0, 1))[..., None]
        rolls = torch.arange(MAX_ROLLS - 1)
        spare = (2 * rolls - fewest - FEWEST_SPARE).clamp_(0, SPARES - 1)
        logits = self.output(hidden).unflatten(1, (2, SPARES)).gather(2, spare)
        within = torch.from_numpy(examples["target"])[..., :-1].cumsum(2).clamp_(0, 1)
        asked = (4 * rolls >= fewest).float()
        asked[torch.from_numpy(boards[:, OFF] > 0), START] = 0
        return nn.functional.binary_cross_entropy_with_logits(
            logits, within, asked, reduction="sum"
        )

    def export(self) -> Weights:
        return {name: values.numpy().copy() for name, values in self.state_dict().items()}


def train_races(path: Path, rounds: int, seed: int) -> Iterator[int]:
    """Yield after each round. The weights are written to `path` at the end."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    started, generator, draws = (
        time.process_time(),
        np.random.default_rng(seed),
        random.Random(seed),
    )
    model, table = _RaceModel(), restored(BEAROFF, bearoff_table().tobytes())
    optimisers = [Soap(layer) for layer in (model.first, model.second, model.output)]
    replay = Replay(_EXAMPLE, rounds * _POSITIONS)
    for done in range(rounds):
        table["race"] = race_record(model.export())
        replay.add(_play(table, draws))
        # Old targets came from a worse network, so only the newest quarter is learned from.
        window = _POSITIONS * (1 + done // 4)
        for _ in range(_STEPS):
            model.loss(replay.draw(generator, _BATCH, window)).backward()  # type: ignore[no-untyped-call]
            for optimiser in optimisers:
                optimiser.step(_RATE * (1 - done / rounds) ** 2, 0.0)
        yield done + 1
    hours = (time.process_time() - started) / 3600
    write_weights(
        model.export(), path, {"core_hours": f"{hours:.3f}", "positions": str(replay.added)}
    )


def _play(table: Array, draws: random.Random) -> Array:
    examples, work, played = np.zeros(_POSITIONS + _TURNS, _EXAMPLE), allocate(WORK), 0
    while played < _POSITIONS:
        boards, targets = examples["board"][played:], examples["target"][played:]
        boards[0] = 0
        boards[0, : BAR + 1] = race_side(draws, draws.choice((9, 13, 18, BAR - 2)))
        dice = ROLL_OF_THROW[draws.choices(range(36), k=_TURNS)]
        aim = FINISH if boards[0, OFF] else draws.choice((FINISH, FINISH, START))
        played += race_home(table, work, dice, aim, boards, targets)
    return examples[:played]
