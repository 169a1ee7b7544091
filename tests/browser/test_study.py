"""A quiz, today's cards and a collection, by mouse, keys and touch."""

import re

from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.support.study import MARKUP, OPENING, make_two_mistakes


def test_a_position_is_collected_quizzed_and_deleted(visit, shared_server):
    player = visit(f"{shared_server.url}/study/collect?id={OPENING}")
    page, verdict = player.page, player.page.locator(".question-verdict")
    page.get_by_label("Note").fill(MARKUP)
    page.get_by_label("Tags").fill("a/b")
    player.press("Add")
    expect(page.get_by_role("alert")).to_contain_text("A tag has")
    page.get_by_label("Tags").fill("opening")
    player.press("Add")
    expect(page.locator(".written")).to_have_text(MARKUP)
    check(page)

    page.get_by_role("link", name="Quiz", exact=True).click()
    answer = page.get_by_label("Your answer")
    answer.fill("8/5")
    answer.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Illegal answer, not graded")
    answer.fill("6/3, 6/5")
    answer.press("Enter")
    expect(verdict).to_contain_text("Best is 8/5 6/5")
    expect(page.locator(".written")).to_have_text(MARKUP)
    expect(page.locator(".panel .played")).to_contain_text("6/5 6/3")
    expect(page.locator(".why")).to_contain_text("8/5 6/5")
    check(page)
    player.keys("Enter")
    expect(page.locator("#score")).to_have_text("0 of 1 right")

    player.press("Retry the misses")
    expect(answer).to_be_visible()
    expect(page.locator(".question")).not_to_contain_text("8/5", use_inner_text=True)
    player.drag(8, 5)
    player.drag(6, 5)
    player.touch_dice()
    expect(verdict).to_contain_text("8/5 6/5 is the engine's choice too")
    player.press("See how you did")
    expect(page.locator("#score")).to_have_text("1 of 1 right")

    page.get_by_role("link", name="Done").click()
    page.wait_for_url(re.compile(r"/collections/\d+\?"))
    page.locator(".heading").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".empty")).to_contain_text("Keep positions")


def test_todays_cards_on_a_phone(visit, server):
    make_two_mistakes(server)
    player = visit(f"{server.url}/study", PHONE)
    page = player.page
    expect(page.locator("#today")).to_have_text("2 cards due today")
    check(page)
    player.press(page.get_by_role("link", name="Start"))
    for place, onward in (1, "Next"), (2, "See how you did"):
        expect(page.locator("#count")).to_have_text(f"{place} of 2")
        if "double" in page.locator(".question-task").inner_text():
            player.press("No double")
        else:
            page.get_by_label("Your answer").fill("6/5 8/5")
            player.press("Answer")
        expect(page.locator(".question")).to_contain_text(re.compile(r"comes back in \d+ days"))
        player.press(onward)
    expect(page.locator("#score")).to_have_text("2 of 2 right")
    check(page)
    player.press(page.get_by_role("link", name="Done"))
    expect(page.locator("#today")).to_have_text("Done for today")

    page.goto(f"{server.url}/study/quiz?cube-error=wrong-double")
    recalled = []
    for place, onward in (1, "Next"), (2, "See how you did"):
        expect(page.locator("#count")).to_have_text(f"{place} of 2")
        player.press(page.locator(".question-choices").get_by_text("Double", exact=True))
        expect(origin := page.locator(".card", has_text="in the match and lost")).to_be_visible()
        recalled.append(origin.inner_text())
        player.press(onward)
    assert sorted("chose double too" in each for each in recalled) == [False, True]
