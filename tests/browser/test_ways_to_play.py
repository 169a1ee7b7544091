"""Two people, dice by hand, undo and plays made for the player, against the real server."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gammonry.live import two_people
from gammonry.rules import Phase, Terms
from gammonry.rules.actions import Move, Origin
from gammonry.rules.steps import HOME, rearmost
from tests.browser.bench import OPENING
from tests.browser.hands import PHONE, PHONE_SIDEWAYS
from tests.support.matches import PERSON, random_actions, stored_match

FIVE_POINT = "24:2 13:5 8:2 6:4 5:2"
ANN_AND_BO = {"opponent": "person", "names": {"white": "Ann", "black": "Bo"}}


def test_the_board_turns_round_and_nobody_acts_for_the_other(sit, tidy_server):
    match = tidy_server.new_match(**ANN_AND_BO, length=3, dice_by_hand=True)
    player = sit(match, PHONE, {"speed": "fast"})
    page = player.page
    player.throw(3, 1)
    player.await_status("Ann.s move")
    player.tap(8, 6)
    player.touch_dice()
    expect(player.status).to_have_text("Ann plays 8/5 6/5")
    player.let_pass(330)
    expect(page.locator("#handover")).to_have_text("Bo\N{RIGHT SINGLE QUOTATION MARK}s turn")
    page.clock.run_for(900)
    player.tap(".cube", ".field.right")
    player.keys("d", "Enter", "6", "5", "Enter")

    player.await_status("Bo: Enter your dice, or double")
    expect(page.locator("#near-name")).to_have_text("Bo")
    assert (player.checkers(), player.checkers("far")) == (OPENING, FIVE_POINT)
    assert len(player.each(".checker.near.black")) == 15
    for size in [(1440, 900), PHONE_SIDEWAYS, PHONE]:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate("new Promise(drawn => new ResizeObserver(() => drawn()).observe(board))")
        left, right = (card.bounding_box() for card in page.locator("#pad .card").all())
        cube = player.box(".cube .body")
        assert (
            0 <= left["x"] < left["x"] + left["width"] < cube["left"] < cube["right"] < right["x"]
        )
    for face in "6521":  # a slip, and its correction
        player.press(face)
    expect(page.locator("#pad-title")).to_have_text("Bo\N{RIGHT SINGLE QUOTATION MARK}s 2-1")
    player.tap(".cube .body")
    player.await_status("Tap the large cube")
    player.keys("Escape")
    player.press("Clear")
    player.press("Double…")
    player.let_pass()
    player.tap(".cube .body")
    player.await_status("Bo doubles: tap the cube")
    expect(page.locator("#near-name")).to_have_text("Ann")
    player.let_pass()
    player.tap(".cube .body")
    player.await_status("Bo: Enter your dice$")
    assert player.spot(".cube")[1] < player.spot(".frame")[1]
    assert page.locator(".move.near").all_text_contents() == ["318/5 6/5", "Takes"]
    assert page.locator(".move.far").all_text_contents() == ["Doubles to 2"]


def test_two_people_without_a_cube_each_find_their_dice_rolled(sit, tidy_server):
    player = sit(tidy_server.new_match(**ANN_AND_BO, single_game=True, cube=False))
    player.touch_dice()
    movers = []
    for _ in range(3):
        player.await_status("s move|on the bar|cannot move:")
        movers.append(player.page.inner_text("#near-name"))
        colour = {"Ann": "white", "Bo": "black"}[movers[-1]]
        assert len(player.each(f".checker.near.{colour}")) == 15
        player.move_checkers()
        player.touch_dice()
        player.await_status("s turn$")
    assert movers in (["Ann", "Bo", "Ann"], ["Bo", "Ann", "Bo"])
    player.await_turn()
    first = player.page.locator(".move").first
    player.press(first)
    expect(player.status).to_contain_text(f"Game 1: {movers[0]} plays")
    assert player.checkers("far") != OPENING  # seen from where the other now sits


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_odd_names_are_plain_text_and_break_nothing(sit, tidy_server, size):
    names = {"white": "<b>\x1b[31m\"'🎲\u202e", "black": "W" * 24}
    match = tidy_server.new_match(opponent="person", names=names, dice_by_hand=True)
    player = sit(match, size)
    player.throw(1, 2)
    player.await_status("W….s move")
    expect(player.page.locator("#far-name")).to_have_text("<b>␛[31m\"'🎲\ufffd")
    assert not player.scrolls()
    assert player.status.evaluate("line => line.scrollHeight - line.clientHeight") <= 1
    for part in ["#near-points", "#far-points", "#ask-hint"]:
        expect(player.page.locator(part)).to_be_in_viewport(ratio=1)


def test_dice_by_hand_and_undo_against_the_computer(sit, tidy_server):
    player = sit(tidy_server.new_match(level="beginner", dice_by_hand=True), PHONE_SIDEWAYS)
    page = player.page
    player.keys("4", "4")
    expect(page.locator("#pad-title")).to_contain_text("A tie")
    player.keys("6", "Backspace", "3", "2", "Backspace", "1", "Enter")
    player.await_status("Your move")
    assert player.dice() == [3, 1]
    player.tap(8, 6)
    player.choose("Undo")
    assert player.unspent() == [1]
    player.tap(6)
    player.touch_dice()
    player.throw(2, 2)
    player.await_status("Enter your dice")
    assert "Computer rolls 2 and 2." in player.heard()

    player.choose("Undo")
    expect(page.get_by_role("dialog")).to_contain_text("The game becomes practice")
    expect(page.locator("#practice")).to_be_hidden()
    player.press("Undo and practise")
    expect(page.locator("#practice")).to_be_visible()
    assert (player.checkers(), player.checkers("far")) == (OPENING, OPENING)
    assert player.unspent() == [3, 1]
    expect(page.locator(".move")).to_have_count(0)
    player.tap(24, 24)
    player.touch_dice()
    player.await_status("Throw for the computer")
    expect(page.locator(".move")).to_have_text(["3124/23 24/21"])


def test_two_people_correct_their_dice_and_are_told_who_concedes(sit, tidy_server):
    player = sit(tidy_server.new_match(**ANN_AND_BO, length=0, dice_by_hand=True), PHONE)
    page = player.page
    player.throw(1, 6)
    player.await_status("Bo.s move")
    player.tap(13)
    player.press("Correct the dice")
    player.throw(3, 1)
    player.await_status("Ann.s move")
    assert (player.dice(), player.checkers("far")) == ([3, 1], OPENING)
    expect(page.locator("#practice")).to_be_hidden()
    assert not player.scrolls()

    player.choose("End session")
    told = "Ann concedes the game in progress, and Bo wins 1 point."
    expect(page.get_by_role("dialog")).to_contain_text(told)
    player.press("End the session")
    player.await_status("The session is over")
    expect(page.locator("#ending-text")).to_contain_text("Ann forfeited the game")


def test_two_people_are_asked_for_different_names(visit, tidy_server):
    player = visit(tidy_server.url)
    player.pick("Two people")
    player.page.locator("[name=white]").fill("Sam")
    player.page.locator("[name=black]").fill("sam ")
    player.press("Play to 7")
    expect(player.page.locator("#start-fault")).to_contain_text("two different names")


def test_a_forced_play_is_made_and_shown(sit, tidy_server):
    def is_forced(state):
        to_play = (state.phase, state.turn) == (Phase.PLAY, PERSON)
        return to_play and len(state.position.plays(state.roll)) == 1

    *actions, throw = [
        action if isinstance(action, Move) else replace(action, origin=Origin.BY_HAND)
        for action in random_actions(Terms(7), is_forced, seed=1)
    ]
    match = stored_match(tidy_server.home, Terms(7, dice_by_hand=True), actions)
    player = sit(match, settings={"auto_forced": True})
    before = player.checkers()
    player.keys(str(throw.roll.high), str(throw.roll.low), "Space")
    expect(player.status).to_contain_text("(automatic)")
    assert (player.checkers(), set(player.dice())) == (before, {throw.roll.high, throw.roll.low})
    player.await_change(player.status.text_content())
    assert player.checkers() != before


def test_a_bear_off_made_for_the_player_is_acted_out_to_the_end(sit, tidy_server):
    def is_bearing_off(state):
        position = state.position
        return (
            (state.phase, state.turn) == (Phase.ROLL, PERSON)
            and position.is_race
            and max(rearmost(position.mover), rearmost(position.opponent)) <= HOME
            and max(position.mover[0], position.opponent[0]) <= 6
        )

    terms = Terms(single_game=True, cube=False)
    actions = random_actions(terms, is_bearing_off, seed=1)
    match = stored_match(tidy_server.home, terms, actions, two_people("Ann", "Bo"))
    player = sit(match, settings={"auto_bear_off": True, "speed": "fast"})
    player.touch_dice()
    expect(player.status).to_contain_text("(automatic)")
    off = [len(player.each(".checker.off"))]
    while "wins the game" not in player.status.text_content():
        player.let_pass()
        off.append(len(player.each(".checker.off")))
    assert set(off) == set(range(off[0], off[-1] + 1))
    assert off[-1] - off[0] > 8
