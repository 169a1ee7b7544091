"""Doubling in two stages, and answering a double."""

import pytest

from tests.browser.bench import OPENING, scene, to_play, to_roll, to_take
from tests.browser.board import DICE

CUBE = ".cube .body"


def assert_large_cube(bench, value):
    assert bench.each(".cube.large .value") == [value]
    assert bench.each(".cube .halo")
    assert bench.spot(CUBE) == pytest.approx(bench.spot(".field.right"), abs=1)
    assert bench.box(CUBE)["width"] > 1.5 * bench.box(".point")["width"]


@pytest.mark.parametrize("home", ["right", "left"])
def test_a_double_takes_two_touches(bench, home):
    bench.mount(to_roll(cube=(2, "near")), home=home)
    bench.tap(CUBE)
    assert_large_cube(bench, "4")
    assert bench.sent() == []
    bench.tap(CUBE)
    assert bench.sent() == ["double"]


def test_a_bounced_touch_leaves_the_large_cube_up(bench):
    bench.mount(to_roll())
    resting = bench.spot(CUBE)
    bench.tap(resting, resting)
    assert_large_cube(bench, "2")


def test_withdrawing_a_double_does_nothing_else(bench):
    bench.mount(to_roll())
    dice = bench.box(".dice-halo")
    beside_the_cube = (dice["left"], dice["top"] + dice["height"] / 2)
    button = bench.page.get_by_role("button").bounding_box()
    for withdraw in [
        lambda: bench.right_click(DICE),
        lambda: bench.page.keyboard.press("Escape"),
        lambda: bench.tap(8),
        lambda: bench.tap(beside_the_cube, beside_the_cube),
        lambda: bench.tap((button["x"] + 5, button["y"] + 5)),
    ]:
        bench.let_pass()
        bench.tap(CUBE)
        assert bench.each(".cube.large")
        withdraw()
        bench.page.locator(".cube:not(.large)").wait_for()
        assert (bench.each(".cube .value"), bench.sent()) == (["1"], [])


def test_the_cube_stays_put_when_there_is_no_double(bench):
    for prompt in [to_roll(may_double=False), to_play("31")]:
        bench.mount(prompt)
        bench.tap(CUBE)
        assert (bench.each(".cube.large"), bench.sent()) == ([], [])


@pytest.mark.parametrize(
    ("place", "answer"), [(CUBE, "take"), (".zone.drop", "drop"), (".zone.beaver", "beaver")]
)
def test_one_touch_answers_a_double_but_not_in_the_first_moment(bench, place, answer):
    bench.mount(scene())
    bench.show(to_take(may_beaver=True))
    assert_large_cube(bench, "2")
    bench.let_pass(200)
    bench.tap(place)
    bench.hand.press(bench.spot(place))
    bench.let_pass()
    bench.hand.release()
    assert bench.sent() == []
    bench.tap(place)
    assert bench.sent() == [answer]


@pytest.mark.parametrize("home", ["right", "left"])
def test_the_pass_zone_is_in_the_left_half_and_only_for_this_decision(bench, home):
    bench.mount(to_take(), home=home)
    assert bench.each(".zone") == ["Pass"]
    zone, half = bench.box(".zone.drop"), bench.box(".field.left")
    assert bench.spot(".zone.drop") == pytest.approx(bench.spot(".field.left"), abs=1)
    assert zone["width"] < half["width"]
    assert half["right"] < bench.box(".field.right")["left"]

    bench.show(to_roll())
    bench.tap(CUBE, ".field.left")
    assert (bench.each(".zone"), bench.sent()) == ([], [])


def test_no_checker_moves_while_a_double_waits(bench):
    bench.mount(to_take())
    bench.let_pass()
    bench.tap(8, ".frame")
    bench.drag(13, 8)
    bench.right_click(8)
    bench.page.keyboard.press("Escape")
    assert (bench.checkers(), bench.sent()) == (OPENING, [])
    assert_large_cube(bench, "2")


def test_the_cubes_place_shows_its_owner(bench):
    bench.mount(scene())
    field = bench.box(".field")
    for owner, share in [("far", 0), (None, 0.5), ("near", 1)]:
        bench.show(scene(cube=(2, owner)))
        assert (bench.spot(CUBE)[1] - field["top"]) / field["height"] == pytest.approx(
            share, abs=0.06
        )
