"""The opponent's actions arrive all at once, and are shown one by one."""

from playwright.sync_api import expect

from gammonry.rules import MatchState, Roll, Terms
from gammonry.rules.actions import Double, Move, OpeningThrow, Take, Throw
from tests.browser.bench import OPENING
from tests.browser.puppet import COMPUTER, YOU, Puppet, game, turn

FIVE_POINT = turn(COMPUTER, "31", (8, 5), (6, 5))
HALF_MADE, MADE = "24:2 13:5 8:2 6:5 5:1", "24:2 13:5 8:2 6:4 5:2"


def watch(player, until):
    """Each different picture of the opponent's checkers, and for how many milliseconds it stays."""
    seen = {}
    while until not in player.status.text_content():
        picture = player.checkers("far")
        seen[picture] = seen.get(picture, 0) + 100
        player.page.clock.run_for(100)
    return seen


def test_the_opponents_dice_are_shown_and_then_each_step(stage):
    player, puppet = stage(game(turn=COMPUTER))
    puppet.act(*FIVE_POINT)
    expect(player.status).to_have_text("Computer rolls 3-1")
    assert player.dice(".black") == [3, 1]
    player.tap(8, ".field.right")

    seen = watch(player, until="Tap the dice to roll")
    assert list(seen) == [OPENING, HALF_MADE, MADE]
    assert min(seen.values()) >= 200
    assert (player.checkers(), puppet.heard) == (OPENING, [])
    assert len(player.each(".arrived")) == 2


def test_a_dance_is_shown_long_enough_to_be_understood(stage):
    player, puppet = stage(game("6:2 5:2", "bar:1 13:2", turn=COMPUTER))
    puppet.act(*turn(COMPUTER, "65"), Throw(YOU, Roll(2, 1)))
    player.await_status("Computer cannot move")
    player.page.clock.run_for(900)
    expect(player.status).to_have_text("Computer cannot move")
    assert player.dice() == [6, 5]
    player.await_status("Your move")
    assert player.dice() == [2, 1]


def test_the_opponents_play_can_be_replayed_without_losing_ones_own(stage):
    player, _ = stage(game(turn=COMPUTER), *FIVE_POINT, Throw(YOU, Roll(6, 1)))
    player.tap(13)
    player.press("Replay")
    expect(player.status).to_have_text("Replay: Computer plays 8/5 6/5")
    assert list(watch(player, until="Keep moving")) == [OPENING, HALF_MADE, MADE]
    assert (player.checkers(), player.unspent()) == ("24:2 13:4 8:3 7:1 6:5", [1])


def test_the_opening_throw_has_whites_die_on_the_left_and_blacks_on_the_right(stage):
    player, puppet = stage(MatchState(Terms(7)))
    player.touch_dice()
    assert puppet.hear() == {"type": "act", "seq": 1, "action": {"kind": "roll"}}
    puppet.act(OpeningThrow(COMPUTER, Roll(5, 2)))
    expect(player.status).to_have_text("Computer starts, 5 against 2")
    assert (player.dice(".white"), player.dice(".black")) == ([2], [5])
    assert player.spot(".die.white")[0] < player.spot(".cube")[0] < player.spot(".die.black")[0]


def test_a_tap_does_not_ask_again_for_an_opening_throw_that_is_on_its_way(visit, tidy_server):
    puppet = Puppet(MatchState(Terms(7)), "Computer")
    player = visit(tidy_server.url, prepare=puppet.attach)
    player.press("Play to 7")
    assert puppet.hear()["action"] == {"kind": "roll"}
    player.touch_dice()
    puppet.act(OpeningThrow(YOU, Roll(3, 1)))
    player.await_status("Your move")
    assert puppet.heard == []


def test_a_double_and_its_answer_are_both_seen(stage):
    player, puppet = stage(game())
    player.tap(".cube", ".cube .body")
    puppet.allow()
    puppet.act(Take(COMPUTER))
    expect(player.status).to_have_text("You double to 2")
    player.await_status("Computer takes")
    assert player.each(".cube:not(.large) .value") == ["2"]
    assert player.spot(".cube")[1] < player.spot(".frame")[1]


def test_nothing_old_is_acted_out_after_a_reload(stage):
    player, _ = stage(game(turn=COMPUTER), *FIVE_POINT)
    assert player.status.text_content() == "Tap the dice to roll, or the cube to double"
    assert player.checkers("far") == MADE


def test_a_hidden_tab_catches_up_without_a_pause(stage):
    player, puppet = stage(game(turn=COMPUTER))
    # A headless browser hides no tab, so the page is only told that it is hidden.
    player.page.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && 0")
    puppet.act(*FIVE_POINT, Throw(YOU, Roll(6, 5)), Move(YOU, ((24, 18), (18, 13))))
    puppet.act(Double(COMPUTER))
    expect(player.status).to_contain_text("Computer doubles")
    assert player.checkers("far") == MADE
