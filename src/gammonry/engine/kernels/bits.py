"""Boards as bit masks, in which bit n is point n, and whole-board copies."""

from llvmlite import ir

from gammonry.engine.kernels.ir import (
    I8,
    I16,
    I32,
    I64,
    Builder,
    Value,
    call,
    instruction,
    load,
    offset,
    pick,
    spread,
    store,
    vector,
)
from gammonry.engine.layout import BAR, WAITING

POINTS = (1 << BAR) - 2
HOME = 0b1111110
ON_BAR = 1 << BAR

_SIDE = vector(I8, WAITING)


def _holding(builder: Builder, counts: Value, least: Value) -> Value:
    found = builder.icmp_signed(">=", counts, spread(builder, builder.trunc(least, I8), WAITING))
    return builder.zext(builder.bitcast(found, I32), I64)


@instruction
def held(builder: Builder, board: Value, side: Value, least: Value) -> Value:
    """The points, bar included, on which `side` has at least so many checkers."""
    mask = _holding(builder, load(builder, _SIDE, offset(builder, board, side)), least)
    return builder.and_(mask, I64(POINTS | ON_BAR))


@instruction
def held_against(builder: Builder, board: Value, side: Value, least: Value) -> Value:
    """The same for the other side, in `side`'s numbering. Their bar is bit 0."""
    counts = load(builder, _SIDE, offset(builder, board, builder.xor(side, I64(WAITING))))
    facing = pick(builder, counts, [*range(BAR, -1, -1), *range(BAR + 1, WAITING)])
    return builder.and_(_holding(builder, facing, least), I64(POINTS | 1))


@instruction
def highest(builder: Builder, mask: Value) -> Value:
    """The highest bit's number; -1 for none."""
    return builder.sub(I64(63), call(builder, "llvm.ctlz.i64", I64, mask, ir.IntType(1)(0)))


@instruction
def lowest(builder: Builder, mask: Value) -> Value:
    """The lowest bit's number; 64 for none."""
    return call(builder, "llvm.cttz.i64", I64, mask, ir.IntType(1)(0))


@instruction
def count(builder: Builder, mask: Value) -> Value:
    return call(builder, "llvm.ctpop.i64", I64, mask)


@instruction
def pips(builder: Builder, board: Value, side: Value, goal: Value) -> Value:
    """The pips that `side` needs to bring every checker to the point `goal`, or past it."""
    wide = vector(I16, WAITING)
    goals = spread(builder, builder.trunc(goal, I16), WAITING)
    points = ir.Constant(wide, list(range(WAITING)))
    distances = call(builder, "llvm.usub.sat.v32i16", wide, points, goals)
    counts = builder.zext(load(builder, _SIDE, offset(builder, board, side)), wide)
    total = call(builder, "llvm.vector.reduce.add.v32i16", I16, builder.mul(counts, distances))
    return builder.zext(total, I64)


@instruction
def copy_board(builder: Builder, target: Value, source: Value) -> None:
    for side in (0, WAITING):
        store(builder, load(builder, _SIDE, source, side), target, side)


@instruction
def copy_swapped(builder: Builder, target: Value, source: Value) -> None:
    """Copy a board, and put the other side on roll."""
    on_roll, waiting = load(builder, _SIDE, source), load(builder, _SIDE, source, WAITING)
    store(builder, waiting, target)
    store(builder, on_roll, target, WAITING)


@instruction
def copy_changes(builder: Builder, target: Value, source: Value) -> None:
    store(builder, load(builder, vector(I8, 32), source), target)
