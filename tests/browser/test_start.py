"""Choosing a match, and coming back to one, against the real server."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE, PHONE_SIDEWAYS
from tests.support.matches import run_sql


def test_the_cube_follows_the_level_until_it_is_set_and_the_choice_is_remembered(
    visit, tidy_server
):
    player = visit(tidy_server.url, PHONE)
    page, cube = player.page, player.page.get_by_label("Doubling cube")
    page.reload()
    expect(page.get_by_role("link", name="Learn it in the guide")).to_be_visible()
    player.pick("Medium")
    expect(page.get_by_text("A casual player")).to_be_visible()
    expect(page.locator(".cube")).to_be_hidden()
    player.press(page.get_by_text("More options · no cube"))
    player.press(cube)
    player.pick("Hard")
    player.pick("Beginner")
    expect(cube).to_be_checked()
    player.pick("Black")
    page.get_by_label("Another match length").fill("9")
    player.press("Play to 9")
    player.await_turn()
    expect(page.locator("#far")).to_contain_text("Beginner")
    assert len(player.each(".checker.near.black")) == 15
    expect(page.locator(".cube")).to_be_visible()

    page.reload()
    player.choose("New game")
    expect(player.button("Play to 9")).to_be_visible()
    for choice in [cube, page.get_by_label("Beginner"), page.get_by_label("Black", exact=True)]:
        expect(choice).to_be_checked()
    expect(page.get_by_role("link", name="Learn it in the guide")).to_be_hidden()


def test_a_new_match_never_asks_for_the_throw_that_it_makes_itself(visit, tidy_server):
    player = visit(f"{tidy_server.url}/?new=beginner", PHONE)
    player.page.evaluate("""() => {
        const status = document.getElementById("status");
        window.said = [];
        new MutationObserver(() => said.push(status.textContent)).observe(status, {
            childList: true, characterData: true, subtree: true,
        });
    }""")
    player.press("Play a single game")
    player.await_turn()
    said = player.page.evaluate("said")
    assert "The opening throw" in said
    assert not [text for text in said if "to start the game" in text]


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS])
def test_the_guides_link_offers_a_first_game_although_one_is_unfinished(visit, tidy_server, size):
    tidy_server.new_match(opponent="person", length=5, dice_by_hand=True)
    player = visit(f"{tidy_server.url}/?new=beginner", size)
    expect(player.page.get_by_role("link", name="Sparring")).to_be_in_viewport(ratio=0.9)
    expect(player.page.locator("#guide-offer")).to_be_hidden()
    player.press("Play a single game")
    player.await_turn()
    expect(player.page.locator("#far")).to_contain_text("Beginner")
    expect(player.page.locator("#terms-line")).to_have_text("Single game")
    expect(player.page.locator(".cube")).to_be_hidden()
    assert not player.scrolls()


def test_a_wrong_entry_says_what_is_wrong_and_starts_nothing(visit, tidy_server):
    player = visit(tidy_server.url)
    page, fault = player.page, player.page.locator("#start-fault")
    player.press(page.get_by_text("More options"))
    for length in ["x", "0", "65"]:
        page.get_by_label("Another match length").fill(length)
        player.keys("Enter")
        expect(fault).to_have_text("A match length is a whole number from 1 to 64.")
    player.pick("3")
    player.pick("Two people")
    page.get_by_placeholder("Black").fill("b" * 25)
    player.press("Play to 3")
    expect(fault).to_contain_text("at most 24 characters")
    expect(page.get_by_placeholder("Black")).to_be_focused()
    assert tidy_server.request("GET", "/api/matches").json() == []


def test_unfinished_matches_are_resumed_or_discarded(visit, tidy_server):
    older = tidy_server.new_match(length=3, level="hard")
    tidy_server.new_match(opponent="person", length=5, names={"white": "Ann", "black": "Bo"})
    player = visit(f"{tidy_server.url}/?new", PHONE)
    page, rows = player.page, player.page.get_by_role("listitem")
    player.press("Unfinished")
    expect(rows.locator("h3")).to_have_text(["Ann v Bo", "You v Hard"])
    expect(rows.first.locator(".board:not(.playable) .checker")).to_have_count(30)
    player.press(rows.first.get_by_text("Discard"))
    assert len(tidy_server.request("GET", "/api/matches").json()) == 2
    player.press("Really?")
    expect(rows).to_have_count(1)
    player.press("Resume")
    expect(page.locator("#terms-line")).to_have_text("3-point match")
    assert page.url.endswith(older)

    player.choose("Unfinished")
    player.press("Discard")
    player.press("Really?")
    page.wait_for_url("**/?new")
    player.press("Unfinished")
    expect(page.get_by_text("Nothing to resume. Leave a match")).to_be_visible()


def test_a_damaged_setting_is_noticed_and_the_guide_offered_until_followed(visit, tidy_server):
    tidy_server.request("PATCH", "/api/settings", json={"speed": "slow"})
    run_sql(tidy_server.home, """UPDATE settings SET value = '"warp"'""")
    player = visit(tidy_server.url, PHONE)
    notice = player.page.get_by_text("The setting 'speed' could not be read")
    expect(notice).to_be_in_viewport(ratio=1)
    player.press("Dismiss the notice")
    expect(notice).to_be_hidden()

    player.press(player.page.get_by_role("link", name="Learn it in the guide"))
    player.page.wait_for_url("**/guide")
    # It is saved while the page is being left.
    assert any(tidy_server.page_start()["settings"]["guide_offered"] for _ in range(200))


def test_nackgammon_is_laid_out_as_it_is_chosen(visit, tidy_server):
    player = visit(f"{tidy_server.url}/?new")
    player.pick("Two people")
    player.press(player.page.get_by_text("More options"))
    player.press(player.page.get_by_label("Nackgammon"))
    assert player.checkers() == player.checkers("far") == "24:2 23:2 13:4 8:3 6:4"
    player.press("Play to 7")
    expect(player.page.locator("#terms-line")).to_have_text("7-point match · Nackgammon")
