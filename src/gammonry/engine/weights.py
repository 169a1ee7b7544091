"""The networks' float weights, and their files.

Floats are the source of truth, so that training can go on from the file that is shipped.
"""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from gammonry.engine.layout import (
    BAR,
    CHANCES,
    CONTEXT,
    CUBE_INPUTS,
    CUBE_NEURONS,
    CUBE_TERMS,
    FEATURES,
    FIRST,
    FOURTH,
    PHASE_BUCKETS,
    PHASES,
    PRUNER,
    RACE_FEATURES,
    RACE_FIRST,
    RACE_SECOND,
    SECOND,
    SPARES,
    STACK,
    THIRD,
    WAITING,
    Array,
)
from gammonry.formats.saving import saving
from gammonry.rules import GammonryError
from gammonry.text import Message

Weights: TypeAlias = dict[str, Array]
Layers: TypeAlias = Mapping[str, tuple[int, int]]  # each one's neurons and inputs

BUNDLED = Path(__file__).parent / "data" / "network.safetensors"
BUNDLED_RACE = BUNDLED.with_name("race.safetensors")
ENCODING = "1"  # names the inputs' meaning, which the shapes below cannot

SLOTS = np.array([side + point for side in (0, WAITING) for point in range(BAR + 1)])
INPUTS = STACK * len(SLOTS)
TALL_STACK_UNIT = 0.5  # the last input of a slot, for each checker beyond the fourth
FEATURE_UNIT = 1 / 48

_WIDTHS = {"first": FIRST, "second": SECOND, "third": THIRD, "fourth": FOURTH}
_OPTIONAL = ("pruner_context", "cube_board", "cube_race", "cube_state", "cube_output")


def _layers(first: int, second: int, third: int, fourth: int) -> Layers:
    return {
        "first": (first, INPUTS),
        "second": (second, first + FEATURES),
        "third": (third, second),
        "fourth": (fourth, third),
        "output": (CHANCES, fourth),
        "pruner": (PRUNER, INPUTS),
        "pruner_output": (1, PRUNER),
        "pruner_context": (PRUNER, CONTEXT),
        "cube_board": (CUBE_NEURONS, fourth),
        "cube_race": (CUBE_NEURONS, RACE_FEATURES),
        "cube_state": (CUBE_NEURONS, CUBE_INPUTS),
        "cube_output": (CUBE_TERMS, CUBE_NEURONS),
    }


LAYERS = _layers(**_WIDTHS)
# A file also has the peak and the mean of each of these layers' inputs, which are rounded.
ROUNDED = ("second", "third", "fourth")
BUCKETED = (*ROUNDED, "output", "cube_board")
# These have more axes in front, for their copies. Where a file lacks one, its copies are alike.
COPIES = {"first": (PHASES,), **dict.fromkeys(BUCKETED, (PHASES, PHASE_BUCKETS))}
RACE_LAYERS = {
    "first": (RACE_FIRST, INPUTS // 2),
    "second": (RACE_SECOND, RACE_FIRST),
    "output": (2 * SPARES, RACE_SECOND),
}


def _shapes(
    layers: Layers, rounded: Sequence[str] = ROUNDED, lacking_axes: int = 0
) -> dict[str, tuple[int, ...]]:
    whole = {name: COPIES.get(name, ())[lacking_axes:] + shape for name, shape in layers.items()}
    return {
        **{f"{name}.weight": shape for name, shape in whole.items()},
        **{f"{name}.bias": shape[:-1] for name, shape in whole.items()},
        **{f"{name}.{kind}": layers[name][1:] for name in rounded for kind in ("peak", "mean")},
    }


def _shapes_of(weights: Weights) -> dict[str, tuple[int, ...]]:
    return {name: values.shape for name, values in weights.items()}


class WeightsError(GammonryError):
    """A weights file is missing, damaged or made for another network."""


def fingerprint(weights: Weights) -> str:
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].tobytes())
    return digest.hexdigest()[:12]


def write_weights(weights: Weights, path: Path, notes: Mapping[str, str] | None = None) -> None:
    identity = {"encoding": ENCODING, "fingerprint": fingerprint(weights)}
    # The library writes an array's memory as it lies, whatever the order of its axes.
    in_order = {name: np.ascontiguousarray(values) for name, values in weights.items()}
    with saving(path) as file:
        file.write(save(in_order, {**(notes or {}), **identity}))


def read_weights(path: Path = BUNDLED) -> Weights:
    """The network may be smaller than the engine's, and may lack what was added later."""
    weights = _read(path)[0]
    if not _fits(weights):
        raise WeightsError(
            Message("the weights in %(path)s were made for a different network", path=path)
        )
    return weights


def read_notes(path: Path = BUNDLED) -> dict[str, str]:
    """What the file says of itself, such as the training that went into it."""
    return _read(path)[1]


def read_race_weights(path: Path = BUNDLED_RACE) -> Weights:
    weights = _read(path)[0]
    if _shapes_of(weights) != _shapes(RACE_LAYERS, (), lacking_axes=2):
        raise WeightsError(
            Message("the weights in %(path)s are not those of the race network", path=path)
        )
    return weights


def _read(path: Path) -> tuple[Weights, dict[str, str]]:
    try:
        with safe_open(path, "numpy") as file:
            notes = file.metadata() or {}
            weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise WeightsError(
            Message("cannot read the weights in %(path)s: %(cause)s", path=path, cause=error)
        ) from None
    if notes.get("encoding") != ENCODING:
        raise WeightsError(
            Message("the weights in %(path)s were made for a different network", path=path)
        )
    if notes.get("fingerprint") != fingerprint(weights):
        raise WeightsError(
            Message(
                "the weights in %(path)s are damaged: their fingerprint does not match", path=path
            )
        )
    return weights, notes


def _fits(weights: Weights) -> bool:
    weights = _deepened(weights)
    widths = {name: np.atleast_1d(weights.get(f"{name}.bias", [])).shape[-1] for name in _WIDTHS}
    layers = {
        name: shape
        for name, shape in _layers(**widths).items()
        if f"{name}.bias" in weights or name not in _OPTIONAL
    }
    is_narrow = all(widths[name] <= most for name, most in _WIDTHS.items())
    return is_narrow and _shapes_of(weights) in [_shapes(layers, lacking_axes=n) for n in range(3)]


def _deepened(weights: Weights) -> Weights:
    """A network of three layers gains one, before its last, that passes its inputs on unchanged."""
    if "fourth.bias" in weights or "third.peak" not in weights:
        return weights
    moved = {name.replace("third", "fourth"): values for name, values in weights.items()}
    inputs = weights["third.peak"].size
    return weights | moved | {"third.weight": np.eye(inputs), "third.bias": np.zeros(inputs)}


def grown(weights: Weights, fresh: Weights | None = None) -> Weights:
    """The same network at the engine's full size, which is how a run grows one.

    New neurons have the `fresh` weights, or none. No neuron that was there listens to them yet.
    """
    wide = {name: np.zeros(shape, np.float32) for name, shape in _shapes(LAYERS).items()}
    for name, values in (fresh or {}).items():
        wide[name][:] = values
    for name, values in _deepened(weights).items():
        if name.endswith(".bias"):
            wide[name][..., : values.shape[-1]] = values
            continue
        # A layer's inputs are its last axis, where the features come after the first layer.
        inputs = np.arange(values.shape[-1])
        if name.startswith("second."):
            inputs[-FEATURES:] = np.arange(FIRST, FIRST + FEATURES)
        known = wide[name][..., : values.shape[-2], :] if values.ndim > 1 else wide[name]
        known[:] = 0
        known[..., inputs] = values
    return wide
