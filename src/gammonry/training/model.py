"""The network in floats, as it is trained: the readable twin of the engine's integer kernels."""

import numpy as np
import torch
from torch import Tensor, nn

from gammonry.engine.kernels.features import CONTACT
from gammonry.engine.layout import (
    BAR,
    CHANCES,
    FEATURES,
    FIRST,
    OFF,
    PRUNER,
    SECOND,
    STACK,
    THIRD,
    WAITING,
    Array,
)
from gammonry.engine.weights import FEATURE_UNIT, INPUTS, SLOTS, TALL_STACK_UNIT, Weights

_RANKING_SCALE = 0.02  # the equity that the pruner learns as one nat of log-odds
_NEVER = -30.0  # a logit
_POINTS = torch.tensor([1.0, 2.0, 3.0, -1.0, -2.0, -3.0])


def sparse_inputs(boards: Array) -> Tensor:
    counts = boards[..., None, SLOTS] - np.arange(STACK, dtype=np.int8)[:, None]
    np.clip(counts, 0, np.array([1] * (STACK - 1) + [127], np.int8)[:, None], out=counts)
    inputs = torch.from_numpy(counts).float()
    inputs[..., -1, :] *= TALL_STACK_UNIT
    return inputs.flatten(-2)


def _outcomes(chances: Tensor) -> Tensor:
    """Five nested chances as six exclusive ones: single, gammon and backgammon, won then lost."""
    win, won_gammon, won_backgammon, lost_gammon, lost_backgammon = chances.unbind(-1)
    won = (win - won_gammon, won_gammon - won_backgammon, won_backgammon)
    lost = (1 - win - lost_gammon, lost_gammon - lost_backgammon, lost_backgammon)
    return torch.stack((*won, *lost), -1)


def equity(chances: Tensor) -> Tensor:
    return _outcomes(chances) @ _POINTS


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(INPUTS, FIRST)
        self.second = nn.Linear(FIRST + FEATURES, SECOND)
        self.third = nn.Linear(SECOND, THIRD)
        self.output = nn.Linear(THIRD, CHANCES)
        self.pruner = nn.Linear(INPUTS, PRUNER)
        self.pruner_output = nn.Linear(PRUNER, 1)

    def _hidden(self, positions: Array) -> tuple[Tensor, Tensor]:
        """The inputs of the second layer and of the third."""
        features = torch.from_numpy(positions["features"] * np.float32(FEATURE_UNIT))
        first = torch.cat([self.first(sparse_inputs(positions["board"])).relu_(), features], 1)
        return first, self.second(first).relu_()

    def forward(self, positions: Array) -> Tensor:
        """The log of each of the six outcomes' chances, for the side on roll."""
        logits = self.output(self.third(self._hidden(positions)[1]).relu_())
        logits = logits.masked_fill(torch.from_numpy(_impossible(positions)), _NEVER)
        yes = nn.functional.logsigmoid(logits)
        (win, *more), (loss, *less) = yes.unbind(1), (yes - logits).unbind(1)
        won = (win + less[0], win + more[0] + less[1], win + more[0] + more[1])
        lost = (loss + less[2], loss + more[2] + less[3], loss + more[2] + more[3])
        return torch.stack((*won, *lost), 1)

    def loss(self, positions: Array) -> tuple[Tensor, float]:
        """Return what to minimise, and the mean squared error in equity."""
        logs = self(positions)
        chances = logs.exp()
        target = _outcomes(torch.from_numpy(np.ascontiguousarray(positions["target"])))
        squared = (((chances - target) @ _POINTS) ** 2).mean()
        # Cross-entropy keeps long shots in proportion; equity is what plays are chosen by.
        entropy = -(target.clamp(min=0) * logs).sum(1)
        return entropy.mean() + squared, squared.item()

    def ranking_loss(self, rankings: Array) -> Tensor:
        scores = self.pruner_output(self.pruner(sparse_inputs(rankings["boards"])).relu_())[..., 0]
        equities = torch.from_numpy(np.ascontiguousarray(rankings["equities"]))
        scores = scores.masked_fill(equities.isinf(), -1e4)
        return nn.functional.cross_entropy(scores, (equities / _RANKING_SCALE).softmax(1))

    @torch.no_grad()
    def export(self, positions: Array) -> Weights:
        """The weights, with each activation's range on these positions."""
        found = dict(self.state_dict())
        for name, active in zip(("second", "third"), self._hidden(positions), strict=True):
            found[f"{name}.peak"], found[f"{name}.mean"] = active.amax(0), active.mean(0)
        return {name: values.numpy().copy() for name, values in found.items()}

    def adopt(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.tensor(weights[name]) for name in self.state_dict()})


def _impossible(positions: Array) -> Array:
    """The outputs that the engine holds at zero: see `_read_outputs` in its kernels."""
    boards, is_race = positions["board"], positions["features"][:, CONTACT] == 0
    columns = [np.zeros(len(boards), bool)]
    for loser in (WAITING, 0):
        stranded = boards[:, loser + 19 : loser + BAR + 1].any(axis=1)
        columns += [boards[:, loser + OFF] > 0, is_race & ~stranded]
    return np.stack(columns, 1)
