from playwright.sync_api import expect

from gammonry.live import two_people
from gammonry.rules import BLACK, WHITE, Result, Terms
from tests.browser.hands import PHONE
from tests.support.matches import game_won_by, stored_match

NAME = '<img src=x> "Zoë"'


def test_the_page_from_empty_to_filled_to_reset(visit, server):
    page = visit(f"{server.url}/stats", PHONE).page
    games, dice = page.locator("#games"), page.locator("#dice")
    expect(games).to_contain_text("No games yet")
    expect(dice).to_contain_text("No throws yet")

    stored_match(server.home, Terms(), game_won_by(WHITE, Result.GAMMON) + game_won_by(BLACK) * 3)
    stored_match(server.home, Terms(), game_won_by(BLACK), two_people(black=NAME))
    page.reload()
    expert = games.get_by_role("row", name="Expert")
    expect(expert.get_by_role("cell")).to_have_text(["2", "0", "1", "0", "3", "25.0%"])
    won, played = (expert.locator(bar).bounding_box()["width"] for bar in (".gammon", ".loss"))
    assert round(won / played, 2) == 0.25
    expect(games.get_by_role("rowheader", name=NAME, exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    three_one = dice.get_by_role("row", name="3-1").get_by_role("cell")
    expect(three_one).to_have_text(["5", "0", "5.6%"], use_inner_text=True)
    page.get_by_label("Percentages").check()
    expect(three_one).to_have_text(["100.0%", "-", "5.6%"], use_inner_text=True)

    for answer, dice_say in ("Keep them", "Too few throws"), ("Reset", "No throws yet"):
        page.get_by_role("button", name="Reset the dice").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(dice).to_contain_text(dice_say)
    expect(expert).to_contain_text("25.0%")
    page.get_by_role("link", name="gammonry").click()
    expect(page.locator("#board")).to_be_visible()
