"""Puts the weights on the engine's integer steps, with less harm than rounding each to the nearest.

Neurons' activations are strongly correlated, so the error of rounding one weight can be made up for
by those not yet rounded. The method is GPTQ (Frantar and others, 2022).
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from gammonry.engine.quantise import LARGEST_WEIGHT, input_steps
from gammonry.engine.weights import ROUNDED, Weights

_DAMPING = 0.002  # of the mean variance: the examples cannot be trusted in their rarest directions


def on_steps(weights: Weights, inputs: Sequence[Tensor]) -> Weights:
    """`inputs` has each rounded layer's inputs, on many positions."""
    found, all_steps = dict(weights), input_steps(weights)
    for name, active in zip(ROUNDED, inputs, strict=True):
        steps = torch.from_numpy(all_steps[name]).float()
        exact = torch.from_numpy(weights[f"{name}.weight"]).float()
        active = active.float()
        rounded = _rounded(exact * steps, torch.cov((active / steps).T)) / steps
        bias = torch.from_numpy(weights[f"{name}.bias"]) - (rounded - exact) @ active.mean(0)
        found[f"{name}.weight"], found[f"{name}.bias"] = rounded.half().numpy(), bias.half().numpy()
    return found


def _rounded(weight: Tensor, covariance: Tensor) -> Tensor:
    largest, places = weight.abs().max(dim=1)
    scale = largest.clamp(min=1e-12) / LARGEST_WEIGHT
    damping = _DAMPING * covariance.diagonal().mean() + 0.1
    damped = covariance.double() + damping * torch.eye(len(covariance))
    spread = torch.linalg.cholesky(torch.linalg.inv(damped), upper=True).float()
    columns = (weight / scale[:, None]).T.contiguous()
    # The engine finds each neuron's scale from its largest weight, so that one must not move.
    kept = torch.zeros_like(columns, dtype=torch.bool)
    kept[places, torch.arange(len(weight))] = True
    nearest = columns.round()
    for index, column in enumerate(columns):
        whole = column.round().clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        whole = torch.where(kept[index], nearest[index], whole)
        errors = (column - whole) / spread[index, index]
        columns[index:].addr_(spread[index, index:], errors, alpha=-1)
    return columns.round_().T * scale[:, None]
