"""The network's integer layers as vector code. Every CPU path gives the same integers."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

from gammonry.engine.kernels.ir import (
    I8,
    I16,
    I32,
    I64,
    Builder,
    Value,
    bounded,
    call,
    filled,
    fold,
    instruction,
    load,
    offset,
    pick,
    relu,
    spread,
    store,
    vector,
)
from gammonry.engine.layout import (
    ACTIVE,
    FEATURE_SHIFT,
    FEATURES,
    FIRST,
    FIRST_SHIFT,
    FOURTH,
    LANES,
    PRUNER,
    SECOND,
    THIRD,
    TILE,
)

_WORDS = vector(I16, 32)
_REGISTERS = 6  # of _WORDS: twelve of AVX2's sixteen


class Path(NamedTuple):
    """A way to add, to each of `width` sums, four products of an activation and a weight."""

    name: str
    width: int
    add_products: Callable[[Builder, Value, Value, Value], Value]


def _add_vnni(builder: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    # Older LLVMs take the bytes as 32-bit words, and newer ones translate that form.
    words = (builder.bitcast(octets, sums.type) for octets in (inputs, weights))
    name = f"llvm.x86.avx512.vpdpbusd.{32 * sums.type.count}"
    return call(builder, name, sums.type, sums, *words)


def _add_avx2(builder: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    pairs = call(builder, "llvm.x86.avx2.pmadd.ub.sw", vector(I16, 16), inputs, weights)
    fours = call(builder, "llvm.x86.avx2.pmadd.wd", sums.type, pairs, filled(pairs.type, 1))
    return builder.add(sums, fours)


def _add_ssse3(builder: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    pairs = call(builder, "llvm.x86.ssse3.pmadd.ub.sw.128", vector(I16, 8), inputs, weights)
    fours = call(builder, "llvm.x86.sse2.pmadd.wd", sums.type, pairs, filled(pairs.type, 1))
    return builder.add(sums, fours)


def _add_arm(builder: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    return call(builder, "llvm.aarch64.neon.sdot.v4i32.v16i8", sums.type, sums, inputs, weights)


def _add_portable(builder: Builder, sums: Value, inputs: Value, weights: Value) -> Value:
    # Splitting words by shifts, not shuffles, suits every CPU that has vectors at all.
    def halves(values: Value, bits: int) -> tuple[Value, Value]:
        wide = vector(ir.IntType(2 * bits), values.type.count // 2)
        both, shift = builder.bitcast(values, wide), filled(wide, bits)
        return builder.ashr(builder.shl(both, shift), shift), builder.ashr(both, shift)

    products = map(builder.mul, halves(inputs, 8), halves(weights, 8))
    return builder.add(sums, builder.add(*halves(builder.add(*products), 16)))


VNNI = Path("AVX-512 VNNI", 16, _add_vnni)
AVX_VNNI = Path("AVX-VNNI", 8, _add_vnni)
AVX2 = Path("AVX2", 8, _add_avx2)
SSSE3 = Path("SSSE3", 4, _add_ssse3)
ARM = Path("Arm dot product", 4, _add_arm)
PORTABLE = Path("portable", 4, _add_portable)
X86_PATHS = [PORTABLE, SSSE3, AVX2, AVX_VNNI, VNNI]  # A CPU that has one can run those before it.


def path_for(cpu: str, features: str) -> Path:
    """Choose by LLVM's name for the CPU and its list of features, such as "+avx2,-avx512f"."""
    if cpu.startswith(("apple-m", "neoverse-")):  # on Arm that list leaves the dot product out
        return ARM
    present = set(features.split(","))
    if {"+avx512f", "+avx512bw", "+avx512vnni"} <= present:
        return VNNI
    if "+avx2" in present:
        return AVX_VNNI if "+avxvnni" in present else AVX2
    return SSSE3 if "+ssse3" in present else PORTABLE


PATH = path_for(*cpu_target.target_context.codegen().magic_tuple()[1:])


class _Live(NamedTuple):
    groups: Value
    length: Value


def _live_groups(builder: Builder, active: Value, inputs: int, stride: int) -> _Live:
    """List the groups of four, among the first inputs, that are not all zero in every position."""
    groups = builder.bitcast(cgutils.alloca_once(builder, I64, inputs // 4), I8.as_pointer())

    def note(group: Value, counts: list[Value]) -> list[Value]:
        fours = offset(builder, active, group, 4)
        merged = reduce(builder.or_, (load(builder, I32, fours, n * stride) for n in range(LANES)))
        store(builder, group, offset(builder, groups, counts[0], 8))
        is_live = builder.icmp_unsigned("!=", merged, I32(0))
        return [builder.add(counts[0], builder.zext(is_live, I64))]

    return _Live(groups, fold(builder, I64(inputs // 4), [I64(0)], note)[0])


def dense(inputs: int, neurons: int, path: Path = PATH, features: int = 0) -> Callable[..., Any]:
    """Return the instruction for one int8 layer, on LANES positions at once.

    The last inputs may be `features`, whose products are shifted up.
    """
    plain = inputs - features
    kind = vector(I32, path.width)
    byte_kind = vector(I8, 4 * path.width)
    span = max(TILE, 2 * path.width)  # neurons in one turn of the outer loop

    def pair(
        builder: Builder, sums: Value, active: Value, weights: Value, first: int, live: _Live
    ) -> None:
        # Two vectors of neurons by four positions keeps eight sums in registers.
        neuron_starts = (first, first + path.width)

        def add_group(group: Value, totals: list[Value]) -> list[Value]:
            block = offset(builder, weights, group, 4 * TILE)
            columns = [
                load(builder, byte_kind, block, n // TILE * TILE * inputs + n % TILE * 4)
                for n in neuron_starts
            ]
            added: list[Value] = []
            for lane in range(LANES):
                four = load(builder, I32, offset(builder, active, group, 4), lane * inputs)
                four = builder.bitcast(spread(builder, four, path.width), byte_kind)
                for column in columns:
                    added.append(path.add_products(builder, totals[len(added)], four, column))
            return added

        def add_features(index: Value, totals: list[Value]) -> list[Value]:
            return add_group(builder.add(index, I64(plain // 4)), totals)

        def add_live(index: Value, totals: list[Value]) -> list[Value]:
            return add_group(load(builder, I64, offset(builder, live.groups, index, 8)), totals)

        totals = [filled(kind, 0)] * 2 * LANES
        if features:
            totals = fold(builder, I64(features // 4), totals, add_features)
            totals = [builder.shl(total, filled(kind, FEATURE_SHIFT)) for total in totals]
        totals = fold(builder, live.length, totals, add_live)
        places = [4 * (lane * neurons + n) for lane in range(LANES) for n in neuron_starts]
        for total, place in zip(totals, places, strict=True):
            store(builder, total, sums, place)

    @instruction
    def layer(builder: Builder, sums: Value, active: Value, weights: Value) -> None:
        live = _live_groups(builder, active, plain, inputs)
        with cgutils.for_range(builder, I64(neurons // span)) as loop:
            these_sums = offset(builder, sums, loop.index, 4 * span)
            these_weights = offset(builder, weights, loop.index, span * inputs)
            for first in range(0, span, 2 * path.width):
                pair(builder, these_sums, active, these_weights, first, live)

    return layer


second_layer = dense(FIRST + FEATURES, SECOND, features=FEATURES)
third_layer = dense(SECOND, THIRD)
fourth_layer = dense(THIRD, FOURTH)


def _activation(neurons: int, rounds: bool) -> Callable[..., Any]:
    """Return the instruction that turns a layer's sums into bytes if it `rounds`, or floats."""
    whole, floats = vector(I32, TILE), vector(ir.FloatType(), TILE)

    @instruction
    def activate(builder: Builder, active: Value, sums: Value, scale: Value, bias: Value) -> None:
        with cgutils.for_range(builder, I64(neurons // TILE)) as loop:
            these, scales, biases = (
                offset(builder, a, loop.index, 4 * TILE) for a in (sums, scale, bias)
            )
            out = offset(builder, active, loop.index, TILE if rounds else 4 * TILE)
            for lane in range(LANES):
                values = builder.sitofp(load(builder, whole, these, 4 * lane * neurons), floats)
                values = builder.fmul(values, load(builder, floats, scales))
                values = relu(builder, builder.fadd(values, load(builder, floats, biases)))
                if rounds:
                    steps = builder.fptosi(bounded(builder, values, "<", ACTIVE), whole)
                    store(builder, builder.trunc(steps, vector(I8, TILE)), out, lane * neurons)
                else:
                    store(builder, values, out, 4 * lane * neurons)

    return activate


activate_second = _activation(SECOND, rounds=True)
activate_third = _activation(THIRD, rounds=True)
activate_fourth = _activation(FOURTH, rounds=False)


def _changed(
    builder: Builder, base: Value, table: Value, changes: Value, count: Value, width: int
) -> list[tuple[int, Value]]:
    """Return a first layer's activations after a play, each vector with its first neuron."""
    found: list[tuple[int, Value]] = []
    starts = range(0, width, _WORDS.count)
    for chunk in (starts[i : i + _REGISTERS] for i in range(0, len(starts), _REGISTERS)):

        def change(index: Value, sums: list[Value], chunk: range = chunk) -> list[Value]:
            rows = offset(builder, changes, index, 4)
            for at, apply in ((0, builder.sub), (2, builder.add)):
                row = builder.zext(load(builder, I16, rows, at), I64)
                weights = offset(builder, table, row, 2 * width)
                sums = [
                    apply(total, load(builder, _WORDS, weights, 2 * start))
                    for total, start in zip(sums, chunk, strict=True)
                ]
            return sums

        sums = fold(builder, count, [load(builder, _WORDS, base, 2 * s) for s in chunk], change)
        for start, total in zip(chunk, sums, strict=True):
            found.append(
                (start, call(builder, "llvm.smax.v32i16", _WORDS, total, filled(_WORDS, 0)))
            )
    return found


@instruction
def first_layer(
    builder: Builder, active: Value, base: Value, table: Value, changes: Value, count: Value
) -> None:
    """Write the activations after a play, given the sums `base` before it."""
    for start, sums in _changed(builder, base, table, changes, count, FIRST):
        steps = builder.lshr(sums, filled(_WORDS, FIRST_SHIFT))
        capped = call(builder, "llvm.smin.v32i16", _WORDS, steps, filled(_WORDS, ACTIVE))
        store(builder, builder.trunc(capped, vector(I8, _WORDS.count)), active, start)


@instruction
def pruner_score(
    builder: Builder, output: Value, base: Value, table: Value, changes: Value, count: Value
) -> Value:
    """The whole pruning network: the higher, the likelier that this play is the best."""
    wide = vector(I32, _WORDS.count)
    total = filled(vector(I32, _WORDS.count // 2), 0)
    for start, active in _changed(builder, base, table, changes, count, PRUNER):
        weights = load(builder, _WORDS, output, 2 * start)
        products = builder.mul(builder.sext(active, wide), builder.sext(weights, wide))
        even, odd = (pick(builder, products, range(n, wide.count, 2)) for n in (0, 1))
        total = builder.add(total, builder.add(even, odd))
    return builder.sext(call(builder, "llvm.vector.reduce.add.v16i32", I32, total), I64)
