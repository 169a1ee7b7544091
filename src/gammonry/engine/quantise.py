"""From float weights to the records that the kernels run on."""

import numpy as np

from gammonry.engine.layout import (
    ACTIVE,
    BAR,
    BOARD,
    CHANCES,
    CHECKERS,
    FIRST,
    FIRST_SHIFT,
    NETWORK,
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
    network["first"] = np.rint(_rows(exact["first.weight"]) * per_sum)
    network["first_bias"] = np.rint(exact["first.bias"] * per_sum) + fine // 2

    # The kernel truncates the activations that are bytes, so half a step is added to round them.
    for name, unit, rounding in (
        ("second", steps["third"], 0.5),
        ("third", steps["fourth"], 0.5),
        ("fourth", 1.0, 0.0),
    ):
        per_step = exact[f"{name}.weight"] * steps[name]
        scale = np.abs(per_step).max(axis=1, initial=1e-12) / LARGEST_WEIGHT
        whole = np.rint(per_step / scale[:, None])
        # What rounding the weights adds on an average position is taken out of the bias.
        drift = ((whole * scale[:, None] - per_step) * exact[f"{name}.mean"] / steps[name]).sum(1)
        network[name] = whole.reshape(len(whole) // TILE, TILE, -1, 4).transpose(0, 2, 1, 3)
        network[f"{name}_scale"] = scale / unit
        network[f"{name}_bias"] = (exact[f"{name}.bias"] - drift) / unit + rounding
    for layer, field, outputs in (
        ("output", "output", slice(CHANCES)),
        ("cube_board", "output", slice(CHANCES, None)),
        ("cube_race", "cube_race", slice(CHANCES, None)),
    ):
        network[field][:, outputs] = exact[f"{layer}.weight"].T
        network[f"{field}_bias"][outputs] = exact[f"{layer}.bias"]
    network["cube_state"] = exact["cube_state.weight"]
    for field in ("output_bias", "cube_race_bias"):
        network[field][CHANCES:] += exact["cube_state.bias"]
    network["cube_output"] = np.column_stack(
        [exact["cube_output.weight"], exact["cube_output.bias"]]
    )

    rows, bias = _rows(exact["pruner.weight"]), exact["pruner.bias"]
    step = np.maximum(_reach(rows, bias), _QUIET) / _INT16
    output = exact["pruner_output.weight"][0] * step
    network["pruner"] = np.rint(rows / step)
    network["pruner_bias"] = np.rint(bias / step)
    per_nat = _INT16 / np.abs(output).sum()  # so that the score fits 31 bits
    network["pruner_output"] = np.rint(output * per_nat)
    network["pruner_margin"] = min(margin * per_nat, 2**31 - 1)
    return array


def input_steps(weights: Weights) -> dict[str, Array]:
    """For each layer whose inputs are bytes, what one step of each input is worth."""
    peaks = {name: weights[f"{name}.peak"].astype(np.float64) for name in ROUNDED}
    steps = {name: np.maximum(peak, _QUIET) / ACTIVE for name, peak in peaks.items()}
    reach = _reach(_rows(weights["first.weight"]), weights["first.bias"].astype(np.float64))
    steps["second"][:FIRST] = np.maximum(steps["second"][:FIRST], reach * 2**FIRST_SHIFT / _INT16)
    steps["second"][FIRST:] = FEATURE_UNIT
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
        for name in (f"{layer}.weight", f"{layer}.bias", f"{reader}.peak", f"{reader}.mean"):
            weights[name][:count] = weights[name][order]
        weights[f"{reader}.weight"][:, :count] = weights[f"{reader}.weight"][:, order]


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
