"""The small layers, in floats. The order of each sum is fixed, so all CPUs round alike."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir

from gammonry.engine.kernels.ir import (
    I64,
    Builder,
    Value,
    bounded,
    filled,
    fold,
    instruction,
    load,
    offset,
    relu,
    spread,
    store,
    vector,
)
from gammonry.engine.layout import (
    CONTEXT,
    CUBE_INPUTS,
    CUBE_LANES,
    CUBE_NEURONS,
    CUBE_TERMS,
    FOURTH,
    OUTPUTS,
    PRUNER,
    RACE_FEATURES,
    RACE_FIRST,
    RACE_SECOND,
    SPARES,
    TILE,
)

Activation = Callable[[Builder, Value], Value]

_FLOAT = ir.FloatType()
_SUREST = 15  # a logit: only what no dice can change is called certain
_SQUARINGS = 6


def _linear(_: Builder, sums: Value) -> Value:
    return sums


def _sigmoid(builder: Builder, sums: Value) -> Value:
    """LLVM has no exponential on vectors, so this squares the series for a small power."""
    logits = bounded(builder, bounded(builder, sums, ">", -_SUREST), "<", _SUREST)
    power = one = filled(sums.type, 1)
    for term in (4, 3, 2, 1):
        step = builder.fmul(logits, filled(sums.type, -1 / (term << _SQUARINGS)))
        power = builder.fadd(one, builder.fmul(power, step))
    for _ in range(_SQUARINGS):
        power = builder.fmul(power, power)
    return builder.fdiv(one, builder.fadd(one, power))


def _silu(builder: Builder, sums: Value) -> Value:
    return builder.fmul(sums, _sigmoid(builder, sums))


def _dense(inputs: int, neurons: int, activation: Activation = _linear) -> Callable[..., Any]:
    kind, tiles = vector(_FLOAT, TILE), range(0, 4 * neurons, 4 * TILE)
    chains = max(4 // len(tiles), 1)  # sums for each tile, so that none waits for the last

    @instruction
    def layer(builder: Builder, out: Value, active: Value, weights: Value, bias: Value) -> None:
        def add_inputs(index: Value, sums: list[Value]) -> list[Value]:
            these = offset(builder, active, index, 4 * chains)
            rows = offset(builder, weights, index, 4 * chains * neurons)
            products = (
                builder.fmul(
                    spread(builder, load(builder, _FLOAT, these, 4 * n), TILE),
                    load(builder, kind, rows, 4 * n * neurons + tile),
                )
                for n in range(chains)
                for tile in tiles
            )
            return list(map(builder.fadd, sums, products))

        start = [load(builder, kind, bias, tile) for tile in tiles]
        start += [filled(kind, 0)] * (chains - 1) * len(tiles)
        sums = fold(builder, I64(inputs // chains), start, add_inputs)
        for index, tile in enumerate(tiles):
            total = reduce(builder.fadd, sums[index :: len(tiles)])
            store(builder, activation(builder, total), out, tile)

    return layer


output_layer = _dense(FOURTH, OUTPUTS)
pruner_context_layer = _dense(CONTEXT, PRUNER)
cube_race_layer = _dense(RACE_FEATURES, OUTPUTS)
race_second_layer = _dense(RACE_FIRST, RACE_SECOND, _silu)
race_output_layer = _dense(RACE_SECOND, 2 * SPARES, _sigmoid)


@instruction
def race_first_layer(
    builder: Builder, out: Value, rows: Value, count: Value, weights: Value, bias: Value
) -> None:
    """Add up so many rows of the weights."""
    kind = vector(_FLOAT, RACE_FIRST)

    def add_row(index: Value, sums: list[Value]) -> list[Value]:
        row = load(builder, I64, offset(builder, rows, index, 8))
        added = load(builder, kind, offset(builder, weights, row, 4 * RACE_FIRST))
        return [builder.fadd(sums[0], added)]

    (total,) = fold(builder, count, [load(builder, kind, bias)], add_row)
    store(builder, _silu(builder, total), out)


@instruction
def cube_layers(
    builder: Builder,
    corrections: Value,
    inputs: Value,
    terms: Value,
    from_board: Value,
    weights: Value,
    output: Value,
) -> None:
    """The cube network, on every state of the cube at once: it weighs each state's terms."""
    kind = vector(_FLOAT, CUBE_LANES)

    def weight(address: Value, index: int) -> Value:
        return spread(builder, load(builder, _FLOAT, address, 4 * index), CUBE_LANES)

    def row(address: Value, index: int) -> Value:
        return load(builder, kind, address, 4 * CUBE_LANES * index)

    def add_neuron(neuron: Value, shares: list[Value]) -> list[Value]:
        own = offset(builder, weights, neuron, 4 * CUBE_INPUTS)
        products = (builder.fmul(weight(own, n), row(inputs, n)) for n in range(CUBE_INPUTS))
        total = reduce(builder.fadd, products, weight(offset(builder, from_board, neuron, 4), 0))
        active = relu(builder, total)
        outgoing = offset(builder, output, neuron, 4)
        return [
            builder.fadd(share, builder.fmul(active, weight(outgoing, term * (CUBE_NEURONS + 1))))
            for term, share in enumerate(shares)
        ]

    biases = [weight(output, n * (CUBE_NEURONS + 1) + CUBE_NEURONS) for n in range(CUBE_TERMS)]
    shares = fold(builder, I64(CUBE_NEURONS), biases, add_neuron)
    weighed = (builder.fmul(share, row(terms, term)) for term, share in enumerate(shares))
    store(builder, reduce(builder.fadd, weighed), corrections)
