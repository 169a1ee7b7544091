import pytest
from playwright.sync_api import expect

from gammonry.rules import OFF
from gammonry.web.guide.pages import CHAPTERS
from tests.browser.hands import DESKTOP, PHONE

BLACK = "6:4 5:4 4:3 2:2 1:2"
WHITE = "22:1 6:4 5:4 4:3 3:3"


@pytest.fixture(params=[DESKTOP, PHONE], ids=["mouse", "finger"])
def sandbox(request, visit, shared_server):
    """Once it has loaded, it must not ask anything of anyone."""
    sent = []
    player = visit(
        f"{shared_server.url}/guide/sandbox",
        request.param,
        lambda page: page.on("websocket", lambda socket: sent.append(socket.url)),
    )
    expect(player.status).to_contain_text("Drag a checker from 5 to 3")
    player.page.on("request", lambda asked: sent.append(asked.url))
    yield player
    assert not sent


def test_following_the_coach_tries_every_gesture(sandbox):
    def says(happened, advice):
        expect(sandbox.status).to_contain_text(happened)
        expect(sandbox.status).to_contain_text(advice)
        expect(sandbox.status).to_be_in_viewport(ratio=0.95)

    assert (sandbox.checkers(), sandbox.checkers("far"), sandbox.dice()) == (BLACK, WHITE, [2, 6])
    assert len(sandbox.each(".checker.near.black")) == 15

    sandbox.drag(5, 3)
    assert (sandbox.checkers("far")[:5], sandbox.unspent()) == ("bar:1", [6])
    says("5/3*: a hit", "drag from 3 to 5")

    sandbox.drag(3, 5)
    assert (sandbox.checkers(), sandbox.checkers("far")) == (BLACK, WHITE)
    says("5/3* is taken back", "Tap the dice")

    sandbox.touch_dice()
    assert sandbox.dice() == [6, 2]
    says("the 6 comes first", "Tap a checker on 6 to bear it off")

    sandbox.tap(6)
    assert sandbox.checkers() == "6:3 5:4 4:3 2:2 1:2"
    says("6/off", "Tap a checker on 6 to play the 2")

    sandbox.tap(6)
    assert sandbox.checkers() == "6:2 5:4 4:4 2:2 1:2"
    says("Both dice are played", "Go and play")
    expect(sandbox.page.locator("#tasks .tried")).to_have_count(5)

    sandbox.press("Start again")
    assert (sandbox.checkers(), sandbox.unspent()) == (BLACK, [2, 6])
    expect(sandbox.page.locator("#tasks .tried")).to_have_count(0)
    expect(sandbox.status).to_contain_text("Drag a checker from 5 to 3")


def test_the_cube_stays_and_the_dice_are_neither_picked_up_nor_rolled(sandbox):
    sandbox.tap(".cube")
    assert (sandbox.each(".cube.large"), sandbox.each(".cube .value")) == ([], ["1"])
    sandbox.right_click(9)  # with nothing to take back, this is no news
    expect(sandbox.status).to_contain_text("White has left a blot")

    sandbox.drag(6, OFF)
    sandbox.tap(5)
    for _ in range(2):
        sandbox.touch_dice()
        expect(sandbox.status).to_contain_text("Here the dice stay put")
        assert (sandbox.checkers(), sandbox.dice()) == ("6:3 5:3 4:3 3:1 2:2 1:2", [2, 6])

    sandbox.right_click(9)
    sandbox.drag(OFF, 6)
    assert (sandbox.checkers(), sandbox.checkers("far"), sandbox.unspent()) == (
        BLACK,
        WHITE,
        [2, 6],
    )


def test_the_sandbox_answers_to_keys(visit, shared_server):
    player = visit(f"{shared_server.url}/guide/sandbox")
    player.page.get_by_role("application").focus()
    for keys, happened in [
        ("ArrowRight ArrowRight", "a checker on 5"),
        ("Enter", "5/3*: a hit"),
        ("Backspace", "5/3* is taken back"),
        ("Space", "the 6 comes first"),
        ("ArrowRight 6", "6/off"),
    ]:
        for key in keys.split():
            player.page.keyboard.press(key)
        expect(player.status).to_contain_text(happened)


def test_every_page_is_drawn_and_fits_a_phone(visit, shared_server):
    reader = visit(f"{shared_server.url}/guide", PHONE)
    page = reader.page
    reader.press(page.get_by_role("link", name="Start with the rules"))
    for chapter in CHAPTERS:
        expect(page.get_by_role("heading", level=1)).to_have_text(str(chapter.title))
        page.wait_for_load_state()
        expect(page.locator(".chapters [aria-current]")).to_be_in_viewport(ratio=0.95)
        boards = page.locator("figure, #board").count()
        assert len(reader.each(".checker")) == 30 * boards > 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0], chapter.slug
        if chapter is not CHAPTERS[-1]:
            reader.press(page.locator("[rel=next]"))


def test_an_illustration_shows_its_gesture_and_ignores_the_readers(visit, shared_server):
    reader = visit(f"{shared_server.url}/guide/gestures")
    assert reader.landings() == {10, 8, 5}
    assert reader.each(".word") == ["Done", "Roll", "Double", "Pass", "Take"]
    before = reader.each(".checker", "data-at")
    reader.drag(13, 8)
    reader.tap(13)
    assert reader.each(".checker", "data-at") == before
