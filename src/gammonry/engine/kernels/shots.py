"""What each of a side's rolls can hit or make, worked out for all the rolls at once."""

from dataclasses import dataclass

from llvmlite import ir

from gammonry.engine.kernels.bits import ON_BAR, POINTS
from gammonry.engine.kernels.ir import (
    I32,
    Builder,
    Value,
    call,
    instruction,
    spread,
    store,
    vector,
)

SHOTS, PIPS_LOST, DOUBLE_HITS, POINTING_HITS, NEW_POINTS = range(5)

_KEY_POINTS = 0b111111000  # the three-point to the eight-point
_NO_DIE = 31  # pads the vectors: it carries every checker off the board
_HIGHS = [high for high in range(1, 7) for _ in range(1, high)] + [_NO_DIE]
_LOWS = [low for high in range(1, 7) for low in range(1, high)] + [_NO_DIE]
_DOUBLES = [*range(1, 7), _NO_DIE, _NO_DIE]


@dataclass
class _Masks:
    """A mask of points for each roll. Shifting right by a die moves the checkers on them."""

    builder: Builder
    value: Value

    def of(self, value: Value | int | list[int]) -> "_Masks":
        lanes = self.value.type.count
        if isinstance(value, int | list):
            numbers = value if isinstance(value, list) else [value] * lanes
            return _Masks(self.builder, ir.Constant(self.value.type, numbers))
        return _Masks(self.builder, spread(self.builder, self.builder.trunc(value, I32), lanes))

    def __and__(self, other: "_Masks") -> "_Masks":
        return _Masks(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: "_Masks") -> "_Masks":
        return _Masks(self.builder, self.builder.or_(self.value, other.value))

    def __invert__(self) -> "_Masks":
        return _Masks(self.builder, self.builder.not_(self.value))

    def __rshift__(self, other: "_Masks") -> "_Masks":
        return _Masks(self.builder, self.builder.lshr(self.value, other.value))

    def above(self, number: int = 0) -> "_Masks":
        """Every point where this is above the number, and none elsewhere."""
        found = self.builder.icmp_signed(">", self.value, self.of(number).value)
        return _Masks(self.builder, self.builder.sext(found, self.value.type))

    def but_lowest(self) -> "_Masks":
        return self & _Masks(self.builder, self.builder.sub(self.value, self.of(1).value))

    def rolls(self) -> Value:
        """How many of the masks hold a point."""
        return self.builder.neg(self.above()._total())

    def highest_points(self) -> Value:
        """The sum of each mask's highest point, read from its exponent as a float."""
        floats = vector(ir.FloatType(), self.value.type.count)
        rounded = self.builder.sitofp((self | self.of(1)).value, floats)
        exponents = _Masks(self.builder, self.builder.bitcast(rounded, self.value.type)) >> self.of(
            23
        )
        return self.builder.sub(exponents._total(), I32(127 * floats.count))

    def _total(self) -> Value:
        name = f"llvm.vector.reduce.add.v{self.value.type.count}i32"
        return call(self.builder, name, I32, self.value)


def _two_dice(high: _Masks, *masks: Value) -> list[Value]:
    own, bar, free, blots, spare = map(high.of, masks)
    low = high.of(_LOWS)
    back = own & (high.of(ON_BAR) | ~bar.above())
    by_high, by_low = back >> high & free, back >> low & free
    after_high, after_low = (
        (own & high.of(POINTS) | first) & first.above() & ~bar.above(1)
        for first in (by_high, by_low)
    )
    high_hits, low_hits = (
        (by_high | after_low >> high) & blots,
        (by_low | after_high >> low) & blots,
    )
    hits = high_hits | low_hits
    twice = hits.but_lowest() & high_hits.above() & low_hits.above()
    both = spare >> high & spare >> low & free
    made = both & high.of(_KEY_POINTS) & ~own
    return [
        hits.rolls(),
        hits.highest_points(),
        twice.rolls(),
        (both & blots).rolls(),
        made.rolls(),
    ]


def _doubles(die: _Masks, *masks: Value) -> list[Value]:
    own, bar, free, blots, _ = map(die.of, masks)
    reach = (own & (die.of(ON_BAR) | ~bar.above())) >> die & free
    moves = reach.above()
    for step in range(1, 4):
        reach |= (own & die.of(POINTS) | reach) >> die & free & moves & ~bar.above(step)
    hits = reach & blots
    return [hits.rolls(), hits.highest_points(), hits.but_lowest().rolls(), I32(0), I32(0)]


@instruction
def count_rolls(
    builder: Builder, out: Value, own: Value, bar: Value, free: Value, blots: Value, spare: Value
) -> None:
    """Write five 32-bit sums over the 36 rolls, in the order of the names above.

    `bar` is a count and the rest are masks; `spare` has the points that can give up a checker.
    """
    totals = []
    for count, dice in ((_two_dice, _HIGHS), (_doubles, _DOUBLES)):
        masks = _Masks(builder, ir.Constant(vector(I32, len(dice)), dice))
        totals.append(count(masks, own, bar, free, blots, spare))
    for index, (mixed, double) in enumerate(zip(*totals, strict=True)):
        store(builder, builder.add(builder.add(mixed, mixed), double), out, 4 * index)
