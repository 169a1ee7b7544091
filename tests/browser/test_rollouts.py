"""Choosing the plays of a rollout, and managing it in the panel and in the list."""

from playwright.sync_api import expect

from gammonry import xgid
from gammonry.rules import Situation
from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.support.rollouts import OUTSIDE_PRIME

OPENING_43 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:11:10"


def test_a_rollout_is_begun_on_the_board_and_managed_in_the_list(visit, shared_server):
    player = visit(f"{shared_server.url}/analysis?id={OPENING_43}")
    page = player.page
    expect(page.locator("#panel .line").first).to_be_visible()
    player.pick("Roll out")
    plays = page.get_by_role("group", name="Plays").get_by_role("checkbox")
    expect(plays.first).to_be_disabled()
    for each in plays.all()[1:]:
        each.uncheck()
    player.press("Start")
    expect(page.locator(".rollout-dialog .fault")).to_contain_text("two plays or more")
    check(page, ".rollout-dialog")
    plays.last.check()
    chosen = plays.last.get_attribute("value")
    page.get_by_label("Trials", exact=True).select_option("46656")
    page.get_by_label("Stop once").uncheck()
    player.press("Start")
    expect(page.locator("#panel .line .error")).to_have_count(2)
    expect(page.locator("#panel .line").last).to_contain_text(chosen)
    player.press("Pause")
    expect(page.locator(".rollout-row")).to_contain_text("Paused")
    expect(page.locator(".rollout-row .restart")).to_be_hidden()

    phone = visit(f"{shared_server.url}/rollouts?show=queue", PHONE)
    expect(phone.page.locator(".rollouts li")).to_contain_text(["of 46,656 trials"])
    check(phone.page)
    phone.press("Resume all")
    expect(phone.page.locator("#to-go")).to_contain_text("1 rollout to go · up to")
    phone.press(phone.page.get_by_role("button", name="Cancel", exact=True))
    expect(phone.page.locator(".empty")).to_contain_text("Nothing is waiting")


def test_one_that_begins_again_says_why_in_the_panel_and_the_list(visit, shared_server):
    # With so few trials at 1-ply, it is the dice that leave the doubt.
    id, why = xgid(Situation(OUTSIDE_PRIME)), "0-ply play could not settle this, so 1-ply play"
    made = shared_server.request("POST", "/api/rollouts", json={"id": id, "trials": 144}).json()
    path = f"/api/rollouts/{made['number']}"
    shared_server.request("POST", f"{path}/progress", json={"id": id}).raise_for_status()
    page = visit(f"{shared_server.url}/analysis?id={id}").page
    expect(page.locator(".rollout-row").get_by_text(why)).to_be_visible()
    page.goto(f"{shared_server.url}/rollouts?show=finished")
    expect(page.get_by_text(why)).to_be_visible()
    shared_server.request("DELETE", path).raise_for_status()
