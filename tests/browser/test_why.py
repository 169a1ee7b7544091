"""The "why", mounted on a real page as its hosts mount it."""

import json
from dataclasses import replace
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from gammonry.formats import parse_id, xgid
from gammonry.rules import Situation
from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.support.why import LAST_MAN, OPENING_31, RACE

_SHOW = """async (questions) => {
    const { showWhy } = await import("/static/parts/why/why.js");
    const onShow = ({ id }) => { window.shown = id; };
    const host = document.querySelector("main");
    await Promise.all(questions.map(({ hasBoard, ...question }) =>
        showWhy(host, hasBoard ? { ...question, onShow } : question)));
}"""
_SPILLS = """() => [...document.querySelectorAll(".why, .why :is(td, th, button)")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.outerHTML)"""


@pytest.fixture
def page(visit, shared_server):
    page = visit(f"{shared_server.url}/stats", PHONE).page
    page.clock.resume()
    return page


def test_a_figure_opens_its_rolls_and_a_roll_leads_to_its_position(page):
    page.evaluate(_SHOW, [{"id": xgid(LAST_MAN), "choice": "13/9 6/3"}])
    grid = page.get_by_role("group", name="The 36 rolls")
    expect(grid).to_be_hidden()
    page.get_by_role("link", name="leaves 14 shots").tap()
    expect(page.get_by_text("After 13/9 6/3: 14")).to_be_visible()
    page.get_by_text("The opponent's 36 rolls").tap()
    expect(grid.get_by_role("button")).to_have_count(36)
    grid.get_by_role("button", name="43:").first.click()
    expect(page.locator(".why-roll")).to_contain_text("*")
    page.keyboard.press("ArrowRight")
    address = page.get_by_role("link", name="Analyse: 53, after 13/9 6/3").get_attribute("href")
    linked = parse_id(unquote(address.removeprefix("/analysis?id=")))
    assert (linked.position, str(linked.roll)) == (LAST_MAN.position.after("13/9 6/3", "43"), "53")


def test_the_changed_position_is_drawn_and_handed_to_the_host(page):
    situation = replace(OPENING_31, roll="62")
    page.evaluate(_SHOW, [{"id": xgid(situation), "choice": "13/5", "hasBoard": True}])
    page.get_by_text("The evidence").tap()
    page.get_by_text("When is 13/5 right?").tap()
    board = page.locator(".why-board")
    expect(board).not_to_have_js_property("naturalWidth", 0)
    changed = board.get_attribute("src")
    page.get_by_role("button", name="As it was").tap()
    expect(board).not_to_have_attribute("src", changed)
    page.get_by_role("button", name="Show: The changed position", exact=True).tap()
    assert parse_id(page.evaluate("shown")) != situation


def test_only_the_last_question_is_answered_and_a_fault_is_shown(page):
    page.evaluate(_SHOW, [{"id": xgid(LAST_MAN)}, {"id": xgid(LAST_MAN), "choice": "<b>13</b>"}])
    expect(page.locator(".why")).to_have_count(1)
    expect(page.locator("main").get_by_role("alert")).to_contain_text("Cannot read '<b>13</b>'")


@pytest.mark.parametrize(
    ("situation", "choice"), [(OPENING_31, "24/20"), (Situation(RACE), "no double")]
)
def test_all_of_it_fits_a_phone_and_passes_axe(page, situation, choice):
    page.evaluate(_SHOW, [{"id": xgid(situation), "choice": choice}])
    page.locator(".why details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
    assert page.evaluate(_SPILLS) == []
    check(page, ".why")


def analysis_of(server, situation, played, **changes):
    """A real analysis, which may be passed off as a deeper one."""
    question = {"id": xgid(situation), "played": played, "ply": 2}
    answers = server.request("POST", "/api/analysis", json=question).text.splitlines()
    return json.loads(answers[-1]) | changes


@pytest.mark.parametrize(
    ("depth", "notes"),
    [
        ({}, []),
        ({"ply": 8}, ["These figures are at 2-ply; the verdict is the deep level\u2019s."]),
        (
            {"rollout": {"trials": 36}},
            ["These figures are at 2-ply; the verdict is a rollout\u2019s."],
        ),
    ],
    ids=["2-ply", "deep", "rollout"],
)
def test_another_depth_is_named_without_opening_anything(page, shared_server, depth, notes):
    beside = analysis_of(shared_server, OPENING_31, "24/20", **depth)
    page.evaluate(_SHOW, [{"id": xgid(OPENING_31), "choice": "24/20", "beside": beside}])
    expect(page.locator(".why-summary")).to_contain_text("8/5 6/5")
    expect(page.locator(".why-note:visible")).to_have_text(notes)


def test_the_best_play_is_said_to_be_compared_with_the_second_in_the_list(page, shared_server):
    beside = analysis_of(shared_server, OPENING_31, "8/5 6/5")
    del beside["candidates"][1]  # A deeper analysis may rank the others differently.
    second = beside["candidates"][1]["label"]
    page.evaluate(_SHOW, [{"id": xgid(OPENING_31), "choice": "8/5 6/5", "beside": beside}])
    expect(page.locator(".why-note:visible")).to_have_text(
        f"The best play is compared with the next best, {second}."
    )
