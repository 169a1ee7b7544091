"""The phase of the game."""

import pytest
from hypothesis import given

from gammonry.analysis.phases import RULES, GamePhase, phase_of
from gammonry.rules import Position
from tests.support.strategies import positions

START = "24:2 13:5 8:3 6:5"
EXAMPLES = {
    GamePhase.OPENING: ("24:2 13:5 8:2 6:4 5:2", START),
    GamePhase.MIDDLE_GAME: ("24:2 13:3 8:2 6:4 5:2 4:2", START),
    GamePhase.BLITZ: ("24:2 13:3 8:1 6:3 4:2 3:2 1:2", "bar:2 13:5 8:3 6:5"),
    GamePhase.PRIME: ("24:2 13:2 8:2 7:2 6:3 5:2 4:2", START),
    GamePhase.PRIME_AGAINST_PRIME: ("23:2 13:2 8:3 7:2 6:4 5:2", "24:2 13:3 7:2 6:4 5:2 4:2"),
    GamePhase.HOLDING_GAME: ("20:2 13:4 8:3 6:4 4:2", "13:4 8:4 6:5 4:2"),
    GamePhase.BACK_GAME: ("24:2 22:2 13:3 8:3 6:5", "13:3 8:3 6:4 5:3 4:2"),
    GamePhase.CONTAINMENT: ("bar:1 3:2 2:3 1:3", "13:2 8:2 6:3 5:3 4:3 3:2"),
    GamePhase.LATE_CONTACT: ("6:4 5:4 4:3 3:2 2:2", "24:2 6:4 5:3 4:3 3:3"),
    GamePhase.RACE: ("10:2 6:5 5:4 4:4", "6:5 5:5 4:5"),
    GamePhase.BEAR_OFF: ("6:2 1:3", "6:5 5:5 4:5"),
}


@pytest.mark.parametrize("phase", GamePhase)
def test_each_phase_has_a_rule_and_a_textbook_example(phase):
    assert phase_of(Position.parse(*EXAMPLES[phase])) is phase
    assert str(RULES[phase]).endswith(".")


def test_points_in_a_row_are_no_prime_once_the_opponent_is_past_them():
    position = Position.parse("24:2 13:2 8:2 7:2 6:3 5:2 4:2", "16:2 13:5 8:3 6:5")
    assert phase_of(position) is GamePhase.HOLDING_GAME


@given(positions())
def test_the_phase_is_the_same_for_both_sides_and_knows_a_race(position):
    phase = phase_of(position)
    assert phase is phase_of(position.swapped())
    assert (phase in (GamePhase.RACE, GamePhase.BEAR_OFF)) == position.is_race
