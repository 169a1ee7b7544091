"""How far the networks are from their targets."""

import numpy as np
import torch
from torch import Tensor, nn

from gammonry.engine.layout import Array
from gammonry.training.model import Model, field

_RANKING_SCALE = 0.02  # the equity that the pruner learns as one nat of log-odds
_LARGE_ERROR = 0.04  # of equity: larger ones pull no harder, or odd positions would drown the rest
_GAP_WEIGHT, _DOUBLE_WEIGHT = 4, 1
_THEIR_CUBE = 1  # the cube network's input that says so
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


def _equity_loss(errors: Tensor) -> Tensor:
    return 2 * nn.functional.huber_loss(errors, torch.zeros_like(errors), delta=_LARGE_ERROR)


def _chances_loss(logs: Tensor, examples: Array) -> tuple[Tensor, Tensor]:
    """Return the loss, and each position's error in equity."""
    target = field(examples, "target") @ _OUTCOMES + _CERTAIN_LOSS
    # Cross-entropy keeps long shots in proportion; equity is what plays are chosen by.
    entropy: Tensor = -(target.clamp(min=0) * logs).sum(-1).mean()
    errors = (logs.exp() - target) @ _POINTS
    return entropy + 2 * _equity_loss(errors), errors


def _cube_errors(model: Model, from_board: Tensor, examples: Array) -> Tensor:
    return model.corrections(from_board, examples) - field(examples, "cube_target")


def _double_loss(errors: Tensor, doubles: Array) -> Tensor:
    """The choice is between the cube as it stands, and the opponent's at twice the stake."""
    is_theirs = field(doubles, "cube_inputs")[:, 1:, _THEIR_CUBE]
    return _equity_loss(errors[:, 0]) + _equity_loss(2 * (errors[:, 1:] * is_theirs).sum(1))


def contact_loss(model: Model, positions: Array, doubles: Array, pairs: Array) -> Tensor:
    """A young run may have no doubles and no pairs yet."""
    alone = np.concatenate([positions, doubles])
    boards, features = (
        np.concatenate([alone[name], *pairs[name].swapaxes(0, 1)]) for name in ("board", "features")
    )
    logs, from_board = model(boards, features)
    cube_errors = _cube_errors(model, from_board[: len(alone)], alone)
    loss = _chances_loss(logs[: len(alone)], alone)[0] + _equity_loss(cube_errors)
    if len(doubles):
        loss = loss + _DOUBLE_WEIGHT * _double_loss(cube_errors[len(positions) :], doubles)
    if len(pairs):
        # A play is chosen by its gap from another, in which any error that they share cancels.
        paired, errors = _chances_loss(torch.stack(logs[len(alone) :].chunk(2), 1), pairs)
        loss = loss + paired + _GAP_WEIGHT * _equity_loss(errors[:, 0] - errors[:, 1])
    return loss / 2


def race_loss(model: Model, races: Array) -> Tensor:
    from_board = model.shared["cube_race"](field(races, "race_features"))
    return _equity_loss(_cube_errors(model, from_board, races))


def ranking_loss(model: Model, rankings: Array) -> Tensor:
    equities = field(rankings, "equities")
    scores = model.pruner_scores(rankings).masked_fill(equities.isinf(), -1e4)
    return nn.functional.cross_entropy(scores, (equities / _RANKING_SCALE).softmax(1))
