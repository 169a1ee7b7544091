import pytest
from hypothesis import given, settings

from gammonry import Position
from gammonry.rules import ROLLS
from tests.support.strategies import positions


@settings(max_examples=120)
@given(positions())
def test_the_compiled_generator_agrees_with_the_plain_one(engine, position):
    for roll in ROLLS:
        plain = [position.after(play, roll) for play in position.plays(roll)]
        compiled = engine.plays(position, roll)
        assert len(compiled) == len(plain)
        assert {candidate.position for candidate in compiled} == set(plain)
        for candidate in compiled[:3]:
            assert position.after(str(candidate.play), roll) == candidate.position


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "plays"),
    [
        ("24:1 2:14", "12:2 6:13", "65", {"24/18"}),
        ("6:1", "20:1 6:14", "61", {"6/off", "6/5*/off"}),
        ("bar:2 6:13", "3:2 6:13", "43", {"bar/21"}),
        ("bar:1 6:14", "6:2 5:2 4:2 3:2 2:2 1:5", "21", set()),
        ("3:1 1:1", "6:15", "66", {"3/off 1/off"}),
    ],
)
def test_plays_that_the_dice_force(engine, mover, opponent, roll, plays):
    choices = engine.plays(Position.parse(mover, opponent), roll)
    assert {str(candidate.play) for candidate in choices} == plays


def test_the_roll_with_the_most_plays_fits(engine):
    spread = Position.parse(
        " ".join(f"{point}:1" for point in (24, 22, 20, 18, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2)),
        "bar:15",
    )
    assert len(engine.plays(spread, "11")) == len(spread.plays("11")) > 1500
