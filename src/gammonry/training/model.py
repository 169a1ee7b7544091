"""The network in floats, as it is trained: the readable twin of the engine's integer kernels."""

import llvmlite.binding as llvm
import numpy as np
import torch
from torch import Tensor, nn

from gammonry.engine.layout import BAR, BOARD, OFF, STACK, WAITING, Array
from gammonry.engine.weights import FEATURE_UNIT, INPUTS, LAYERS, ROUNDED, Weights, grown
from gammonry.training.kernels.inputs import write_inputs
from gammonry.training.rounding import on_steps

# It halves the time of learning where the CPU has it, and is very slow where it is emulated.
HAS_BFLOAT16 = "+avx512bf16" in llvm.get_host_cpu_features().flatten()

_RANKING_SCALE = 0.02  # the equity that the pruner learns as one nat of log-odds
_LARGE_ERROR = 0.04  # of equity: larger ones pull no harder, or odd positions would drown the rest
_GAP_WEIGHT = 4
_NEVER = -30.0  # a logit
_POINTS = torch.tensor([1.0, 2.0, 3.0, -1.0, -2.0, -3.0])
# From the five nested chances to six exclusive ones: single, gammon and backgammon, won then lost.
_OUTCOMES = torch.tensor(
    [
        [1.0, 0, 0, -1, 0, 0],
        [-1, 1, 0, 0, 0, 0],
        [0, -1, 1, 0, 0, 0],
        [0, 0, 0, -1, 1, 0],
        [0, 0, 0, 0, -1, 1],
    ]
)
_CERTAIN_LOSS = torch.tensor([0.0, 0, 0, 1, 0, 0])
# An outcome is a path of answers, yes then no, to the outputs' five questions.
_PATHS = torch.tensor(
    [
        [1.0, 0, 0, 0, 0, 0, 1, 0, 0, 0],
        [1, 1, 0, 0, 0, 0, 0, 1, 0, 0],
        [1, 1, 1, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 1, 0, 0, 1, 0],
        [0, 0, 0, 1, 0, 1, 0, 0, 0, 1],
        [0, 0, 0, 1, 1, 1, 0, 0, 0, 0],
    ]
).T


def board_inputs(boards: Array) -> Tensor:
    listed = np.ascontiguousarray(boards).reshape(-1, BOARD)
    inputs = np.empty((len(listed), STACK, 2, BAR + 1), np.float32)
    write_inputs(listed, inputs)
    return torch.from_numpy(inputs).view(*boards.shape[:-1], INPUTS)


def _field(examples: Array, name: str) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(examples[name]))


def _equity_loss(errors: Tensor) -> Tensor:
    return 2 * nn.functional.huber_loss(errors, torch.zeros_like(errors), delta=_LARGE_ERROR)


def _chances_loss(logs: Tensor, examples: Array) -> tuple[Tensor, Tensor]:
    """Return the loss, and each position's error in equity."""
    target = _field(examples, "target") @ _OUTCOMES + _CERTAIN_LOSS
    # Cross-entropy keeps long shots in proportion; equity is what plays are chosen by.
    entropy: Tensor = -(target.clamp(min=0) * logs).sum(-1).mean()
    errors = (logs.exp() - target) @ _POINTS
    return entropy + 2 * _equity_loss(errors), errors


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleDict(
            {name: nn.Linear(inputs, neurons) for name, (neurons, inputs) in LAYERS.items()}
        )
        for values in self.layers["cube_output"].parameters():
            nn.init.zeros_(values)  # so that it starts from the cube formula

    def _hidden(self, positions: Array) -> list[Tensor]:
        """The inputs of each layer after the first, and last those of the outputs."""
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            first = self.layers["first"](board_inputs(positions["board"])).relu_()
            features = _field(positions, "features").to(first.dtype) * FEATURE_UNIT
            hidden = [torch.cat([first, features], -1)]
            for name in ROUNDED:
                hidden.append(self.layers[name](hidden[-1]).relu_())
            return hidden

    def forward(self, positions: Array) -> tuple[Tensor, Tensor]:
        """The log of each of the six outcomes' chances, and the cube formula's corrections."""
        last = self._hidden(positions)[-1].float()
        corrections = self._corrections(self.layers["cube_board"](last), positions)
        return self._logs(last, positions), corrections

    def _logs(self, last: Tensor, positions: Array) -> Tensor:
        # A side with a checker off has no gammon to lose.
        saved = np.zeros((*last.shape[:-1], 5), bool)
        saved[..., [1, 3]] = positions["board"][..., [WAITING + OFF, OFF]] > 0
        logits = self.layers["output"](last).masked_fill(torch.from_numpy(saved), _NEVER)
        yes = nn.functional.logsigmoid(logits)
        return torch.cat([yes, yes - logits], -1) @ _PATHS

    def _corrections(self, from_board: Tensor, examples: Array) -> Tensor:
        sums = from_board[:, None] + self.layers["cube_state"](_field(examples, "cube_inputs"))
        shares: Tensor = self.layers["cube_output"](sums.relu_())
        return (shares * _field(examples, "cube_terms")).sum(2)

    def loss(self, positions: Array) -> Tensor:
        logs, corrections = self(positions)
        cubeless, _ = _chances_loss(logs, positions)
        return cubeless + _equity_loss(corrections - _field(positions, "cube_target"))

    def pair_loss(self, pairs: Array) -> Tensor:
        """A play is chosen by its gap from another, in which any error that they share cancels."""
        cubeless, errors = _chances_loss(self._logs(self._hidden(pairs)[-1].float(), pairs), pairs)
        return cubeless + _GAP_WEIGHT * _equity_loss(errors[:, 0] - errors[:, 1])

    def race_loss(self, races: Array) -> Tensor:
        from_board = self.layers["cube_race"](_field(races, "race_features"))
        return _equity_loss(self._corrections(from_board, races) - _field(races, "cube_target"))

    def ranking_loss(self, rankings: Array) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            hidden = self.layers["pruner"](board_inputs(rankings["boards"])).relu_()
        scores = self.layers["pruner_output"](hidden.float())[..., 0]
        equities = _field(rankings, "equities")
        scores = scores.masked_fill(equities.isinf(), -1e4)
        return nn.functional.cross_entropy(scores, (equities / _RANKING_SCALE).softmax(1))

    @torch.no_grad()
    def export(self, positions: Array) -> Weights:
        """The weights, with each activation's range on these positions.

        They are half floats, which is still far finer than the engine's integers.
        """
        found, inputs = dict(self.layers.state_dict()), self._hidden(positions)[:-1]
        for name, active in zip(ROUNDED, inputs, strict=True):
            found[f"{name}.peak"], found[f"{name}.mean"] = active.amax(0), active.mean(0)
        return on_steps({name: values.half().numpy() for name, values in found.items()}, inputs)

    def adopt(self, weights: Weights) -> None:
        """Take these weights. Neurons that they lack keep the ones they have."""
        own = {name: values.numpy() for name, values in self.layers.state_dict().items()}
        wide = grown(weights, own)
        self.layers.load_state_dict({name: torch.from_numpy(wide[name]) for name in own})
