import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given

from gammonry.rules import (
    Cube,
    CubeOwner,
    ImpossiblePositionError,
    Money,
    Play,
    Position,
    Roll,
    Score,
    Situation,
    Terms,
    may_double,
)
from tests.support.strategies import positions

START = Position.opening()


def test_pips_count_the_bar_as_25():
    assert START.pips == (167, 167)
    assert Position.parse("bar:1 6:2", "3:1").pips == (37, 3)


@given(positions())
def test_a_position_survives_repr_pickle_and_two_swaps(position):
    copies = (
        eval(repr(position)),
        pickle.loads(pickle.dumps(position)),
        position.swapped().swapped(),
    )
    assert {position, *copies} == {position}


def test_a_play_survives_pickle():
    assert pickle.loads(pickle.dumps(Play("8/5 6/5"))).steps == ((8, 5, False), (6, 5, False))


def test_the_picture_shows_five_checkers_of_a_tall_stack_and_its_count():
    picture = ElementTree.fromstring(Position.parse("bar:1 6:14", "3:15")._repr_svg_())
    assert len(picture.findall("{*}circle")) == 1 + 5 + 5
    assert [text.text for text in picture.findall("{*}text")].count("15") == 2


def test_a_race_begins_when_the_last_checkers_have_passed():
    assert Position.parse("12:1", "12:1").is_race
    assert not Position.parse("13:1", "13:1").is_race
    assert not Position.parse("1:1", "bar:1").is_race


def test_a_situation_reads_its_roll_like_any_other():
    assert Situation(START, "13").roll == Roll(3, 1)


def test_the_order_of_dice_does_not_matter():
    assert {Roll.of("13"), Roll.of("3-1"), Roll.of((1, 3)), Roll.of(Roll(3, 1))} == {Roll(3, 1)}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Position.parse("6:10 5:6", "6:1"), "the side on roll has 16 checkers"),
        (lambda: Position.parse("6:1", "6:1 off:3"), "the opponent has 4 checkers"),
        (lambda: Position.parse("6:1", "19:2"), "both sides have checkers on the 6-point"),
        (lambda: Position.parse("", ""), "empty"),
        (lambda: Position.parse("6:1 6:2", "1:1"), "twice"),
        (lambda: Position.parse("26:1", "1:1"), "cannot read '26:1'"),
        (lambda: Position((15,), START.opponent), "26 counts"),
        (lambda: Position((16, -1) + (0,) * 24, START.opponent), "negative"),
        (lambda: Position("6:1", "6:1"), "Position.parse"),
        (lambda: Roll.of("70"), "1 to 6"),
        (lambda: Roll.of("311"), "two dice"),
        (lambda: Cube(3), "not 3"),
        (lambda: Cube(2**16), "up to 32768"),
        (lambda: Cube(2, "mover"), "CubeOwner"),
        (lambda: Score((0, 3)), "points away"),
        (lambda: Score((65, 3)), "1 to 64"),
        (lambda: Score((2, 3), crawford=True), "1-away"),
        (lambda: Money(cube_limit=6), "power of two"),
        (lambda: Terms(65), "points long"),
        (lambda: Terms(5, money=Money(jacoby=True)), "not for matches"),
        (lambda: Terms(5, single_game=True), "no match length"),
        (lambda: Situation(START, Roll(3, 1), doubled=True), "before rolling"),
        (lambda: Situation(START, score=Score((3, 3)), points=(1, 2)), "no match"),
    ],
)
def test_impossible_values_are_refused(make, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        make()


@pytest.mark.parametrize(
    ("cube", "score", "allowed"),
    [
        (Cube(), Money(), True),
        (Cube(2, CubeOwner.MOVER), Money(), True),
        (Cube(2, CubeOwner.OPPONENT), Money(), False),
        (Cube(4, CubeOwner.MOVER), Money(cube_limit=8), True),
        (Cube(8, CubeOwner.MOVER), Money(cube_limit=8), False),
        (Cube(2**15, CubeOwner.MOVER), Money(), False),
        (Cube(), Score((4, 1), crawford=True), False),
        (Cube(), Score((4, 1)), True),
        (Cube(), Score((1, 4)), False),
        (Cube(2, CubeOwner.MOVER), Score((2, 5)), False),
        (Cube(2, CubeOwner.MOVER), Score((3, 2)), True),
    ],
)
def test_who_may_double(cube, score, allowed):
    assert may_double(cube, score) is allowed
