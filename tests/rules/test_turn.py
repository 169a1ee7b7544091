import pytest

from gammonry import IllegalPlayError, Position, Roll
from gammonry.rules.turn import Turn


def test_steps_spend_their_dice_and_move_the_checkers():
    turn = Turn.begin(Position.parse("13:2 6:13", "15:1 6:14"), Roll(3, 3)).step(13, 3).step(10, 3)
    assert turn.position == Position.parse("13:1 7:1 6:13", "bar:1 6:14")
    assert (turn.dice, len(turn.steps)) == ((3, 3), 2)


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "start", "die", "cause"),
    [
        ("13:15", "6:15", "31", 8, 3, "no checker on that point"),
        ("13:15", "6:15", "31", 25, 3, "no checker on the bar"),
        ("bar:1 13:14", "6:15", "31", 13, 3, "must enter first"),
        ("13:15", "6:15", "31", 13, 4, "no 4 to play"),
        ("13:15", "15:15", "31", 13, 3, "blocked"),
        ("7:1 3:14", "6:15", "31", 3, 3, "must be home"),
        ("6:1 3:14", "6:15", "41", 3, 4, "highest point"),
        ("20:1 2:14", "16:2 6:13", "65", 20, 5, "must be the larger"),
        ("20:1 8:1 1:13", "11:2 13:2 6:11", "62", 8, 2, "both dice can be played"),
    ],
)
def test_a_wrong_step_names_its_cause(mover, opponent, roll, start, die, cause):
    with pytest.raises(IllegalPlayError, match=cause):
        Turn.begin(Position.parse(mover, opponent), Roll.of(roll)).step(start, die)
