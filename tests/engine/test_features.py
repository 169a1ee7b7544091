import numpy as np
import pytest

from gammonry import Position
from gammonry.engine.boards import board_of
from gammonry.engine.kernels.features import describe_boards
from gammonry.engine.layout import FEATURES, WORK, allocate
from gammonry.rules import ROLLS

SHOTS, PER_SHOT = 4, 3
HALF = FEATURES // 2


def features(position):
    found = np.empty((1, FEATURES), np.uint8)
    describe_boards(allocate(WORK), board_of(position)[None], found, np.empty(1, np.uint8))
    return found[0].tolist()


@pytest.mark.parametrize(
    ("mover", "opponent"),
    [
        ("24:1 6:14", "7:1 6:2 20:12"),
        ("24:1 20:1 6:13", "12:1 8:2 7:2 20:10"),
        ("bar:1 13:2 6:12", "16:1 6:2 5:2 4:1 20:9"),
        ("bar:2 13:2 6:11", "16:1 6:2 4:2 3:1 20:9"),
        ("bar:3 10:1 6:11", "18:1 6:2 2:1 20:11"),
    ],
)
def test_shots_are_the_rolls_that_can_hit(mover, opponent):
    position = Position.parse(mover, opponent)
    hitting = [r for r in ROLLS if any(s.hit for play in position.plays(r) for s in play.steps)]
    shots = sum(1 if roll.is_double else 2 for roll in hitting)
    assert 0 < shots < 36
    assert features(position)[SHOTS] == PER_SHOT * shots
    assert features(position.swapped())[HALF + SHOTS] == PER_SHOT * shots


def test_the_encoding_that_the_weights_were_trained_on_stands():
    position = Position.parse("bar:1 21:2 13:3 9:1 8:2 6:4 5:2", "24:1 13:3 10:1 8:3 7:2 6:3 5:2")
    assert features(position)[:HALF] == [
        82,
        0,
        77,
        125,
        72,
        27,
        0,
        0,
        0,
        90,
        90,
        10,
        83,
        38,
        20,
        64,
    ]
    assert features(position)[HALF:] == [69, 30, 51, 120, 12, 12, 0, 0, 8, 78, 90, 0, 77, 45, 40, 0]
