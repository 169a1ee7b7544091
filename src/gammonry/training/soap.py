"""SOAP (Vyas and others, 2024): Adam, run along the principal axes of each layer's gradients.

A board's inputs are strongly correlated, which is what plain Adam handles worst. PyTorch's own
answer to that, Muon, works in bfloat16, which most CPUs only emulate.
"""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_MEMORY = 0.99
_STEPS_A_SAMPLE = 4  # the axes drift slowly, so most gradients need not be counted towards them
_STEPS_A_TURN = 40


class Soap:
    """Trains one linear layer, with its bias as one more column."""

    def __init__(self, layer: nn.Linear) -> None:
        self._layer = layer
        shape = (layer.out_features, layer.in_features + 1)
        self.state: dict[str, Any] = {
            "steps": 0,
            "mean": torch.zeros(shape),
            "square": torch.zeros(shape),
            "spreads": [torch.zeros(n, n) for n in shape],
            "axes": [torch.eye(n) for n in shape],
        }

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        """Does nothing if the layer had no part in the loss."""
        layer, state = self._layer, self.state
        if layer.weight.grad is None or layer.bias.grad is None:
            return
        gradient = torch.cat([layer.weight.grad, layer.bias.grad[:, None]], 1)
        layer.zero_grad()
        if state["steps"] % _STEPS_A_SAMPLE == 0:
            for spread, facing in zip(state["spreads"], (gradient, gradient.T), strict=True):
                spread.addmm_(facing, facing.T, beta=0.97)
        if state["steps"] % _STEPS_A_TURN == 0:
            self._turn_axes()
        state["steps"] += 1

        left, right = state["axes"]
        turned = left.T @ gradient @ right
        state["mean"].lerp_(turned, 1 - _MOMENTUM)
        state["square"].lerp_(turned.square_(), 1 - _MEMORY)
        unbias = (1 - _MEMORY ** state["steps"]) ** 0.5 / (1 - _MOMENTUM ** state["steps"])
        change: Tensor = left @ (state["mean"] / state["square"].sqrt().add_(1e-9)) @ right.T
        layer.weight.mul_(1 - rate * decay).sub_(change[:, :-1], alpha=rate * unbias)
        layer.bias.sub_(change[:, -1], alpha=rate * unbias)

    def _turn_axes(self) -> None:
        state = self.state
        old_left, old_right = state["axes"]
        left, right = state["axes"] = [_principal_axes(spread) for spread in state["spreads"]]
        turn_left, turn_right = left.T @ old_left, old_right.T @ right
        state["mean"] = turn_left @ state["mean"] @ turn_right
        state["square"] = turn_left.square() @ state["square"] @ turn_right.square()


def _principal_axes(spread: Tensor) -> Tensor:
    # Dead neurons leave rows of zeros, on which the solver may not converge.
    scaled = spread / (spread.trace() + 1e-30) + 1e-9 * torch.eye(len(spread))
    axes: Tensor = torch.linalg.eigh(scaled.double()).eigenvectors.float()
    return axes
