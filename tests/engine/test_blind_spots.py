"""Positions that a network's own games seldom reach, and whose value is known."""

import pytest

from gammonry import Position
from tests.support.rollouts import OUTSIDE_PRIME


@pytest.mark.parametrize("ply", [0, 2])
def test_a_full_prime_outside_the_home_board_is_worth_the_cube(engine, ply):
    """It is barely too good. For playing on, our 2-ply rollouts give 1.014 and 1.016.

    Open Sage's truncated2 gives 1.046, and its rollout 1.08 with a standard error of 0.03.
    """
    decision = engine.cube(OUTSIDE_PRIME, ply=ply)
    assert decision.chances.win >= 0.8
    assert not decision.should_take
    assert decision.no_double == pytest.approx(1.014, abs=0.03)


@pytest.mark.parametrize(("off", "wins"), [(0, 0.972), (5, 0.783), (10, 0.335)])
def test_a_checker_closed_out_has_the_chances_that_gnu_backgammon_gives_it(engine, off, wins):
    closed_out = Position.parse("6:3 5:3 4:3 3:2 2:2 1:2", f"bar:1 1:{14 - off}")
    assert engine.cube(closed_out).chances.win == pytest.approx(wins, abs=0.04)
