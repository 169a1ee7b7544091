import functools
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gammonry import Position, Score
from gammonry.engine.boards import position_of
from gammonry.engine.kernels.races import _MISSES
from gammonry.engine.layout import START
from gammonry.engine.tables import bearoff_table
from gammonry.rules import ROLLS
from gammonry.rules.result import result_against
from gammonry.training.starts import starting_board


@pytest.mark.parametrize(
    ("mover", "opponent", "chances"),
    [
        ("1:2", "12:14", (1, 0, 0, 0, 0)),
        ("2:2 1:2", "12:15", (1, 1, 0, 0, 0)),
        ("1:2", "23:1 12:14", (1, 1, 1, 0, 0)),
        ("8:1", "13:5 9:10", (1, 1, 0, 0, 0)),
        ("13:5 9:10", "3:2 2:2", (0, 0, 0, 1, 0)),
        ("7:1 6:4 5:5", "1:3", (0, 0, 0, 0, 0)),
    ],
)
def test_a_certain_result_is_exact_at_any_depth(engine, mover, opponent, chances):
    for ply in (0, 1):
        assert engine.cube(Position.parse(mover, opponent), ply=ply).chances == chances


@pytest.mark.parametrize("ply", [0, 2])
def test_a_stacked_race_is_counted_rightly(engine, ply):
    stacked = Position.parse("7:15", "7:5 6:5 5:5")
    assert engine.cube(stacked, ply=ply).chances.win == pytest.approx(0.169, abs=0.005)


def test_races_of_any_shape_agree_with_their_rollouts(engine):
    random, errors = Random(1), []
    while len(errors) < 40:
        race = position_of(starting_board("race", random))
        win = engine.cube(race).chances.win
        if 0.1 < win < 0.9:
            (line,) = engine.rollout(race, cube=None, score=Score((1, 1)), trials=36).lines
            errors.append(abs(line.chances.win - win))
    assert max(errors) < 0.015


@pytest.mark.parametrize(
    ("mover", "opponent"),
    [("2:2 1:2", "21:1 19:1 1:13"), ("22:1 3:14", "2:1 1:2"), ("9:1 8:1 1:13", "2:2 1:2")],
)
def test_gammons_and_backgammons_in_a_race_agree_with_a_search_to_the_end(engine, mover, opponent):
    position = Position.parse(mover, opponent)
    bare, exact = (engine.cube(position, cube=None, ply=ply).chances for ply in (0, 4))
    assert any(0.05 < chance < 0.95 for chance in exact[1:])
    assert bare == pytest.approx(exact, abs=0.015)


def test_no_home_board_misses_for_longer_than_is_assumed():
    assert bearoff_table()[0]["rolls"][:, START].nonzero()[1].max() == _MISSES


@functools.cache
def endings(engine, position):
    """Every result, to the mover, that best plays can reach."""
    found = set()
    for roll in ROLLS:
        after = engine.plays(position, roll, cube=None, ply=0).best.position
        theirs = {-result_against(after.mover)} if after.is_over else endings(engine, after)
        found |= {-result for result in theirs}
    return found


@settings(max_examples=25)
@given(st.integers(1, 5), st.integers(1, 2), st.integers(7, 19), st.booleans())
def test_what_is_called_certain_is(engine, point, checkers, straggler, winner_rolls):
    position = Position.parse(f"{point}:{checkers}", f"{straggler}:1 1:14")
    position = position if winner_rolls else position.swapped()
    chances, results = engine.cube(position, ply=0).chances, endings(engine, position)
    tests = (lambda r: r > 0, lambda r: r > 1, lambda r: r > 2, lambda r: r < -1, lambda r: r < -2)
    for chance, happened in zip(chances, tests, strict=True):
        if chance in (0, 1):
            assert {happened(result) for result in results} == {bool(chance)}
