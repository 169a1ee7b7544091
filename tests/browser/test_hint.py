"""The analysis panel. The figures are the test's own, so that no network can change them."""

import re

import pytest
from playwright.sync_api import expect

from gammonry.rules import Roll
from gammonry.rules.actions import Double, Throw
from tests.browser.bench import OPENING
from tests.browser.hands import DESKTOP, PHONE, PHONE_SIDEWAYS
from tests.browser.puppet import COMPUTER, YOU, game


def line(label, equity, gap="", mark=""):
    return {"label": label, "equity": equity, "gap": gap, "mark": mark, "mwc": "51.25%"}


def chances(win):
    return {
        "near": {"win": f"{win}.0%", "gammon": "17.1%", "backgammon": "0.8%"},
        "far": {"win": f"{100 - win}.0%", "gammon": "11.9%", "backgammon": "0.5%"},
    }


def candidate(rank, label, *figures):
    pairs = [map(int, step.split("/")) for step in label.split()]
    steps = [{"from": start, "to": end, "hit": False} for start, end in pairs]
    more = {"rank": rank, "ply": 2, "steps": steps, "chances": chances(56 - rank)}
    return line(label, *figures) | more


PLAYS = {
    "kind": "plays",
    "ply": 2,
    "candidates": [
        candidate(1, "8/5 6/5", "+0.142"),
        candidate(2, "24/23 13/10", "+0.105", "-0.037", "?!"),
        candidate(3, "24/21 24/23", "-0.020", "-0.162", "??"),
    ],
}


def answer(puppet, hint):
    question = puppet.hear()
    puppet.send(type="hint", id=question["id"], final=True, hint=hint)
    return question


@pytest.fixture
def hinted(stage):
    """A hint on 3-1, with 13/10 already on the board."""

    def hinted(**options):
        player, puppet = stage(game(), Throw(YOU, Roll(3, 1)), **options)
        player.tap(13)
        player.press("Hint")
        assert answer(puppet, PLAYS)["ply"] == 2
        expect(player.page.locator(".line")).to_have_count(3)
        return player, puppet, player.page.locator(".line")

    return hinted


def words(rows):
    return [" ".join(text.split()) for text in rows.all_inner_texts()]


def assert_shows_the_second_play(player):
    assert player.checkers() == "24:1 23:1 13:4 10:1 8:3 6:5"
    assert len(player.each(".arrow")) == 2


def assert_own_play_is_as_it_was(player):
    assert (player.checkers(), player.unspent()) == ("24:2 13:4 10:1 8:3 6:5", [1])
    assert player.each(".arrow") == []


def test_candidates_run_best_first_with_chances_beneath(hinted):
    player, _, rows = hinted()
    assert words(rows) == [
        "1. 8/5 6/5 +0.142",
        "2. 24/23 13/10 +0.105 -0.037 ?!",
        "3. 24/21 24/23 -0.020 -0.162 ??",
    ]
    assert words(player.page.locator(".chances tbody tr")) == [
        "Winning chances 55.0% 45.0%",
        "Gammon 17.1% 11.9%",
        "Backgammon 0.8% 0.5%",
    ]
    player.page.route("**/api/settings", lambda route: route.fulfill(json={}))  # a shared server
    player.press(player.page.get_by_role("checkbox", name="Match-winning chance"))
    assert words(rows)[0] == "1. 8/5 6/5 +0.142 51.25%"


def test_a_candidate_is_shown_under_the_mouse_and_on_focus(hinted):
    player, puppet, rows = hinted()
    rows.nth(1).hover()
    assert_shows_the_second_play(player)
    expect(player.page.locator(".chances tbody td").first).to_have_text("54.0%")
    player.status.hover()
    assert_own_play_is_as_it_was(player)

    rows.first.focus()
    player.page.keyboard.press("Tab")
    assert_shows_the_second_play(player)
    player.page.keyboard.press("Escape")
    assert_own_play_is_as_it_was(player)
    expect(player.button("Hint")).to_be_focused()
    assert puppet.heard == []


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_on_a_phone_a_tap_shows_a_candidate_and_the_board_stays_in_view(hinted, size):
    player, _, rows = hinted(size=size)
    rows.nth(1).tap()
    assert_shows_the_second_play(player)
    board, panel = player.box(".frame"), player.page.locator("#hint").bounding_box()
    assert board["bottom"] <= panel["y"] or board["right"] <= panel["x"]
    assert min(board["width"], board["height"]) > 280
    assert not player.scrolls()

    rows.nth(1).tap()
    assert_own_play_is_as_it_was(player)
    rows.nth(1).tap()
    player.tap(8)  # puts the candidate away, and moves nothing
    assert_own_play_is_as_it_was(player)


@pytest.mark.parametrize("size", [(844, 390), DESKTOP])
def test_a_long_list_has_headings_says_that_it_goes_on_and_lies_clear_of_the_header(stage, size):
    player, puppet = stage(game(), Throw(YOU, Roll(3, 1)), size=size)
    page, rows = player.page, player.page.locator(".line")
    player.press("Hint")
    many = [candidate(rank, "24/23 13/10", "+0.105", "-0.037") for rank in range(1, 21)]
    answer(puppet, PLAYS | {"candidates": many})
    headings = page.locator(".headings")
    expect(headings).to_have_text(re.compile(r"Play\s*1\d more below\s*Equity\s*Gap"))
    close = player.button("Close the hint").bounding_box()
    assert close["y"] + close["height"] <= headings.bounding_box()["y"]
    expect(rows.nth(2)).to_be_in_viewport(ratio=0.99)
    rows.last.scroll_into_view_if_needed()
    expect(headings).not_to_contain_text("more")
    expect(headings).to_be_in_viewport()


def test_a_deeper_look_replaces_the_figures_and_closing_cancels_it(hinted):
    player, puppet, rows = hinted()
    player.press(player.page.get_by_role("radio", name="3"))
    deeper = PLAYS | {"ply": 3, "candidates": [candidate(1, "8/5 6/5", "+0.150")]}
    earlier = answer(puppet, deeper)
    assert earlier["ply"] == 3
    expect(rows).to_have_count(1)
    assert words(rows) == ["1. 8/5 6/5 2-ply +0.150"]

    player.press(deep := player.page.get_by_role("radio", name="Deep"))
    rolled = candidate(1, "8/5 6/5", "+0.160") | {"ply": 8}
    assert answer(puppet, PLAYS | {"ply": 8, "candidates": [rolled]})["ply"] == "deep"
    expect(rows).to_contain_text("+0.160")
    assert words(rows) == ["1. 8/5 6/5 +0.160"]
    expect(deep).to_be_checked()

    player.press(player.page.get_by_role("radio", name="4"))
    question = puppet.hear()
    assert question["ply"] == 4
    player.press("Close the hint")
    assert puppet.hear() == {"type": "cancel", "id": question["id"]}


@pytest.mark.parametrize("doubler", ["near", "far"])
def test_a_cube_decision_has_three_lines_and_a_verdict(stage, doubler):
    doubled = [Double(COMPUTER)] if doubler == "far" else []
    player, puppet = stage(game(turn=COMPUTER if doubled else YOU), *doubled)
    lines = [
        line("No double", "+0.610", "-0.050", "?"),
        line("Double, Take", "+0.660"),
        line("Double, Pass", "+1.000", "-0.340", "??"),
    ]
    hint = {"kind": "cube", "ply": 2, "doubler": doubler, "lines": lines, "chances": chances(70)}
    player.press("Hint")
    answer(puppet, hint | {"verdict": "Double, take", "answer": "take" if doubled else None})
    lead = "You should take" if doubled else "Double, take"
    expect(player.page.locator(".verdict strong")).to_have_text(lead)
    assert words(player.page.locator(".line")) == [
        "No double +0.610 -0.050 ?",
        "Double, Take +0.660",
        "Double, Pass +1.000 -0.340 ??",
    ]
    assert ("Computer" in player.page.inner_text(".verdict")) == (doubler == "far")
    assert player.checkers() == OPENING


def test_a_hint_closes_with_its_decision_and_a_refused_one_says_why(stage):
    player, puppet = stage(game())
    player.press("Hint")
    puppet.send(type="refused", id=puppet.hear()["id"], reason="the engine failed")
    expect(player.page.locator(".verdict")).to_have_text("the engine failed")
    puppet.act(Throw(YOU, Roll(3, 1)))
    expect(player.page.locator("#hint")).to_be_hidden()
