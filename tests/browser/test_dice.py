"""The dice do one thing for each state, and a play is private until they are picked up."""

from tests.browser.bench import OPENING, to_play, to_roll
from tests.browser.board import DICE

CLOSED_BOARD = "6:2 5:2 4:2 3:2 2:2 1:2"


def test_dice_not_yet_rolled_are_rolled_once(bench):
    bench.mount(to_roll())
    bench.touch_dice()
    bench.touch_dice()
    assert bench.sent() == ["roll"]


def test_the_word_under_the_dice_is_part_of_them(bench):
    bench.mount(to_roll())
    bench.tap((bench.spot(DICE)[0], bench.box(".dice-tag .tag")["bottom"] - 2))
    assert bench.sent() == ["roll"]


def test_a_gesture_need_only_begin_and_end_on_the_dice(bench):
    bench.mount(to_roll())
    x, y = bench.spot(DICE)
    bench.drag(DICE, 13)
    bench.drag(13, DICE)
    assert bench.sent() == []
    bench.drag((x - 20, y), (x + 20, y))
    assert bench.sent() == ["roll"]


def test_nothing_is_sent_until_a_complete_play_is_picked_up(bench):
    bench.mount(to_play("31"))
    bench.tap(8)
    bench.touch_dice()
    assert bench.dice() == [3, 1]
    bench.tap(6)
    bench.drag(5, DICE)
    bench.drag(13, DICE)
    assert bench.sent() == []
    bench.touch_dice()
    assert bench.sent() == ["8/5 6/5"]


def test_a_play_once_picked_up_cannot_be_taken_back(bench):
    bench.mount(to_play("31"))
    bench.tap(8, 6, DICE)
    bench.drag(5, 6)
    bench.right_click(5)
    assert bench.checkers() == "24:2 13:5 8:2 6:4 5:2"


def test_a_dance_is_picked_up_with_no_step(bench):
    bench.mount(to_play("63", "bar:1 13:2", CLOSED_BOARD))
    assert bench.unspent() == []
    bench.touch_dice()
    assert bench.sent() == [""]


def test_a_play_is_complete_once_no_playable_die_is_left(bench):
    bench.mount(to_play("44", "bar:1 3:2", "12:2"))
    assert bench.unspent() == [4, 4]
    bench.tap(21, 21, DICE)
    assert bench.sent() == ["25/21 21/17"]


def test_untouched_dice_swap_and_swap_back(bench):
    bench.mount(to_play("31"))
    bench.touch_dice()
    assert bench.dice() == [1, 3]
    bench.touch_dice()
    assert bench.dice() == [3, 1]
    bench.touch_dice()
    bench.tap(8)
    assert (bench.checkers(), bench.sent()) == ("24:2 13:5 8:2 7:1 6:5", [])


def test_dice_do_not_swap_when_one_cannot_be_played_or_both_are_alike(bench):
    bench.mount(to_play("63", "bar:2 13:2", "6:2"))
    bench.touch_dice()
    assert (bench.dice(), bench.unspent(), bench.sent()) == ([6, 3], [3], [])
    bench.mount(to_play("22"))
    bench.touch_dice()
    assert (bench.unspent(), bench.checkers(), bench.sent()) == ([2, 2, 2, 2], OPENING, [])


def test_a_bounced_tap_does_not_swap_back(bench):
    bench.mount(to_play("31"))
    bench.tap(DICE)
    bench.let_pass(150)
    bench.tap(DICE)
    assert bench.dice() == [1, 3]


def test_the_bounce_of_a_roll_does_not_pick_up_a_dance_unseen(bench):
    bench.mount(to_roll())
    bench.tap(DICE)
    bench.show(to_play("63", "bar:1 13:2", CLOSED_BOARD))
    bench.let_pass(150)
    bench.tap(DICE)
    assert bench.sent() == ["roll"]
