"""The network in floats, as it is trained: the readable twin of the engine's integer kernels."""

import math
from copy import deepcopy
from itertools import pairwise, product

import llvmlite.binding as llvm
import numpy as np
import torch
from torch import Tensor, nn

from gammonry.engine.layout import ACTIVE, BAR, BOARD, BUCKETS, OFF, PHASES, STACK, WAITING, Array
from gammonry.engine.quantise import finest_steps, input_steps
from gammonry.engine.weights import COPIES, FEATURE_UNIT, INPUTS, LAYERS, ROUNDED, Weights, grown
from gammonry.training.kernels.inputs import write_buckets, write_inputs
from gammonry.training.rounding import on_steps

# It halves the time of learning where the CPU has it, and is very slow where it is emulated.
HAS_BFLOAT16 = "+avx512bf16" in llvm.get_host_cpu_features().flatten()
# PyTorch compiles a kernel for each new shape of a product in bfloat16, which takes longer than the
# product. So a bucket's boards are filled up to a multiple of this, and the same few shapes recur.
_BOARDS_A_BLOCK = 128 if HAS_BFLOAT16 else 1

# What one step of a layer's activations is worth. They are rounded and capped as in the engine, so
# the network learns to bear both. About one in 500 reaches the cap.
_STEPS = {"first": 1 / 128, "second": 1 / 64, "third": 1 / 64}
_NEVER = -30.0  # a logit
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


def field(examples: Array, name: str) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(examples[name]))


def _by_bucket(boards: Array) -> list[Array]:
    """The indices of each bucket's boards, with some repeated to fill its last block."""
    buckets = np.empty(len(boards), np.uint8)
    write_buckets(np.ascontiguousarray(boards), buckets)
    found = (np.flatnonzero(buckets == bucket) for bucket in range(BUCKETS))
    return [np.resize(each, len(each) + -len(each) % _BOARDS_A_BLOCK) for each in found]


def _linear(name: str) -> nn.Linear:
    neurons, inputs = LAYERS[name]
    return nn.Linear(inputs, neurons)


def _activated(sums: Tensor, layer: str) -> Tensor:
    if layer not in _STEPS:
        return sums.relu_()
    active = nn.functional.hardtanh(sums, 0, ACTIVE * _STEPS[layer])
    active.detach().div_(_STEPS[layer]).round_().mul_(_STEPS[layer])  # The gradient passes through.
    return active


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shared = nn.ModuleDict({n: _linear(n) for n in LAYERS if n not in COPIES})
        # The copies start alike, so that at first the buckets all ask the same of the first layer.
        self.copies = nn.ModuleDict(
            {
                name: nn.ModuleList(map(deepcopy, [_linear(name)] * math.prod(axes)))
                for name, axes in COPIES.items()
            }
        )
        for name in ("cube_output", "pruner_context"):  # They correct what is already a fair guess.
            for values in self.shared[name].parameters():
                nn.init.zeros_(values)

    def _layer(self, name: str, inputs: list[Tensor]) -> list[Tensor]:
        layers = self.copies[name].children()
        return [layer(each) for layer, each in zip(layers, inputs, strict=True)]

    def _hidden(self, boards: Array, features: Array) -> tuple[list[list[Tensor]], Array]:
        """Each later layer's inputs by bucket, and the row at which that leaves each board."""
        buckets = _by_bucket(boards)
        order, counts = np.concatenate(buckets), np.array([len(each) for each in buckets])
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            inputs = board_inputs(boards[order])
            by_phase = inputs.split_with_sizes(counts.reshape(PHASES, -1).sum(1).tolist())
            first = _activated(torch.cat(self._layer("first", list(by_phase))), "first")
            known = torch.from_numpy(features[order]).to(first.dtype) * FEATURE_UNIT
            hidden = [list(torch.cat([first, known], -1).split_with_sizes(counts.tolist()))]
            for name in ROUNDED:
                hidden.append([_activated(sums, name) for sums in self._layer(name, hidden[-1])])
        return hidden, np.unique(order, return_index=True)[1]

    def forward(self, boards: Array, features: Array) -> tuple[Tensor, Tensor]:
        """The log of each of the six outcomes' chances, and the cube network's sums so far."""
        hidden, rows = self._hidden(boards, features)
        last, places = [each.float() for each in hidden[-1]], torch.from_numpy(rows)
        logits, sums = (torch.cat(self._layer(n, last))[places] for n in ("output", "cube_board"))
        # A side with a checker off has no gammon to lose.
        saved = np.zeros((len(boards), 5), bool)
        saved[:, [1, 3]] = boards[:, [WAITING + OFF, OFF]] > 0
        logits = logits.masked_fill(torch.from_numpy(saved), _NEVER)
        yes = nn.functional.logsigmoid(logits)
        return torch.cat([yes, yes - logits], -1) @ _PATHS, sums

    def corrections(self, from_board: Tensor, examples: Array) -> Tensor:
        """What the cube network adds to the formula, for each state of the cube."""
        sums = from_board[:, None] + self.shared["cube_state"](field(examples, "cube_inputs"))
        shares: Tensor = self.shared["cube_output"](sums.relu_())
        return (shares * field(examples, "cube_terms")).sum(2)

    def pruner_scores(self, rankings: Array) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            hidden = self.shared["pruner"](board_inputs(rankings["boards"])).relu_()
        hidden, more = hidden.float(), self.shared["pruner_context"](field(rankings, "context"))
        scores: Tensor = self.shared["pruner_output"](hidden) + hidden @ more[..., None]
        return scores[..., 0]

    @torch.no_grad()
    def keep_in_range(self) -> None:
        """Shrink any neuron of the first layer whose sum could overflow the engine's integers."""
        for layer in self.copies["first"].children():
            weight, bias = layer.parameters()
            finest = torch.from_numpy(finest_steps(weight.numpy(), bias.numpy()))
            share = (_STEPS["first"] / finest).clamp(max=1).float()
            weight.mul_(share[:, None])
            bias.mul_(share)

    def _weights(self) -> Weights:
        found = {name: each.numpy() for name, each in self.shared.state_dict().items()}
        for (name, layers), part in product(self.copies.items(), ("weight", "bias")):
            stacked = np.stack([each.state_dict()[part].numpy() for each in layers.children()])
            found[f"{name}.{part}"] = stacked.reshape(COPIES[name] + stacked.shape[1:])
        return found

    @torch.no_grad()
    def export(self, positions: Array) -> Weights:
        """The weights, rounded to suit these positions.

        They are half floats, which is still far finer than the engine's integers.
        """
        found, inputs = self._weights(), self._hidden(positions["board"], positions["features"])[0]
        for name, step, active in zip(ROUNDED, _STEPS.values(), inputs, strict=False):
            found[f"{name}.mean"] = torch.cat(active).mean(0).float().numpy()
            found[f"{name}.peak"] = np.full(LAYERS[name][1], ACTIVE * step)
        return on_steps(
            {name: each.astype(np.float16) for name, each in found.items()}, inputs[:-1]
        )

    def adopt(self, weights: Weights) -> None:
        """Take these weights. Neurons that they lack keep the ones they have."""
        wide = grown(weights, self._weights())
        steps = input_steps(wide)
        # A neuron that would pass the cap is scaled down, and its readers make that up.
        for name, reader in pairwise(("first", *ROUNDED)):
            neurons = LAYERS[name][0]
            share = np.minimum(_STEPS[name] / steps[reader][:neurons], 1)
            wide[f"{name}.weight"] *= share[:, None]
            wide[f"{name}.bias"] *= share
            wide[f"{reader}.weight"][..., :neurons] /= share
        self.shared.load_state_dict(
            {n: torch.from_numpy(wide[n]) for n in self.shared.state_dict()}
        )
        for key, values in self.copies.state_dict().items():
            name, copy, part = key.split(".")
            listed = wide[f"{name}.{part}"].reshape(-1, *values.shape)
            values.copy_(torch.from_numpy(listed[int(copy)]))
