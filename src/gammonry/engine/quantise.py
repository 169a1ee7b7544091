"""From float weights to the records that the kernels run on."""

import numpy as np

from gammonry.engine.layout import (
    ACTIVE,
    BAR,
    BOARD,
    CHANCES,
    CHECKERS,
    FEATURE_SHIFT,
    FEATURES,
    FIRST,
    FIRST_SHIFT,
    NETWORK,
    PHASE_BUCKETS,
    PHASES,
    RACE,
    ROWS,
    SECOND,
    STACK,
    THIRD,
    TILE,
    WAITING,
    Array,
    allocate,
)
from gammonry.engine.weights import (
    FEATURE_UNIT,
    ROUNDED,
    SLOTS,
    TALL_STACK_UNIT,
    Weights,
    grown,
)

LARGEST_WEIGHT = 127

_INT16 = 32_000  # leaves room for each row's rounding
_QUIET = 1e-3  # the least peak that a neuron is given: a dead one has none


def quantise(weights: Weights, margin: float = 2.0) -> Array:
    """Return the network as the kernels read it.

    Inside a search, a play is judged only if the pruner gives it at least exp(-margin) of the
    odds of its favourite.
    """
    exact = {name: values.astype(np.float64) for name, values in grown(weights).items()}
    _sort_by_activity(exact)
    array = allocate(NETWORK)
    network = array[0]

    steps, fine = input_steps(exact), 1 << FIRST_SHIFT
    per_sum = fine / steps["second"][:FIRST]
    network["first"] = [np.rint(_rows(weight) * per_sum) for weight in exact["first.weight"]]
    network["first_bias"] = np.rint(exact["first.bias"] * per_sum) + fine // 2

    # The kernel truncates the activations that are bytes, so half a step is added to round them.
    buckets = network["buckets"].reshape(PHASES, PHASE_BUCKETS)
    for name, unit, rounding in (
        ("second", steps["third"], 0.5),
        ("third", steps["fourth"], 0.5),
        ("fourth", 1.0, 0.0),
    ):
        units = weight_units(steps, name)
        per_step = exact[f"{name}.weight"] * units
        scale = np.abs(per_step).max(axis=-1, initial=1e-12) / LARGEST_WEIGHT
        whole = np.rint(per_step / scale[..., None])
        # What rounding the weights adds on an average position is taken out of the bias.
        drift = (whole * scale[..., None] - per_step) * exact[f"{name}.mean"] / units
        tiles = whole.reshape(*buckets.shape, -1, TILE, whole.shape[-1] // 4, 4)
        buckets[name] = tiles.swapaxes(-3, -2)
        buckets[f"{name}_scale"] = scale / unit
        buckets[f"{name}_bias"] = (exact[f"{name}.bias"] - drift.sum(-1)) / unit + rounding
    for layer, record, field, outputs in (
        ("output", buckets, "output", slice(CHANCES)),
        ("cube_board", buckets, "output", slice(CHANCES, None)),
        ("cube_race", network, "cube_race", slice(CHANCES, None)),
    ):
        record[field][..., outputs] = exact[f"{layer}.weight"].swapaxes(-1, -2)
        record[f"{field}_bias"][..., outputs] = exact[f"{layer}.bias"]
    network["cube_state"] = exact["cube_state.weight"]
    for biases in (buckets["output_bias"], network["cube_race_bias"]):
        biases[..., CHANCES:] += exact["cube_state.bias"]
    network["cube_output"] = np.column_stack(
        [exact["cube_output.weight"], exact["cube_output.bias"]]
    )

    rows, bias = _rows(exact["pruner.weight"]), exact["pruner.bias"]
    step = np.maximum(_reach(rows, bias), _QUIET) / _INT16
    network["pruner"] = np.rint(rows / step)
    network["pruner_bias"] = np.rint(bias / step)
    output = exact["pruner_output.weight"][0] + exact["pruner_context.bias"]
    network["pruner_output"] = output * step
    network["pruner_context"] = exact["pruner_context.weight"].T * step
    network["pruner_context"][:FEATURES] *= FEATURE_UNIT
    network["pruner_margin"] = margin
    return array


def input_steps(weights: Weights) -> dict[str, Array]:
    """For each layer whose inputs are bytes, what one step of each input is worth."""
    peaks = {name: weights[f"{name}.peak"].astype(np.float64) for name in ROUNDED}
    steps = {name: np.maximum(peak, _QUIET) / ACTIVE for name, peak in peaks.items()}
    for finest in map(finest_steps, weights["first.weight"], weights["first.bias"]):
        steps["second"][:FIRST] = np.maximum(steps["second"][:FIRST], finest)
    steps["second"][FIRST:] = FEATURE_UNIT
    return steps


def weight_units(steps: dict[str, Array], layer: str) -> Array:
    """What one of each input is worth to the kernel, which shifts the features' products up."""
    units = steps[layer].copy()
    units[FIRST:] /= 1 << FEATURE_SHIFT
    return units


def finest_steps(weight: Array, bias: Array) -> Array:
    """The least step that each of the first layer's neurons can have, if no sum is to overflow."""
    steps: Array = _reach(_rows(weight), bias.astype(np.float64)) * 2**FIRST_SHIFT / _INT16
    return steps


def _sort_by_activity(weights: Weights) -> None:
    """Put quiet neurons side by side, as the kernels skip four that are all zero."""
    for layer, reader, count in (
        ("first", "second", FIRST),
        ("second", "third", SECOND),
        ("third", "fourth", THIRD),
    ):
        peak, mean = weights[f"{reader}.peak"], weights[f"{reader}.mean"]
        order = np.argsort(mean[:count] / np.maximum(peak[:count], _QUIET))
        weights[f"{layer}.weight"] = weights[f"{layer}.weight"][..., order, :]
        for name in (f"{layer}.bias", f"{reader}.weight", f"{reader}.peak", f"{reader}.mean"):
            weights[name][..., :count] = weights[name][..., order]


def _rows(weight: Array) -> Array:
    """A first layer with one row for each checker that a slot can gain."""
    rows = np.zeros((STACK, BOARD, len(weight)))
    rows[:, SLOTS] = weight.T.reshape(STACK, len(SLOTS), -1)
    rows[-1] *= TALL_STACK_UNIT
    return rows.reshape(ROWS, -1)


def _stacks(rows: Array) -> Array:
    """From the row of a slot's nth checker to the sum for a stack of n."""
    sums: Array = rows[np.minimum(np.arange(CHECKERS), STACK - 1)].cumsum(axis=0)
    return sums


def _reach(rows: Array, bias: Array) -> Array:
    """A bound on each neuron's sum over every possible board, so that none overflows 16 bits."""
    stacks = _stacks(rows.reshape(STACK, BOARD, -1))
    bounds = []
    for signed, start in ((stacks, bias), (-stacks, -bias)):
        for side in (slice(WAITING), slice(WAITING, BOARD)):
            # Charge each checker any one price: what no stack can earn above that is bounded too.
            price = np.sort(signed[0, side], axis=0)[-4]
            surplus = signed[:, side] - np.arange(1, CHECKERS + 1)[:, None, None] * price
            start = start + CHECKERS * price + np.maximum(surplus.max(axis=0), 0).sum(axis=0)
        bounds.append(start)
    return np.maximum(*bounds)


def race_record(weights: Weights) -> Array:
    """Return the race network as the kernels read it."""
    array = allocate(RACE)
    race = array[0]
    rows = weights["first.weight"].T.reshape(STACK, BAR + 1, -1).astype(np.float64)
    rows[-1] *= TALL_STACK_UNIT
    race["first"][:, 1:] = _stacks(rows).swapaxes(0, 1)
    race["first_bias"] = weights["first.bias"]
    for name in ("second", "output"):
        race[name] = weights[f"{name}.weight"].T
        race[f"{name}_bias"] = weights[f"{name}.bias"]
    return array
