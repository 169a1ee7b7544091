import functools

import numpy as np
import pytest

from gammonry import Position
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
    ("mine", "theirs"), [("6:1 3:1", "4:1 1:1"), ("2:2 1:2", "1:4"), ("5:2", "2:3")]
)
def test_the_table_agrees_with_brute_force(engine, mine, theirs):
    position = Position.parse(mine, theirs)
    assert engine.cube(position).chances.win == pytest.approx(chance_to_win(position), abs=1e-3)


def test_certain_results_are_exact(engine):
    assert engine.cube(Position.parse("1:2", "6:15")).chances == (1, 1, 0, 0, 0)
    assert engine.cube(Position.parse("6:14", "1:2")).chances == (0, 0, 0, 0, 0)


def test_a_gammon_is_saved_by_the_rolls_that_bear_one_off(engine):
    # Eleven sixes, 5-1 and 4-2 either way, 2-2 and 3-3.
    chances = engine.cube(Position.parse("6:15", "1:2")).chances
    assert chances.lose_gammon == pytest.approx(1 - 17 / 36)


def test_every_home_board_finishes_within_the_table():
    assert np.allclose(bearoff_table()["finish"].sum(axis=-1), 1, atol=1e-5)
    assert np.allclose(bearoff_table()["start"].sum(axis=-1), 1, atol=1e-5)


def test_a_damaged_cache_is_rebuilt(tmp_path):
    path = tmp_path / "bearoff.bin"
    path.write_bytes(b"half a file")
    assert load_or_build(path).tobytes() == bearoff_table().tobytes()
    assert path.read_bytes()[4:] == bearoff_table().tobytes()
