import pytest
from hypothesis import given
from hypothesis import strategies as st

from gammonry.rules import (
    AmbiguousPlayError,
    GammonryError,
    IllegalPlayError,
    Play,
    Position,
    Step,
    UnreadablePlayError,
)
from tests.support.strategies import positions, rolls

START = Position.opening()
BLOT_ON_6 = Position.parse("10:2", "19:1 1:2")
BLOTS_ON_6_AND_7 = Position.parse("10:2", "19:1 18:1")
BEARING_OFF = Position.parse("6:1 4:2 2:2", "1:2")
ON_THE_BAR = Position.parse("bar:1 8:2", "6:2 5:2 3:1")


@pytest.mark.parametrize(
    ("position", "roll", "written", "canonical"),
    [
        (START, "31", "6/5 8/5", "8/5 6/5"),
        (START, "31", "  8 / 5,\t6/5\n", "8/5 6/5"),
        (START, "65", "18/13 24/18", "24/13"),
        (START, "65", "24/18/13", "24/13"),
        (START, "22", "6/4 13/11 6/4 13/11", "13/11(2) 6/4(2)"),
        (START, "44", "13/9 (2) 9/5(2)", "13/5(2)"),
        (START, "33", "13/4 13/10", "13/10 13/4"),
        (BLOT_ON_6, "43", "10/3", "10/3"),
        (BLOT_ON_6, "43", "10/6 6/3", "10/6*/3"),
        (BLOT_ON_6, "43", "10/6*/3", "10/6*/3"),
        (BLOT_ON_6, "22", "10/6(2)*", "10/6*(2)"),
        (BLOT_ON_6, "22", "10/2", "10/6*/2"),
        (BLOT_ON_6, "44", "10/2(2)", "10/6*/2(2)"),
        (BLOTS_ON_6_AND_7, "43", "10/7/3", "10/7*/3"),
        (ON_THE_BAR, "31", "BAR/22 8/7", "bar/22* 8/7"),
        (ON_THE_BAR, "31", "25/21", "bar/21"),
        (BEARING_OFF, "64", "4/0 6/Off", "6/off 4/off"),
        (BEARING_OFF, "61", "6/5/off", "6/off"),
        (ON_THE_BAR, "65", "", ""),
        (ON_THE_BAR, "65", "Cannot Move", ""),
        (ON_THE_BAR, "65", "dance", ""),
    ],
)
def test_spellings_of_a_play(position, roll, written, canonical):
    assert str(position.parse_play(written, roll)) == canonical
    assert position.after(written, roll) == position.after(canonical, roll)


def test_a_parsed_play_has_one_step_a_die_in_playing_order():
    assert ON_THE_BAR.parse_play("22/21 bar/22", "31").steps == (Step(25, 22, True), Step(22, 21))


def test_a_hit_sends_the_checker_to_the_bar_and_the_turn_passes():
    assert BLOT_ON_6.after("10/6*/3", "43") == Position.parse("bar:1 1:2", "10:1 3:1")


def test_a_run_with_a_blot_on_each_route_is_ambiguous():
    with pytest.raises(AmbiguousPlayError, match=r"write 10/6\*/3 or 10/7\*/3"):
        BLOTS_ON_6_AND_7.parse_play("10/3", "43")


@pytest.mark.parametrize(
    ("position", "roll", "written", "cause"),
    [
        (START, "51", "24/19 6/5", "24/19 is blocked: the opponent holds that point"),
        (START, "41", "13/12/8", "13/12 is blocked"),
        (START, "55", "24/14(2)", "holds a point on the way"),
        (START, "31", "9/6 6/5", "no checker to move from the 9-point"),
        (START, "11", "24/23(3) 6/5", "no checker to move from the 24-point"),
        (START, "31", "bar/22 6/5", "no checker to move from the bar"),
        (START, "53", "8/13 8/5", "does not go forwards"),
        (START, "31", "8/5* 6/5", "no blot"),
        (START, "31", "8/5", "both dice"),
        (START, "22", "13/11(2)", "4 of the 2s"),
        (START, "31", "13/8 6/5", "does not fit the roll 31"),
        (START, "31", "8/5 6/5(2)", "does not fit the roll 31"),
        (START, "31", "", "31 can be played"),
        (START, "61", "6/off 6/5", "must be home"),
        (ON_THE_BAR, "31", "8/5 8/7", "must enter first"),
        (BEARING_OFF, "53", "2/off 6/3", "only from the highest point"),
        (Position.parse("16:1", "16:2"), "43", "16/13", "must be the 4"),
        (Position.parse("16:1", ""), "43", "16/9", "the game is over"),
        (BLOT_ON_6, "52", "10/6*/3", "does not land where it hits"),
    ],
)
def test_an_illegal_play_names_its_cause(position, roll, written, cause):
    with pytest.raises(IllegalPlayError, match=cause):
        position.after(written, roll)


@pytest.mark.parametrize(
    "written", ["8", "8/", "8/5/", "26/23", "8/x", "off/3", "3/bar", "8*/5", "8/5(0)", "8/5(5)"]
)
def test_unreadable_text(written):
    with pytest.raises(UnreadablePlayError, match="cannot read"):
        START.parse_play(written, "31")


@given(positions(), rolls(), st.text("0123456789/*() barof\n\x1b²", max_size=20))
def test_any_text_gives_a_legal_play_or_a_one_line_error(position, roll, text):
    try:
        play, message = position.parse_play(text, roll), ""
    except GammonryError as error:
        play, message = None, str(error)
    assert play in (position.plays(roll) or [Play()]) or (message and message.isprintable())


@given(positions(), rolls())
def test_every_play_reads_back_from_its_text_and_its_repr(position, roll):
    for play in position.plays(roll)[:30]:
        assert position.parse_play(str(play), roll).steps == play.steps
        assert eval(repr(play)) == play
