"""Hypothesis strategies for the values of the rules."""

from hypothesis import strategies as st

from gammonry.rules import ROLLS, Cube, CubeOwner, Money, Position, Score, Situation

# Where a side's checkers may stand: anywhere, bearing in or off, or stuck at the back.
REGIONS = [range(1, 26), range(1, 26), range(1, 7), range(1, 10), [1, 2, 3, 4, 5, 6, 24, 25]]


def rolls():
    return st.sampled_from(ROLLS)


@st.composite
def positions(draw):
    """Any possible position of a game still going on, including many that no game reaches."""
    mover = draw(_sides(taken=()))
    opponent = draw(_sides(taken=[25 - point for point in range(1, 25) if mover[point]]))
    return Position(mover, opponent) if draw(st.booleans()) else Position(opponent, mover)


@st.composite
def _sides(draw, taken):
    free = [point for point in draw(st.sampled_from(REGIONS)) if point not in taken] or [25]
    left = draw(st.sampled_from([15, 15, 15, 14, 9, 5, 3, 2, 1]))
    side = [15 - left] + [0] * 25
    while left:
        count = min(left, draw(st.sampled_from([2, 1, 1, 2, 2, 3, 5, 15])))
        side[draw(st.sampled_from(free))] += count
        left -= count
    return tuple(side)


@st.composite
def situations(draw):
    cube = Cube(2 ** draw(st.integers(0, 15)), draw(st.sampled_from(CubeOwner)))
    roll = draw(st.none() | rolls())
    length = draw(st.integers(0, 64))
    points = draw(st.tuples(*[st.integers(0, (length or 500) - 1)] * 2))
    if length:
        away = (length - points[0], length - points[1])
        score = Score(away, crawford=1 in away and draw(st.booleans()))
    else:
        score = Money(
            draw(st.booleans()), draw(st.booleans()), draw(st.sampled_from([None, 2, 64]))
        )
    return Situation(
        draw(positions()),
        roll,
        cube=cube,
        score=score,
        doubled=not roll and cube.owner is not CubeOwner.OPPONENT and draw(st.booleans()),
        points=points,
        bottom_on_roll=draw(st.booleans()),
    )
