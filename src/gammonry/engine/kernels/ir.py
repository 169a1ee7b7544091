"""Shorthand for the LLVM code that Numba cannot write by itself."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

Value: TypeAlias = Any
Type: TypeAlias = Any
Builder: TypeAlias = Any

I8, I16, I32, I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))


def instruction(emit: Callable[..., Value]) -> Callable[..., Any]:
    """Make `emit(builder, *arguments)` callable from kernels.

    An array arrives as the address of its first byte and an integer as 64 bits. `emit` is
    annotated to return None, or else returns a 64-bit integer.
    """
    signature = inspect.signature(emit)
    result = types.void if signature.return_annotation is None else types.int64

    def generate(context: Any, builder: Builder, typed: Any, arguments: Sequence[Value]) -> Value:
        def lower(kind: Any, argument: Value) -> Value:
            if isinstance(kind, types.Array):
                data = context.make_array(kind)(context, builder, argument).data
                return builder.bitcast(data, I8.as_pointer())
            return context.cast(builder, argument, kind, types.int64)

        return emit(builder, *map(lower, typed.args, arguments))

    def typing(_: Any, *kinds: Any) -> Any:
        return result(*kinds), generate

    typing.__name__ = emit.__name__
    typing.__signature__ = signature  # type: ignore[attr-defined]
    return intrinsic(typing)  # type: ignore[no-any-return]


def vector(element: Type, count: int) -> Type:
    return ir.VectorType(element, count)


def filled(kind: Type, number: float) -> Value:
    return ir.Constant(kind, [number] * kind.count)


def offset(builder: Builder, address: Value, index: Value | int, stride: int = 1) -> Value:
    index = I64(index) if isinstance(index, int) else index
    return builder.gep(address, [builder.mul(index, I64(stride))])


def load(builder: Builder, kind: Type, address: Value, at: int = 0) -> Value:
    return builder.load(builder.bitcast(offset(builder, address, at), kind.as_pointer()), align=1)


def store(builder: Builder, value: Value, address: Value, at: int = 0) -> None:
    target = builder.bitcast(offset(builder, address, at), value.type.as_pointer())
    builder.store(value, target, align=1)


def pick(builder: Builder, values: Value, places: Iterable[int]) -> Value:
    chosen = list(places)
    return builder.shuffle_vector(values, values, ir.Constant(vector(I32, len(chosen)), chosen))


def spread(builder: Builder, value: Value, count: int) -> Value:
    single = builder.insert_element(ir.Constant(vector(value.type, 1), None), value, I32(0))
    return pick(builder, single, [0] * count)


def bounded(builder: Builder, floats: Value, comparison: str, bound: float) -> Value:
    """Each float where the comparison with the bound holds, and the bound elsewhere."""
    bounds = filled(floats.type, bound)
    return builder.select(builder.fcmp_ordered(comparison, floats, bounds), floats, bounds)


def relu(builder: Builder, floats: Value) -> Value:
    return bounded(builder, floats, ">", 0)


def call(builder: Builder, name: str, result: Type, *arguments: Value) -> Value:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def fold(
    builder: Builder,
    count: Value,
    initial: list[Value],
    step: Callable[[Value, list[Value]], list[Value]],
) -> list[Value]:
    """Run `step(index, values)` count times, with the values carried in registers."""
    slots = [cgutils.alloca_once_value(builder, value) for value in initial]
    with cgutils.for_range(builder, count) as loop:
        stepped = step(loop.index, [builder.load(slot) for slot in slots])
        for slot, value in zip(slots, stepped, strict=True):
            builder.store(value, slot)
    return [builder.load(slot) for slot in slots]
