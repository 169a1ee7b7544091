"""Choosing a sparring partner, by keyboard and by touch, and the review that ends a game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.browser.words import english_on
from tests.support.client import Client
from tests.support.pseudo_locale import LANGUAGE
from tests.support.server import Server
from tests.support.sparring import fill_library

TIMID, RARE = "Аня", "Юля"


@pytest.fixture(scope="module")
def server(tmp_path_factory, pseudo_locale):
    home = tmp_path_factory.mktemp("sparring")
    fill_library(home, TIMID, "Я", RARE)
    with Server(home, env=pseudo_locale, seed=3) as server:
        yield server


@pytest.fixture
def empty(tmp_path):
    with Server(tmp_path / "empty") as server:
        yield server


def test_a_newcomer_sets_a_strength_by_keyboard_and_is_told_what_the_rest_need(visit, empty):
    player = visit(f"{empty.url}/sparring?player=Nobody")
    page = player.page
    expect(page.locator("#profile")).to_contain_text("About 5 more reviewed matches")
    expect(player.button("Play")).to_be_disabled()
    sunken = page.locator(".choices").first.evaluate("it => getComputedStyle(it).backgroundColor")
    expect(player.button("Play")).to_have_css("background-color", sunken)
    page.get_by_role("radio", name="A player").focus()
    player.keys("ArrowLeft")
    expect(page.get_by_text("about 2 more matches without hints")).to_be_visible()
    expect(page.locator("[data-from=phase]")).to_contain_text("About 5 more matches will show")
    player.keys("ArrowLeft", "Tab", "Home", "ArrowRight", "Enter")
    expect(page.locator("#far-level")).to_have_text("PR 2.5")


def test_a_game_from_a_phase_against_a_player_ends_with_its_review(visit, server):
    player = visit(f"{server.url}/sparring?player={RARE}&phase=race", PHONE)
    page = player.page
    page.clock.resume()
    page.get_by_label("Player", exact=True).select_option(TIMID)
    expect(page.locator("#profile")).to_contain_text("Doubles late")
    expect(page.get_by_text("you lose the most here")).to_be_visible()
    assert page.evaluate(
        "[...document.querySelectorAll('.card')].every(c => c.scrollWidth <= c.clientWidth)"
    )
    check(page)
    player.press("Play")
    expect(page.locator("#far-level")).to_have_text(f"Like {TIMID}")
    first = page.url
    page.goto("about:blank")
    with Client(server, first.rpartition("/")[2]) as client:
        setup, start = client.state["setup"], client.state["xgid"]
        client.play_until("nothing")
    page.goto(first)
    expect(page.locator("#verdict")).to_contain_text(
        re.compile("Your PR was|no error"), timeout=60_000
    )
    check(page, "#ending")
    player.press("Play again")
    expect(page).not_to_have_url(first)
    with Client(server, page.url.rpartition("/")[2]) as client:
        assert client.state["setup"] == setup
        assert client.state["xgid"].partition(":")[0] != start.partition(":")[0]


def test_the_page_leaves_no_english_outside_the_catalogue(visit, server):
    page = visit(f"{server.url}/sparring?player={TIMID}", locale=LANGUAGE).page
    expect(page.locator("#profile dl")).to_be_visible()
    assert english_on(page) == []
