"""Dragging, tapping, bearing off and taking back."""

import pytest

from gammonry.rules import BAR, OFF
from tests.browser.bench import OPENING, to_play
from tests.browser.board import DICE
from tests.browser.hands import PHONE


def test_a_drag_makes_the_step_at_once_and_spends_the_matching_die(bench):
    bench.mount(to_play("31"))
    bench.drag(6, 5)
    assert bench.checkers() == "24:2 13:5 8:3 6:4 5:1"
    assert bench.unspent() == [3]


def test_an_illegal_drag_does_nothing(bench):
    bench.mount(to_play("51", OPENING, OPENING))
    for start, end in [(24, 19), (13, 10), (8, 13), (12, 7), (10, 5), (6, OFF), (13, DICE)]:
        bench.drag(start, end)
    assert (bench.checkers(), bench.checkers("far")) == (OPENING, OPENING)
    assert (bench.unspent(), bench.sent()) == ([5, 1], [])


def test_a_checker_lifted_and_put_back_has_not_been_tapped(bench):
    bench.mount(to_play("31"))
    bench.hand.press(bench.spot(8))
    bench.hand.move(bench.spot(5))
    bench.hand.move(bench.spot(8))
    bench.hand.release()
    assert bench.checkers() == OPENING


@pytest.mark.parametrize(
    ("roll", "far", "end", "near_after", "far_after", "unspent"),
    [
        pytest.param("31", "2:15", 9, "9:1", "2:15", [], id="both routes quiet"),
        pytest.param("31", "16:1", 9, "9:1", "bar:1", [], id="both hit at the end"),
        pytest.param("31", "15:2 13:1", 9, "9:1", "bar:1 15:2", [], id="the only route hits"),
        pytest.param("22", "2:15", 7, "7:1", "2:15", [2], id="three of four"),
        pytest.param("31", "15:1", 9, "13:1", "15:1", [3, 1], id="one hits and one does not"),
        pytest.param("31", "15:1 13:1", 9, "13:1", "15:1 13:1", [3, 1], id="different hits"),
    ],
)
def test_a_drag_over_several_dice_needs_one_result(
    bench, roll, far, end, near_after, far_after, unspent
):
    bench.mount(to_play(roll, "24:1 13:1", far))
    bench.drag(13, end)
    assert (bench.checkers(), bench.checkers("far")) == (f"24:1 {near_after}", far_after)
    assert bench.unspent() == unspent


def test_a_tap_plays_the_first_unspent_die(bench):
    bench.mount(to_play("31"))
    bench.tap(8)
    assert bench.checkers() == "24:2 13:5 8:2 6:5 5:1"
    bench.tap(8)
    assert bench.checkers() == "24:2 13:5 8:1 7:1 6:5 5:1"


def test_a_tap_falls_back_on_the_next_die_and_then_on_nothing(bench):
    bench.mount(to_play("51", "24:1 13:1 9:1 6:1", "24:2 20:2 6:2"))
    bench.tap(6)
    assert bench.unspent() == [5, 1]
    bench.tap(24)
    assert (bench.checkers(), bench.unspent()) == ("23:1 13:1 9:1 6:1", [5])


def test_a_press_that_trembles_is_still_a_tap(bench):
    bench.mount(to_play("31"))
    x, y = bench.spot(8)
    bench.hand.drag((x, y), (x + 3, y - 3))
    assert bench.unspent() == [1]


def test_in_select_mode_one_tap_selects_and_another_names_the_point(bench):
    bench.mount(to_play("31"), taps="select")
    bench.tap(13)
    assert (bench.checkers(), bench.landings()) == (OPENING, {12, 10, 9})
    bench.tap(13)
    assert bench.landings() == set()
    bench.tap(13, 8, 7)
    assert (bench.checkers(), bench.unspent()) == ("24:2 13:5 8:2 7:1 6:5", [3])
    bench.tap(13, 2, 10)
    assert bench.unspent() == [3]


@pytest.mark.parametrize("taps", ["move", "select"])
def test_one_tap_on_the_entry_point_brings_a_checker_in(bench, taps):
    bench.mount(to_play("53", "bar:1 22:1 13:2"), taps=taps)
    bench.tap(13, 21, 22)
    assert (bench.checkers(), bench.unspent()) == ("22:2 13:2", [5])


def test_a_checker_on_the_bar_can_be_tapped_or_dragged(bench):
    bench.mount(to_play("53", "bar:2 13:2"))
    bench.drag(BAR, 22)
    bench.tap(BAR)
    assert bench.checkers() == "22:1 20:1 13:2"


def test_a_tap_bears_off_and_so_does_selecting_the_tray(bench):
    bench.mount(to_play("65", "6:2 5:2"))
    bench.tap(6)
    assert bench.checkers() == "6:1 5:2"
    bench.mount(to_play("65", "6:2 5:2"), taps="select")
    bench.tap(5, OFF)
    assert bench.checkers() == "6:2 5:1"


def test_a_checker_is_borne_off_to_the_tray_or_over_the_edge(bench):
    bench.mount(to_play("65", "6:2 5:2"))
    bench.drag(5, OFF)
    bench.drag(6, (bench.spot(9)[0], bench.box(".frame")["bottom"] + 20))
    assert (bench.checkers(), bench.unspent()) == ("6:1 5:1", [])


@pytest.mark.parametrize(
    ("roll", "near", "far", "start", "unspent"),
    [
        pytest.param("64", "4:3", "2:15", 4, [6], id="the exact die"),
        pytest.param("65", "3:3", "2:15", 3, [6], id="else the smaller"),
        pytest.param("56", "3:3", "2:15", 3, [6], id="in either order"),
    ],
)
def test_bearing_off_spends_the_smallest_die_that_will_do(bench, roll, near, far, start, unspent):
    bench.mount(to_play(roll, near, far))
    bench.drag(start, OFF)
    assert bench.unspent() == unspent


def test_a_step_that_would_strand_the_other_die_is_not_made(bench):
    bench.mount(to_play("61", "24:1 7:1", "24:2 8:2 7:2"))
    bench.drag(7, 6)
    assert (bench.checkers(), bench.unspent()) == ("24:1 6:1", [])
    bench.mount(to_play("61", "24:1 7:1", "8:2 7:2"))
    bench.drag(7, 6)
    assert bench.checkers() == "24:1 7:1"


def test_dragging_back_undoes_only_the_newest_step(bench):
    bench.mount(to_play("31"))
    bench.tap(13, 8)
    bench.drag(10, 13)
    assert bench.unspent() == []
    bench.drag(7, 8)
    assert (bench.checkers(), bench.unspent()) == ("24:2 13:4 10:1 8:3 6:5", [1])
    bench.drag(10, 13)
    assert (bench.checkers(), bench.unspent()) == (OPENING, [3, 1])


def test_a_checker_can_be_dragged_back_from_the_tray(bench):
    bench.mount(to_play("65", "6:2 5:2"))
    bench.tap(6)
    bench.drag(OFF, 5)
    assert bench.checkers() == "6:1 5:2"
    bench.drag(OFF, 6)
    assert (bench.checkers(), bench.unspent()) == ("6:2 5:2", [6, 5])


def test_taking_back_a_hit_restores_the_hit_checker(bench):
    bench.mount(to_play("53", "bar:1 13:2", "5:1 2:2"))
    bar = bench.spot(BAR)
    bench.tap(20)
    assert bench.checkers("far") == "bar:1 2:2"
    bench.drag(20, bar)
    assert (bench.checkers(), bench.checkers("far")) == ("bar:1 13:2", "5:1 2:2")


def test_a_right_click_anywhere_takes_back_one_step(bench):
    bench.mount(to_play("22"))
    bench.drag(13, 7)
    for place, stands_on in [(20, "9:1"), (DICE, "11:1")]:
        bench.right_click(place)
        assert bench.checkers() == f"24:2 13:4 {stands_on} 8:3 6:5"
    bench.right_click(OFF)
    bench.right_click(OFF)
    assert (bench.checkers(), bench.sent()) == (OPENING, [])


@pytest.mark.parametrize("_bench", [PHONE], ids=["finger"], indirect=True)
def test_an_interrupted_touch_puts_the_checker_back(bench):
    bench.mount(to_play("31"))
    bench.hand.press(bench.spot(8))
    bench.hand.move(bench.spot(5))
    bench.hand.interrupt()
    assert (bench.checkers(), bench.each(".lifted")) == (OPENING, [])
    bench.tap(8)
    assert bench.unspent() == [1]
