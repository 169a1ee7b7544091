"""The network's float weights: their file, and the integers that the kernels run on.

Floats are the source of truth, so that training can resume from the file that is shipped.
"""

import hashlib
from pathlib import Path
from typing import TypeAlias

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from gammonry.engine.layout import (
    ACTIVE,
    BAR,
    BOARD,
    CHANCES,
    CHECKERS,
    FEATURES,
    FIRST,
    FIRST_SHIFT,
    NETWORK,
    PRUNER,
    ROWS,
    SECOND,
    STACK,
    THIRD,
    TILE,
    WAITING,
    Array,
    allocate,
)
from gammonry.rules import GammonryError

Weights: TypeAlias = dict[str, Array]

BUNDLED = Path(__file__).parent / "data" / "network.safetensors"
ENCODING = "1"  # names the inputs' meaning, which the shapes below cannot

SLOTS = np.array([side + point for side in (0, WAITING) for point in range(BAR + 1)])
INPUTS = STACK * len(SLOTS)
TALL_STACK_UNIT = 0.5  # the last input of a slot, for each checker beyond the fourth
FEATURE_UNIT = 1 / 48

_LAYERS = {
    "first": (FIRST, INPUTS),
    "second": (SECOND, FIRST + FEATURES),
    "third": (THIRD, SECOND),
    "output": (CHANCES, THIRD),
    "pruner": (PRUNER, INPUTS),
    "pruner_output": (1, PRUNER),
}
# The peak and the mean of each activation that is rounded, measured on self-play positions.
_CALIBRATION = {"second": FIRST + FEATURES, "third": SECOND}
_SHAPES = {
    **{f"{name}.weight": shape for name, shape in _LAYERS.items()},
    **{f"{name}.bias": shape[:1] for name, shape in _LAYERS.items()},
    **{f"{name}.{kind}": (n,) for name, n in _CALIBRATION.items() for kind in ("peak", "mean")},
}
_INT16 = 32_000  # leaves room for each row's rounding


class WeightsError(GammonryError):
    """A weights file is missing, damaged or made for another network."""


def fingerprint(weights: Weights) -> str:
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].tobytes())
    return digest.hexdigest()[:12]


def write_weights(weights: Weights, path: Path) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(save(weights, {"encoding": ENCODING, "fingerprint": fingerprint(weights)}))
    draft.replace(path)


def read_weights(path: Path = BUNDLED) -> Weights:
    try:
        with safe_open(path, "numpy") as file:
            notes = file.metadata() or {}
            weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise WeightsError(f"cannot read the weights in {path}: {error}") from None
    shapes = {name: values.shape for name, values in weights.items()}
    if notes.get("encoding") != ENCODING or shapes != _SHAPES:
        raise WeightsError(f"the weights in {path} were made for a different network")
    if notes.get("fingerprint") != fingerprint(weights):
        raise WeightsError(f"the weights in {path} are damaged: their fingerprint does not match")
    return weights


def quantise(weights: Weights, margin: float = 2.0) -> Array:
    """Return the network as the kernels read it.

    Inside a search, a play is judged only if the pruner gives it at least exp(-margin) of the
    odds of its favourite.
    """
    exact = {name: values.astype(np.float64) for name, values in weights.items()}
    _sort_by_activity(exact)
    array = allocate(NETWORK)
    network = array[0]

    rows, bias = _rows(exact["first.weight"]), exact["first.bias"]
    fine = 1 << FIRST_SHIFT
    first_step = np.maximum(
        exact["second.peak"][:FIRST] / ACTIVE, _reach(rows, bias) * fine / _INT16
    )
    network["first"] = np.rint(rows * fine / first_step)
    network["first_bias"] = np.rint(bias * fine / first_step) + fine // 2

    steps = {
        "second": np.concatenate([first_step, np.full(FEATURES, FEATURE_UNIT)]),
        "third": np.maximum(exact["third.peak"], 1e-3) / ACTIVE,
    }
    # The kernel truncates the second layer's activations, so half a step is added to round them.
    for name, unit, rounding in (("second", steps["third"], 0.5), ("third", 1.0, 0.0)):
        per_step = exact[f"{name}.weight"] * steps[name]
        scale = np.abs(per_step).max(axis=1) / 127
        whole = np.rint(per_step / scale[:, None])
        # What rounding the weights adds on an average position is taken out of the bias.
        drift = ((whole * scale[:, None] - per_step) * exact[f"{name}.mean"] / steps[name]).sum(1)
        network[name] = whole.reshape(len(whole) // TILE, TILE, -1, 4).transpose(0, 2, 1, 3)
        network[f"{name}_scale"] = scale / unit
        network[f"{name}_bias"] = (exact[f"{name}.bias"] - drift) / unit + rounding
    network["output"][:, :CHANCES] = exact["output.weight"].T
    network["output_bias"][:CHANCES] = exact["output.bias"]

    rows, bias = _rows(exact["pruner.weight"]), exact["pruner.bias"]
    step = _reach(rows, bias) / _INT16
    output = exact["pruner_output.weight"][0] * step
    network["pruner"] = np.rint(rows / step)
    network["pruner_bias"] = np.rint(bias / step)
    per_nat = _INT16 / np.abs(output).sum()  # so that the score fits 31 bits
    network["pruner_output"] = np.rint(output * per_nat)
    network["pruner_margin"] = min(margin * per_nat, 2**31 - 1)
    return array


def _sort_by_activity(weights: Weights) -> None:
    """Put quiet neurons side by side, as the kernels skip four that are all zero."""
    for layer, reader, count in (("first", "second", FIRST), ("second", "third", SECOND)):
        peak, mean = weights[f"{reader}.peak"], weights[f"{reader}.mean"]
        order = np.argsort(mean[:count] / np.maximum(peak[:count], 1e-3))
        for name in (f"{layer}.weight", f"{layer}.bias", f"{reader}.peak", f"{reader}.mean"):
            weights[name][:count] = weights[name][order]
        weights[f"{reader}.weight"][:, :count] = weights[f"{reader}.weight"][:, order]


def _rows(weight: Array) -> Array:
    """A first layer with one row for each checker that a slot can gain."""
    rows = np.zeros((STACK, BOARD, len(weight)))
    rows[:, SLOTS] = weight.T.reshape(STACK, len(SLOTS), -1)
    rows[-1] *= TALL_STACK_UNIT
    return rows.reshape(ROWS, -1)


def _reach(rows: Array, bias: Array) -> Array:
    """A bound on each neuron's sum over every possible board, so that none overflows 16 bits."""
    by_slot = rows.reshape(STACK, BOARD, -1)
    stacks = by_slot[np.minimum(np.arange(CHECKERS), STACK - 1)].cumsum(axis=0)
    bounds = []
    for signed, start in ((stacks, bias), (-stacks, -bias)):
        for side in (slice(WAITING), slice(WAITING, BOARD)):
            # Charge each checker any one price: what no stack can earn above that is bounded too.
            price = np.sort(signed[0, side], axis=0)[-4]
            surplus = signed[:, side] - np.arange(1, CHECKERS + 1)[:, None, None] * price
            start = start + CHECKERS * price + np.maximum(surplus.max(axis=0), 0).sum(axis=0)
        bounds.append(start)
    return np.maximum(*bounds)
