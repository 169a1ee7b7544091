"""The training loop: play a round of games on the integer path while learning from the last."""

import copy
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import torch
from torch import nn

from gammonry.engine.cluster import Workers
from gammonry.engine.quantise import quantise
from gammonry.engine.threads import wait_for
from gammonry.engine.weights import BUCKETED, Weights
from gammonry.training.blind_spots import BlindSpots
from gammonry.training.history import History
from gammonry.training.losses import contact_loss, race_loss, ranking_loss
from gammonry.training.model import Model
from gammonry.training.replay import Replay
from gammonry.training.selfplay import PAIR, POSITION, RACE_POSITION, RANKING, Examples, self_play
from gammonry.training.soap import Soap

_PRUNER_MARGIN = 1.5  # narrower than in play: more examples are worth a few missed plays
_SHARES = 16  # a round's games are seeded in shares, so the number of workers does not change them
_WARM_UP = 20  # rounds, in which the optimiser and the replay fill again
_AVERAGED_STEPS = 2000
_STEPS_A_BUCKET = 3  # a bucket sees a part of each batch, so its gradient is summed over so many
_YOUNG = 100  # rounds, after which the average moves too slowly to be worth rounding each time
_ROUNDS_AN_EXPORT = 8
_STEPS_A_RANKING = 3
_CORES_A_LEARNER = 3  # self-play keeps the others busy


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    positions: int = 32_768  # played in each round
    steps: int = 12  # of learning, in each round
    batch: int = 8192
    rate: float = 1e-3
    decay: float = 0.02
    window: int = 4_000_000  # the most positions that are remembered
    trace: float = 0.8  # a value that is wrong for many turns in a row shows only from far ahead


class Trainer:
    def __init__(
        self,
        recipe: Recipe,
        start: Weights | None,
        history: History,
        threads: int,
        pool: Workers | None = None,
    ) -> None:
        """`history` is that of the weights `start`. Self-play uses `pool`, or so many threads."""
        torch.manual_seed(recipe.seed)
        torch.set_num_threads(max(threads // _CORES_A_LEARNER, 1))
        self.recipe, self.history = recipe, history
        self.done = 0  # rounds since `start`
        self._pool = pool or Workers(threads)
        self._from_nothing = start is None
        self._model = Model()
        if start is not None:
            self._model.adopt(start)
        self._average = copy.deepcopy(self._model)
        # The running average of the weights, which plays better than the latest.
        self.weights = start or self._average.export(np.ones(2, POSITION))
        self._optimisers = {
            name: Soap(layer)
            for name, layer in self._model.named_modules()
            if isinstance(layer, nn.Linear)
        }
        self._replays = {
            "positions": Replay(POSITION, recipe.window),
            "doubles": Replay(POSITION, recipe.window // 8),
            "pairs": Replay(PAIR, recipe.window // 4),
            "races": Replay(RACE_POSITION, recipe.window // 8),
            "rankings": Replay(RANKING, recipe.window // 16),
        }

    def run_round(self, share_of_rate: float = 1.0) -> None:
        """The rate is level, so that a run has no fixed end; a cool-down asks for a share of it."""
        rate = self.recipe.rate * share_of_rate * min((self.done + 1) / _WARM_UP, 1)
        play = self._games()
        if self.done == 0:
            shares = self._remember(play())
            seconds = self._learn(rate)
        else:
            with ThreadPoolExecutor(1) as beside:
                # Learning cannot be shared out, so it must not wait for a core.
                with self._pool.sparing(torch.get_num_threads()):
                    playing = beside.submit(play)
                    seconds = self._learn(rate)
                shares = self._remember(wait_for(playing))
        findings = [finding for share in shares for finding in share.findings]
        seconds += sum(share.cpu_seconds for share in shares)
        self.history = self.history.after_round(findings, seconds)
        self.done += 1

    def _games(self) -> Callable[[], list[Examples]]:
        """The round's self-play, which is fixed now: learning beside it changes nothing."""
        recipe = self.recipe
        network = self._pool.share(quantise(self.weights, _PRUNER_MARGIN).tobytes())
        # At first only the games' ends are known, and must reach their beginnings quickly.
        trace = max(recipe.trace, 1 - self.done / 100) if self._from_nothing else recipe.trace
        terms = network, recipe.positions // _SHARES, trace, self.history.blind_spots
        tasks = [(*terms, (recipe.seed, self.history.rounds, n + 1)) for n in range(_SHARES)]
        return lambda: list(self._pool.map(self_play, tasks))

    def _remember(self, shares: list[Examples]) -> list[Examples]:
        for name, replay in self._replays.items():
            for examples in shares:
                replay.add(getattr(examples, name))
        return shares

    def _learn(self, rate: float) -> float:
        """Return the CPU seconds that it took."""
        started, recipe, model = time.thread_time(), self.recipe, self._model
        positions, doubles, pairs, races, rankings = self._replays.values()
        random = np.random.default_rng([recipe.seed, self.history.rounds])
        # While the network is young its old opinions are worthless, so the memory grows with it.
        window = min(recipe.positions * (2 + self.history.rounds // 3), recipe.window)
        for step in range(recipe.steps):
            eighths = (positions, 3), (doubles, 1), (pairs, 2)  # A pair is two positions.
            drawn = (each.draw(random, n * recipe.batch // 8, window) for each, n in eighths)
            loss = contact_loss(model, *drawn)
            if races.added:
                loss = loss + race_loss(model, races.draw(random, recipe.batch // 8, window)) / 4
            if step % _STEPS_A_RANKING == 0:
                loss = loss + ranking_loss(model, rankings.draw(random, recipe.batch // 6, window))
            loss.backward()  # type: ignore[no-untyped-call]
            self._step(rate, with_buckets=(recipe.steps - 1 - step) % _STEPS_A_BUCKET == 0)
        model.keep_in_range()
        if self.done < _YOUNG or (self.done + 1) % _ROUNDS_AN_EXPORT == 0:
            self.weights = self._average.export(positions.draw(random, 4 * recipe.batch, window))
        return (time.thread_time() - started) * torch.get_num_threads()

    @torch.no_grad()
    def _step(self, rate: float, with_buckets: bool) -> None:
        for name, optimiser in self._optimisers.items():
            if name.split(".")[1] in BUCKETED and not with_buckets:
                continue
            # The small networks have far fewer weights to disturb, and bear a higher rate.
            if "pruner" in name or "cube" in name:
                optimiser.step(3 * rate, self.recipe.decay / 4)
            else:
                optimiser.step(rate, self.recipe.decay)
        share = max(1 / (1 + 2 * self.done), 1 / _AVERAGED_STEPS)
        for mean, latest in zip(self._average.parameters(), self._model.parameters(), strict=True):
            mean.lerp_(latest, share)

    def state(self) -> dict[str, Any]:
        """All that `restore` needs to go on exactly as if never stopped."""
        return {
            "done": self.done,
            "from_nothing": self._from_nothing,
            "history": asdict(self.history),
            "model": self._model.state_dict(),
            "average": self._average.state_dict(),
            "weights": {name: torch.tensor(values) for name, values in self.weights.items()},
            "optimisers": {name: soap.state for name, soap in self._optimisers.items()},
            **{name: torch.from_numpy(replay.contents()) for name, replay in self._replays.items()},
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.done, self._from_nothing = state["done"], state["from_nothing"]
        spots = BlindSpots(**state["history"]["blind_spots"])
        self.history = History(**state["history"] | {"blind_spots": spots})
        self._model.load_state_dict(state["model"])
        self._average.load_state_dict(state["average"])
        self.weights = {name: values.numpy() for name, values in state["weights"].items()}
        for name, soap in self._optimisers.items():
            soap.state = state["optimisers"][name]
        for name, replay in self._replays.items():
            replay.add(state[name].numpy())
