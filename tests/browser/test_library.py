"""Finding, editing and selecting matches, the opponents' pages, and sharing a position."""

import re
import struct
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gammonry.formats import parse_id
from gammonry.library import importing
from gammonry.store import Store
from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.browser.words import english_on
from tests.support.imports import wait_for_review
from tests.support.pseudo_locale import LANGUAGE
from tests.support.reviews import BLUNDER, do_first_passes, short_match
from tests.support.server import Server

ME, ANNA, ANNA_TOO, BORIS = "Юрий", "Анна Петрова", "петрова, анна", "Борис"


@pytest.fixture(scope="module")
def library(tmp_path_factory, pseudo_locale, shared_server):
    """Thirty matches, of which only the two with Anna are reviewed."""
    home = tmp_path_factory.mktemp("library")
    with closing(Store.open(home)) as store:
        ids = [
            importing.add(store, replace(short_match(length=length), players=(ME, name))).id
            for length, name in enumerate([ANNA, ANNA_TOO], 3)
        ]
        do_first_passes(store)
        for length in range(5, 33):
            importing.add(store, replace(short_match(length=length), players=(BORIS, ME)))
        with store.transaction() as connection:
            connection.exec_driver_sql("DELETE FROM jobs")
            connection.exec_driver_sql("DELETE FROM reviews WHERE first_pass = 0")
    with Server(home, env=pseudo_locale) as server:
        server.reviewed = wait_for_review(server, ids[0])
        yield server


def test_a_view_is_in_the_address_and_all_of_it_can_be_selected(visit, library):
    player = visit(f"{library.url}/review")
    page, rows = player.page, player.page.locator("#matches li")
    page.clock.resume()
    page.get_by_role("searchbox").fill("борис")
    page.get_by_label("Order", exact=True).select_option("length")
    expect(page.locator("#count h2")).to_have_text("28 of 30")
    expect(page).to_have_url(re.compile(r"\?q=%D0.*&sort=length$"))

    rows.nth(0).get_by_role("checkbox").click()
    rows.nth(2).get_by_role("checkbox").click(modifiers=["Shift"])
    player.press(page.get_by_role("link", name="Next"))
    expect(rows).to_have_count(3)
    expect(page.locator("#selected")).to_have_text("3 selected")
    player.press("Select all 28")
    player.press("Tag")
    page.locator("#tagging input").fill("Кубок")
    page.keyboard.press("Enter")
    expect(page.locator("nav.tags")).to_have_text("Кубок 28")
    player.press("Filters")
    check(page)

    player.press("Export")
    with page.expect_download() as download:
        player.press(page.get_by_role("button", name="Match files"))
    with zipfile.ZipFile(download.value.path()) as packed:
        assert len(packed.namelist()) == 28

    page.get_by_label("Length").select_option("5")
    expect(page.locator("#selection")).to_be_hidden()
    player.press(rows.get_by_role("button", name="Edit"))
    page.locator("#edit").get_by_label("Event").fill("Финал")
    check(page, "#edit")
    player.press("Save")
    expect(rows).to_contain_text("Финал")
    page.reload()
    page.get_by_label("Select all on this page").check()
    player.press("Delete")
    player.press(page.get_by_role("dialog").get_by_role("button", name="Delete"))
    expect(page.locator("#matches")).to_contain_text("No match passes")


def test_a_claim_gives_records_and_a_merge_joins_them_until_it_is_undone(visit, library):
    player = visit(f"{library.url}/opponents", PHONE)
    page = player.page
    player.press(ME)
    expect(page.locator(".chip.good")).to_have_text(ME)
    check(page)
    player.press(page.get_by_role("link", name=ANNA, exact=True))
    expect(page.locator("#against a")).to_have_text("1 match")
    expect(page.locator("#habits")).to_contain_text("latest 1 reviewed match")
    player.press(f"Merge {ANNA_TOO} into this player")
    expect(page.locator("#against a")).to_have_text("2 matches")
    expect(page.locator("#habits")).to_contain_text("latest 2 reviewed matches")
    check(page)

    translated = visit(page.url, locale=LANGUAGE).page
    expect(translated.locator("#habits .totals")).to_be_visible()
    assert english_on(translated) == []
    for path in "/opponents", "/stats", "/review?q=анна":
        translated.goto(library.url + path)
        assert english_on(translated) == [], path

    player.press(f"Undo the merge of {ANNA_TOO}")
    expect(page.locator("h1")).to_have_text(ANNA_TOO)
    expect(page.locator("#against a")).to_have_text("1 match")


def test_a_reviewed_move_is_shared_with_its_analysis_or_without(visit, library):
    clipboard = ["clipboard-read", "clipboard-write"]
    player = visit(f"{library.url}/review/{library.reviewed}#{BLUNDER}", permissions=clipboard)
    page = player.page
    best = page.locator("#analysis .line .words").first.inner_text()
    player.press("Position")

    def shared():
        page.evaluate("document.querySelector('.said').replaceChildren()")
        player.press("Copy text for a forum")
        expect(page.locator(".said")).not_to_be_empty()
        with page.expect_download() as download:
            player.press("Download as PNG")
        size = struct.unpack(">4x4s8xII", download.value.path().read_bytes()[:24])[1:]
        return page.evaluate("navigator.clipboard.readText()"), size

    text, (width, height) = shared()
    assert f"X is {ME}, and O is" in text
    assert re.search(rf"^ ?1\. {re.escape(best)} +[-+]0\.\d+\n +X: \d", text, re.MULTILINE)
    assert re.search(r"\(-0\.\d+\)  \?\?  .*played$", text, re.MULTILINE)
    page.get_by_label("With the analysis").uncheck()
    board, size = shared()
    assert text.startswith(board)
    assert best not in board
    assert parse_id(text) == parse_id(board)
    assert (size[0] < width, size[1]) == (True, height)


def test_a_date_in_the_list_is_never_broken_over_two_lines(visit, library):
    row = visit(f"{library.url}/review", PHONE).page.locator("#matches li").first
    row.locator(".about").evaluate("it => it.style.width = '1rem'")
    assert row.locator(".date").evaluate("it => it.getClientRects().length") == 1
