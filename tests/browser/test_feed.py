"""The feed in Chromium: alone as a notebook, and between two members of a club."""

import re

from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.browser.test_friends import signed_in
from tests.web.feed.test_routes import FORCED, MARKUP, RACE, answer, comment, post

SEARCH = 120_000  # milliseconds, for a busy machine


def test_a_notebook_has_a_daily_problem_and_keeps_posts_and_notes(visit, shared_server):
    page = visit(f"{shared_server.url}/feed").page
    daily = page.locator(".daily").get_by_role("link", name="Answer")
    expect(daily).to_be_visible(timeout=SEARCH)
    again = shared_server.request("POST", "/api/feed/daily").json()["id"]
    expect(daily).to_have_attribute("href", f"/feed/{again}")

    page.get_by_role("link", name="Post a position").click()
    page.get_by_label("Your question").fill(MARKUP)
    page.locator("#id").fill(FORCED)
    page.get_by_role("button", name="Post").click()
    expect(page.locator("#id-fault")).to_contain_text("nothing to decide")
    page.locator("#id").fill(RACE)
    page.get_by_role("button", name="Post").click()
    expect(page.locator(".question-head .written")).to_have_text(MARKUP, timeout=SEARCH)

    page.get_by_label("Your answer").fill("6/off")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Illegal answer, not graded")).to_be_visible()
    page.get_by_label("Your answer").fill("1/off 3/off")
    page.keyboard.press("Enter")
    page.get_by_label("Your note").fill("Take two off")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".comments .written")).to_have_text("Take two off")

    page.go_back()
    expect(page.locator(".posts li")).to_contain_text(re.compile(r"Your answer: best\s+1 note"))
    check(page)
    page.get_by_role("link", name=MARKUP).click()
    page.get_by_role("button", name="Delete the post").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Keep the positions that puzzle you")).to_be_visible()


def test_a_member_answers_on_the_board_and_then_joins_the_talk(visit, club):
    anna, ben = club.member(), club.member()
    path = post(anna, RACE)
    answer(anna, path, "4/off")
    comment(anna, path, MARKUP)

    player = visit(club.url + path.removeprefix("/api"), PHONE, signed_in(club, ben))
    page = player.page
    expect(page.get_by_text("How do you play 3-1?")).to_be_visible()
    expect(page.get_by_role("button", name="Edit the post")).to_be_hidden()
    player.tap(3, 1)
    player.touch_dice()
    expect(page.locator(".split li")).to_have_text(
        [re.compile("3/off 1/off you.*best.*50%"), re.compile("4/off.*50%")]
    )

    page.get_by_label("Your comment").fill("Two is more")
    page.get_by_role("button", name="Add comment").click()
    page.get_by_role("button", name="Edit the comment").click()
    page.get_by_role("textbox", name="Edit the comment").fill("Two is more than one")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".comments .written")).to_have_text([MARKUP, "Two is more than one"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check(page)


def test_the_verdict_on_a_take_shows_all_three_lines(visit, club):
    anna = club.member()
    path = post(anna, "XGID=------A-----------------a-:0:0:1:D:0:0:0:0:10")
    answer(anna, path, "take").raise_for_status()
    page = visit(club.url + path.removeprefix("/api"), prepare=signed_in(club, anna)).page
    expect(page.locator(".panel .line")).to_have_count(3)
    assert page.locator(".panel .lines").evaluate("box => box.scrollHeight <= box.clientHeight")
