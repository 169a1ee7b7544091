import functools

import numpy as np
import pytest

from gammonry import Cube, CubeOwner, Money, Position, may_double
from gammonry.engine.cache import read_cached
from gammonry.engine.layout import BEAROFF
from gammonry.engine.tables import bearoff_table, load_or_build
from gammonry.rules import ROLLS


@functools.cache
def chance_to_win(position):
    """By trying every play of every roll, to the end of the game."""
    if position.is_over:
        return 0
    return sum(
        (1 if roll.is_double else 2)
        / 36
        * max(1 - chance_to_win(position.after(play, roll)) for play in position.plays(roll))
        for roll in ROLLS
    )


@pytest.mark.parametrize(
    ("mine", "theirs"), [("6:1 5:2", "1:7"), ("2:2 1:5", "1:7"), ("1:8", "6:1 4:3")]
)
def test_the_one_sided_table_agrees_with_brute_force(engine, mine, theirs):
    position = Position.parse(mine, theirs)
    assert engine.cube(position).chances.win == pytest.approx(chance_to_win(position), abs=1e-3)


@functools.cache
def equity_of_rolling(position, owner):
    """For money, with every later double and take made rightly."""

    def theirs(after):
        cube = Cube(1, owner).swapped()
        if after.is_over:
            return -1
        doubled = min(1, 2 * equity_of_rolling(after, CubeOwner.OPPONENT))
        rolled = equity_of_rolling(after, cube.owner)
        return max(rolled, doubled) if may_double(cube, Money()) else rolled

    return sum(
        (1 if roll.is_double else 2)
        / 36
        * max(-theirs(position.after(play, roll)) for play in position.plays(roll))
        for roll in ROLLS
    )


@pytest.mark.parametrize("owner", CubeOwner)
@pytest.mark.parametrize(("mine", "theirs"), [("6:1 3:1", "5:1 4:1"), ("2:3 1:2", "3:1 1:4")])
def test_small_endings_have_exact_cubeful_equities(engine, mine, theirs, owner):
    position = Position.parse(mine, theirs)
    decision = engine.cube(position, cube=Cube(2, owner))
    assert decision.no_double == pytest.approx(equity_of_rolling(position, owner), abs=1e-6)
    assert decision.chances.win == pytest.approx(chance_to_win(position), abs=1e-6)


def test_certain_results_are_exact(engine):
    assert engine.cube(Position.parse("1:2", "6:15")).chances == (1, 1, 0, 0, 0)
    assert engine.cube(Position.parse("6:14", "1:2")).chances == (0, 0, 0, 0, 0)


def test_a_gammon_is_saved_by_the_rolls_that_bear_one_off(engine):
    # Eleven sixes, 5-1 and 4-2 either way, 2-2 and 3-3.
    chances = engine.cube(Position.parse("6:15", "1:2")).chances
    assert chances.lose_gammon == pytest.approx(1 - 17 / 36)


def test_every_home_board_finishes_within_the_table():
    assert np.allclose(bearoff_table()["rolls"].sum(axis=-1), 1, atol=1e-5)


def test_a_damaged_cache_is_rebuilt(tmp_path):
    path = tmp_path / "bearoff.bin"
    path.write_bytes(b"half a file")
    for table in (load_or_build(path), np.frombuffer(read_cached(path), BEAROFF)):
        for name in ("rolls", "endings"):
            assert (table[name] == bearoff_table()[name]).all()
