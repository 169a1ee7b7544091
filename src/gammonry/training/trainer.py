"""The training loop: play a round of games on the integer path, learn from it, and repeat."""

import copy
import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from gammonry.engine.cluster import Workers
from gammonry.engine.weights import Weights, quantise, write_weights
from gammonry.rules import GammonryError
from gammonry.training.model import Model
from gammonry.training.replay import Replay
from gammonry.training.selfplay import POSITION, RANKING, self_play
from gammonry.training.soap import Soap

NETWORK = "network.safetensors"
CHECKPOINT = "checkpoint.pt"

_PRUNER_MARGIN = 1.5  # narrower than in play: more examples are worth a few missed plays
_SHARES = 16  # a round's games are seeded in shares, so the number of workers does not change them


@dataclass(frozen=True)
class Recipe:
    rounds: int
    seed: int = 0
    positions: int = 16_384  # played in each round
    steps: int = 32  # of learning, in each round
    batch: int = 4096
    rate: float = 2e-3
    decay: float = 0.02
    window: int = 3_000_000  # the most positions that are remembered
    trace: float = 0.5

    def rate_at(self, done: int) -> float:
        """A short warm-up, then a straight line to nothing."""
        return self.rate * min((done + 1) / 4, 1) * (1 - done / self.rounds)


class Trainer:
    def __init__(
        self, recipe: Recipe, start: Weights | None, threads: int, pool: Workers | None = None
    ) -> None:
        """Learning takes so many threads, and so does self-play unless it is given a `pool`."""
        torch.manual_seed(recipe.seed)
        torch.set_num_threads(threads)
        self.recipe, self.done, self._pool = recipe, 0, pool or Workers(threads)
        self._from_nothing = start is None
        self._model = Model()
        if start is not None:
            self._model.adopt(start)
        self._average = copy.deepcopy(self._model)
        self._weights = start
        self._optimisers = {
            name: Soap(layer)
            for name, layer in self._model.named_children()
            if isinstance(layer, nn.Linear)
        }
        self._positions = Replay(POSITION, recipe.window)
        self._rankings = Replay(RANKING, recipe.window // 16)

    def weights(self) -> Weights:
        """The running average of the weights, which plays better than the latest."""
        if self._weights is None:
            return self._average.export(np.ones(1, POSITION))
        return self._weights

    def run_round(self) -> float:
        """Return the root mean square error in equity on the round's new positions."""
        recipe = self.recipe
        error = self._play()
        random = np.random.default_rng([recipe.seed, self.done])
        # While the network is young its old opinions are worthless, so the memory grows with it.
        young = recipe.positions * (2 + self.done // 5)
        window = min(young, recipe.window) if self._from_nothing else recipe.window
        rate = recipe.rate_at(self.done)
        for step in range(recipe.steps):
            loss, _ = self._model.loss(self._positions.draw(random, recipe.batch, window))
            if step % 8 == 0:
                rankings = self._rankings.draw(random, recipe.batch // 6, window // 4)
                loss = loss + self._model.ranking_loss(rankings)
            loss.backward()  # type: ignore[no-untyped-call]
            for name, optimiser in self._optimisers.items():
                if not name.startswith("pruner"):
                    optimiser.step(rate, recipe.decay)
                elif step % 8 == 0:
                    optimiser.step(3 * rate, recipe.decay / 4)
            self._update_average()
        self.done += 1
        self._weights = self._average.export(self._positions.draw(random, 3 * recipe.batch, window))
        return error

    def _play(self) -> float:
        recipe = self.recipe
        network = self._pool.share(quantise(self.weights(), _PRUNER_MARGIN).tobytes())
        # At first only the games' ends are known, and must reach their beginnings quickly.
        trace = max(recipe.trace, 1 - self.done / 200) if self._from_nothing else recipe.trace
        seeds = [(recipe.seed, self.done, share + 1) for share in range(_SHARES)]
        each = recipe.positions // _SHARES
        shares = list(self._pool.map(self_play, ((network, each, trace, seed) for seed in seeds)))
        for examples in shares:
            self._positions.add(examples.positions)
            self._rankings.add(examples.rankings)
        with torch.no_grad():
            sample = np.concatenate([examples.positions for examples in shares[: _SHARES // 4]])
            return float(self._average.loss(sample)[1] ** 0.5)

    @torch.no_grad()
    def _update_average(self) -> None:
        share = max(1 / (1 + self.done), 1 / 128)
        for mean, latest in zip(self._average.parameters(), self._model.parameters(), strict=True):
            mean.lerp_(latest, share)

    def save(self, folder: Path) -> None:
        """Write the weights, and all that `restore` needs to go on exactly as if never stopped."""
        write_weights(self.weights(), folder / NETWORK)
        state = {
            "done": self.done,
            "from_nothing": self._from_nothing,
            "model": self._model.state_dict(),
            "weights": {name: torch.tensor(values) for name, values in self.weights().items()},
            "optimisers": {name: soap.state for name, soap in self._optimisers.items()},
            "positions": torch.from_numpy(self._positions.contents()),
            "rankings": torch.from_numpy(self._rankings.contents()),
        }
        torch.save(state, folder / "checkpoint.part")
        (folder / "checkpoint.part").replace(folder / CHECKPOINT)

    def restore(self, folder: Path) -> None:
        try:
            state = torch.load(folder / CHECKPOINT, weights_only=True)
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
            raise GammonryError(f"the checkpoint {folder / CHECKPOINT} is damaged") from None
        self.done, self._from_nothing = state["done"], state["from_nothing"]
        self._model.load_state_dict(state["model"])
        self._weights = {name: values.numpy() for name, values in state["weights"].items()}
        self._average.adopt(self._weights)
        for name, soap in self._optimisers.items():
            soap.state = state["optimisers"][name]
        self._positions.add(state["positions"].numpy().view(POSITION)[:, 0])
        self._rankings.add(state["rankings"].numpy().view(RANKING)[:, 0])
