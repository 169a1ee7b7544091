"""Puts the weights on the engine's integer steps, with less harm than rounding each to the nearest.

Neurons' activations are strongly correlated, so the error of rounding one weight can be made up for
by those not yet rounded. The method is GPTQ (Frantar and others, 2022).
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from gammonry.engine.quantise import LARGEST_WEIGHT, input_steps, weight_units
from gammonry.engine.weights import ROUNDED, Weights

_DAMPING = 0.002  # of the mean variance: the examples cannot be trusted in their rarest directions


def on_steps(weights: Weights, inputs: Sequence[Sequence[Tensor]]) -> Weights:
    """`inputs` has each rounded layer's inputs in each bucket, on many positions."""
    found, all_steps = dict(weights), input_steps(weights)
    for name, by_bucket in zip(ROUNDED, inputs, strict=True):
        steps = torch.from_numpy(weight_units(all_steps, name)).float()
        given, bias = (torch.from_numpy(weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        exact = given.flatten(0, 1).float()
        moments = [_moments(each.float() / steps) for each in by_bucket]
        means, covariances = map(torch.stack, zip(*moments, strict=True))
        rounded = _rounded(exact * steps, covariances)
        drift = ((rounded - exact * steps) * means[:, None]).sum(-1)
        found[f"{name}.weight"] = (rounded / steps).reshape_as(given).half().numpy()
        found[f"{name}.bias"] = (bias - drift.view_as(bias)).half().numpy()
    return found


def _moments(active: Tensor) -> tuple[Tensor, Tensor]:
    """The mean and the covariance, which are nothing for a bucket that no position met."""
    mean = active.sum(0) / max(len(active), 1)
    centred = active - mean
    return mean, centred.T @ centred / max(len(active), 1)


def _rounded(weight: Tensor, covariance: Tensor) -> Tensor:
    """Both have the buckets as their first axis."""
    variances = covariance.diagonal(dim1=1, dim2=2)
    # The inputs that vary most go first, while the others can still make up for them.
    order = variances.mean(0).argsort(descending=True)
    weight, covariance = weight[..., order], covariance[:, order][..., order]
    largest, places = weight.abs().max(dim=2, keepdim=True)
    scale = largest.clamp(min=1e-12) / LARGEST_WEIGHT
    damping = _DAMPING * variances.mean() + 0.1
    damped = covariance.double() + damping * torch.eye(len(order))
    spread = torch.linalg.cholesky(torch.linalg.inv(damped), upper=True).float()
    columns = (weight / scale).mT.contiguous()
    # The engine finds each neuron's scale from its largest weight, so that one must not move.
    kept = torch.zeros_like(columns, dtype=torch.bool).scatter_(1, places.mT, True)
    nearest = columns.round()
    for index, column in enumerate(columns.unbind(1)):
        whole = column.round().clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        whole = torch.where(kept[:, index], nearest[:, index], whole)
        errors = (column - whole) / spread[:, index, index, None]
        columns[:, index:].addcmul_(spread[:, index, index:, None], errors[:, None], value=-1)
    return (columns.round_().mT * scale)[..., order.argsort()]
