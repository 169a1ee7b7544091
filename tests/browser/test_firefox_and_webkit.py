"""The main things that people do, in the two engines that are not Chromium."""

import re
from contextlib import ExitStack
from dataclasses import replace

import pytest

from gammonry.formats.matches.sgf import write_sgf
from tests.browser.driven_player import DrivenPlayer
from tests.browser.drivers import Firefox, WebKit
from tests.browser.hands import DESKTOP, PHONE
from tests.browser.stylesheets import declarations
from tests.support.friends import Page, link_of
from tests.support.reviews import short_match
from tests.support.server import Server
from tests.support.study import OPENING
from tests.web.review.test_api import reviewed, upload

SIZES = {"mouse": DESKTOP, "touch": PHONE}
LAST_ROLLS = "XGID=-AA-A-A----------------bb-:0:0:1:00:0:0:0:2:10"
# A page works without these.
OPTIONAL = re.compile(
    "-webkit-(tap-highlight-color|touch-callout):|field-sizing:|size:|text-wrap: pretty"
    "|word-break: auto-phrase"
)


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    if lack := request.param.lack():
        pytest.skip(lack)
    with ExitStack() as stack:
        yield request.param(tmp_path_factory.mktemp("browser"), stack)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("engines"), seed=7) as server:
        settings = {"speed": "fast", "experience": "tournament"}
        server.request("PATCH", "/api/settings", json=settings).raise_for_status()
        yield server.wait_for_engine()


@pytest.fixture
def visit(browser):
    """Opens a page, which must not log an error."""

    def visit(url, pointer):
        browser.resize(*SIZES[pointer])
        browser.goto(url)
        return DrivenPlayer(browser, pointer)

    yield visit
    faults = browser.take_faults()
    browser.goto("about:blank")
    assert not faults


@pytest.mark.parametrize("pointer", SIZES)
def test_a_match_is_started_and_a_play_is_made_with_a_hint(visit, server, pointer):
    # An earlier test's match must not be taken for the new one.
    for match in server.request("GET", "/api/matches").json():
        server.request("DELETE", f"/api/matches/{match['id']}").raise_for_status()
    player = visit(f"{server.url}/?new", pointer)
    player.press("Play to 7")
    player.hurry()
    player.await_status("Your move")  # The opening throw of a new match needs no tap.
    player.drag(13, landing := 13 - max(player.dice()))
    assert re.search(rf"13:4 .*\b{landing}:", player.checkers())
    player.press("Hint")
    player.sees(".line", r"^1\..*/.*[+-]\d\.\d{3}")
    player.press("Close the hint")
    player.move_checkers()
    before = player.checkers("far")
    player.touch_dice()
    player.await_status("to roll")
    assert player.checkers("far") != before
    assert not player.spills()


@pytest.mark.parametrize("pointer", SIZES)
def test_a_game_is_doubled_and_played_to_its_end(visit, server, pointer):
    player = visit(f"{server.url}/matches/{server.new_match(id=LAST_ROLLS)}", pointer)
    player.await_status("cube to double")
    player.hurry()
    player.tap(".cube .body")
    player.await_status("large cube")
    player.let_pass()
    player.tap(".cube .body")
    while "win" not in (text := player.await_status("Your move|[Tt]ap the dice|win")):
        player.move_checkers() if "Your move" in text else player.touch_dice()
        player.await_change(text)
    assert "" in (player.checkers(), player.checkers("far"))
    player.sees("#ending-title", "the match, 2")


@pytest.fixture(scope="module")
def review(server):
    [outcome] = upload(server, write_sgf(replace(short_match(games=2), players=("Ann", "Bo"))))
    reviewed(server, outcome["id"])
    return f"{server.url}/review/{outcome['id']}"


def test_a_review_explains_a_mistake_and_a_swipe_steps_on(visit, review):
    player = visit(review, "touch")
    player.sees("#ratings", "Distracted")
    player.press("Go through the mistakes")
    player.sees("#verdict", "Blunder: best is 8/5 6/5")
    player.sees("#why", "The equities are at")
    assert not player.spills()
    player.drag(5, 10)
    player.sees("#choice", "13/7 8/7")


def test_a_play_on_the_analysis_board_is_ranked_and_explained(visit, server):
    player = visit(f"{server.url}/analysis?id={OPENING}", "mouse")
    player.within = "#board"
    player.sees(".line", "8/5 6/5")
    player.drag(6, 2)
    player.sees("#advice", r"6/2 is no\. \d+ of 16: -0\.")
    player.sees("#why-body", "8/5 6/5")
    assert len(player.each(".better .arrow")) == 2


def test_a_position_is_collected_and_quizzed(visit, server):
    player = visit(f"{server.url}/study/collect?id={OPENING}", "touch")
    player.fill("input[name=collection]", type(player.page).__name__)  # Both use this server.
    player.press("Add")
    player.press("Quiz")
    player.sees(".question-task")
    player.drag(8, 5)
    player.drag(6, 5)
    player.touch_dice()
    player.sees(".question-verdict", "8/5 6/5 is the engine's choice too")
    player.sees(".why", "8/5 6/5")
    player.press("See how you did")
    player.sees("#score", "1 of 1 right")


def test_a_friend_follows_a_link_plays_chats_and_checks_the_dice(visit, club):
    """The host is a program at the match's socket."""
    anna = club.member()
    ben = visit(f"{club.url}/join/{link_of(anna, length=3)}", "touch")
    ben.fill("input[name=name]", "Ben")
    ben.press("Play")
    ben.await_status(".")
    match_id = ben.page.evaluate("() => location.pathname").rpartition("/")[2]
    with Page(club, match_id, anna) as host:
        ben.await_status("is here")
        ben.hurry()
        ben.touch_dice()
        host.until(lambda host: host.online["awaited"] == "near")
        host.offer("roll")
        host.until(lambda host: host.waiting["for"] == "play")
        if host.waiting["by"] == "near":
            host.offer(**host.next_action())
            ben.await_status("to roll")
            ben.touch_dice()
        ben.await_status("Your move")
        ben.move_checkers()
        ben.touch_dice()
        host.until(lambda host: host.events[-1]["kind"] == "play" and host.waiting["by"] == "near")
        counts = list(enumerate(host.state["table"]["checkers"]["far"]))
        assert ben.checkers() == " ".join(f"{at}:{n}" for at, n in reversed(counts) if n)
        ben.press("Chat")
        ben.fill("#chat input", "gg")
        ben.press("Send")
        host.until(lambda host: host.chat)
        assert host.chat[-1]["text"] == "gg"
        ben.press("Close the chat")
        host.offer("forfeit")
        ben.press("Check the dice")
        ben.sees("#dice-finding", "could neither choose the dice nor change them")


def test_every_declaration_of_the_stylesheets_is_understood(browser):
    """A browser drops one that it does not know, and says nothing."""
    declared = declarations()
    dropped = set(browser.evaluate("(all) => all.filter((each) => !CSS.supports(each))", declared))
    understood = set(declared) - dropped
    assert "display: grid" in understood
    lost = {each for each in dropped if f"-webkit-{each}" not in understood}
    assert not {each for each in lost if not OPTIONAL.match(each)}
