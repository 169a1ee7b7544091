from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gammonry.rules import ROLLS, Position, Result, Roll, certain_loss, result_against
from gammonry.rules.steps import legal_plays

OUT_OF_THE_WAY = Position.parse("1:1", "").mover


@pytest.mark.parametrize(
    ("loser", "result"),
    [
        ("6:14", Result.SINGLE),
        ("bar:2 6:12", Result.SINGLE),
        ("6:15", Result.GAMMON),
        ("18:1 6:14", Result.GAMMON),
        ("19:1 6:14", Result.BACKGAMMON),
        ("bar:1 6:14", Result.BACKGAMMON),
    ],
)
def test_single_gammon_and_backgammon(loser, result):
    assert result_against(Position.parse(loser, "").mover) is result


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "loss"),
    [
        pytest.param("6:4", "1:2", None, None, id="double sixes still win"),
        pytest.param("6:5", "1:2", None, Result.SINGLE, id="no roll wins"),
        pytest.param("6:4", "1:2", "65", Result.SINGLE, id="the roll is known"),
        pytest.param("6:4", "1:2", "66", None, id="the known roll wins"),
        pytest.param("6:5", "2:2", None, None, id="the winner may miss"),
        pytest.param("5:8 3:7", "1:2", None, Result.SINGLE, id="none off yet but one will be"),
        pytest.param("12:3 3:12", "1:2", None, Result.SINGLE, id="double sixes save the gammon"),
        pytest.param("12:4 3:11", "1:2", None, Result.GAMMON, id="nothing saves the gammon"),
        pytest.param("20:4 3:11", "1:2", None, Result.GAMMON, id="doubles save the backgammon"),
        pytest.param("20:5 3:10", "1:2", None, Result.BACKGAMMON, id="nothing saves it"),
        pytest.param("bar:1 20:14", "1:2", None, None, id="a hit is still possible"),
    ],
)
def test_the_most_that_is_certain_to_be_lost(mover, opponent, roll, loss):
    assert certain_loss(Position.parse(mover, opponent), roll and Roll.of(roll)) is loss


@cache
def turns_needed(side, luck):
    """Turns to bear off with the best play, and the best (min) or worst (max) dice."""
    if side[0] == 15:
        return 0
    return 1 + luck(
        min(turns_needed(after, luck) for after, _ in legal_plays((side, OUT_OF_THE_WAY), roll))
        for roll in ROLLS
    )


def bearing_off(most):
    def side(points):
        return (15 - len(points), *(points.count(point) for point in range(1, 26)))

    return st.lists(st.integers(1, 4), min_size=1, max_size=most).map(side)


@settings(max_examples=60)
@given(bearing_off(9), bearing_off(3))
def test_a_loss_is_called_certain_only_if_no_dice_could_avoid_it(mover, opponent):
    may_win = turns_needed(mover, min) <= turns_needed(opponent, max)
    assert (certain_loss(Position(mover, opponent)) is None) == may_win
