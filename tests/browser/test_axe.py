"""axe-core finds nothing serious on any page or dialog, in either theme."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from gammonry.rules import Result, Terms
from gammonry.rules.actions import Accept, Resign
from tests.browser.hands import DESKTOP, PHONE
from tests.browser.puppet import COMPUTER, YOU, game
from tests.support.matches import random_actions, run_sql, stored_match

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Only colours differ between the themes, so the dark one needs only the rules that see them.
_RUN = """async (within) => {
    const found = [];
    const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
    for (const [theme, options] of [["light", {}], ["dark", colours]]) {
        document.documentElement.dataset.theme = theme;
        // To preload an imported style sheet, axe would inline it, which the page's policy forbids.
        const usual = { preload: false, resultTypes: ["violations"] };
        const { violations } = await axe.run(within, { ...usual, ...options });
        for (const { id, impact, nodes } of violations) {
            if (impact !== "serious" && impact !== "critical") continue;
            for (const node of nodes) found.push([theme, id, node.html, node.failureSummary]);
        }
    }
    return found;
}"""


def check(page, within="html"):
    if not AXE.exists():
        pytest.fail("These tests need axe-core: run `npm ci`.", pytrace=False)
    if not page.evaluate("'axe' in window"):
        page.clock.resume()
        page.evaluate(AXE.read_text() + ";0")
    expect(page.locator(within)).to_be_visible()
    assert page.evaluate(_RUN, within) == [], f"{within} at {page.url}"


def test_the_start_card_and_every_dialog(visit, tidy_server):
    tidy_server.new_match(length=3)
    run_sql(tidy_server.home, "UPDATE settings SET value = '0'")
    tidy_server.request("PATCH", "/api/settings", json={"auto_advance": "always"})
    player = visit(f"{tidy_server.url}/?new")
    page = player.page
    expect(page.locator("#notices")).to_be_visible()
    check(page)
    player.pick("Two people")
    player.press(page.get_by_text("More options"))
    page.get_by_label("Another match length").fill("x")
    player.keys("Enter")
    check(page, "#terms")
    player.choose("Unfinished")
    check(page, "#unfinished")
    player.keys("Escape")
    for dialog in page.locator("dialog:not(#unfinished)").all():
        dialog.evaluate("dialog => dialog.showModal()")
        check(page, f"#{dialog.get_attribute('id')}")
        player.keys("Escape")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_game_with_its_hints(sit, tidy_server, size):
    player = sit(tidy_server.new_match(dice_by_hand=True), size)
    player.throw(3, 1)
    player.await_status("Your move")
    player.press("Hint")
    expect(player.page.get_by_role("log")).to_contain_text("Best: ")
    check(player.page)
    player.keys("Escape", "ArrowRight", "Enter", "Enter", "Space")
    player.await_status("Throw for the computer")
    check(player.page)


def test_the_cards_that_end_a_game(stage):
    player, puppet = stage(game(turn=COMPUTER, points=(6, 0)), Resign(COMPUTER, Result.GAMMON))
    check(player.page, "#resignation")
    puppet.act(Accept(YOU))
    check(player.page, "#ending")
    player.button("Play again").evaluate("button => { button.style.color = '#488' }")
    with pytest.raises(AssertionError, match="color-contrast"):  # so the check can fail
        check(player.page, "#ending")


def test_the_other_pages(browser, tidy_server):
    terms = Terms(1)
    stored_match(tidy_server.home, terms, random_actions(terms, lambda state: state.end, seed=1))
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.clock.install()
        page.goto(f"{tidy_server.url}/guide")
        links = page.locator("a[href^='/guide/']").evaluate_all("all => all.map(a => a.pathname)")
        assert len(set(links)) > 3
        for path in ["/guide", *sorted(set(links)), "/matches/unknown", "/stats"]:
            page.goto(tidy_server.url + path)
            check(page)
        for topic in ["games", "dice"]:
            page.get_by_role("button", name=f"Reset the {topic}").click()
            check(page, "dialog[open]")
            page.keyboard.press("Escape")
