"""Importing a match and going through its review, by mouse, keys and touch."""

import re
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gammonry.formats.matches.mat import write_mat
from gammonry.formats.matches.sgf import write_sgf
from gammonry.library import importing
from gammonry.store import Store
from gammonry.store.jobs import queue
from tests.browser.hands import DESKTOP, PHONE
from tests.browser.test_axe import check
from tests.support.reviews import BLUNDER, claim, short_match
from tests.support.server import Server
from tests.web.review.test_api import MARKUP, reviewed, upload


@pytest.fixture(scope="module")
def address(shared_server):
    match = short_match(games=2, comments={BLUNDER: MARKUP})
    [outcome] = upload(shared_server, write_sgf(replace(match, players=("Ann", "Bo"))))
    reviewed(shared_server, outcome["id"])
    yield f"{shared_server.url}/review/{outcome['id']}"
    shared_server.request("DELETE", f"/api/reviews/{outcome['id']}")


def test_keys_the_list_and_the_graph_lead_through_the_match(visit, address):
    player = visit(address, (1280, 720))
    page, choice = player.page, player.page.locator("#choice")
    expect(page.locator("#ratings")).to_contain_text("Distracted")
    check(page)

    player.press("Go through the mistakes")
    expect(page.locator("#verdict")).to_contain_text("Blunder: best is 8/5 6/5")
    expect(page.locator("#comment")).to_have_text(MARKUP)
    expect(page.locator("#analysis .played")).to_contain_text("6/5 6/3")
    page.locator("#analysis .best").hover()
    expect(page.locator("#showing")).to_have_text("Showing 8/5 6/5")
    expect(page.locator("#why")).to_contain_text("8/5 6/5")
    expect(page.locator("#why")).to_contain_text("The equities are at 3-ply")
    check(page)
    page.mouse.move(0, 0)

    for key, text in [
        ("ArrowRight", "13/7 8/7"),
        ("c", "No double"),
        ("ArrowDown", "Doubles to 2"),
        ("PageDown", "6/5 6/3"),
        ("ArrowUp", "Passes"),
        ("Home", "6/5 6/3"),
    ]:
        player.keys(key)
        expect(choice).to_contain_text(text)
    page.get_by_label("Whose mistakes").select_option("Bo")
    player.keys("ArrowDown")
    expect(choice).to_have_text("Passes")
    page.get_by_label("Mistakes only").check()
    expect(page.locator("#moves .entry")).to_have_count(2)

    player.keys("f")
    expect(page.locator("#near")).to_contain_text("Bo")
    expect(page.locator("#moves .entry").last).to_contain_text("Passes")
    page.locator("#graph .marked-move").nth(3).click()
    expect(page).to_have_url(re.compile(r"\?near=1#8$"))
    page.reload()
    expect(page.locator("#whose")).to_contain_text("Ann · game 2")


def test_on_a_phone_a_swipe_steps_and_nothing_spills(visit, address):
    player = visit(f"{address}#{BLUNDER}", PHONE)
    page = player.page
    player.hand.drag((300, 200), (100, 200))
    expect(page.locator("#choice")).to_contain_text("13/7 8/7")
    player.press("Moves")
    player.press(page.locator("#moves .entry").nth(2))
    player.press("Decision")
    expect(page.locator("#verdict")).to_contain_text("wrong double")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    costliest = page.get_by_role("region", name="Costliest decisions").get_by_role("button")
    for way in player.button("Go through the mistakes"), costliest.filter(has_text="Passes").first:
        player.press("Summary")
        way.evaluate("button => button.scrollIntoView()")
        player.press(way)
        expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    player.press("Menu")
    player.press(page.get_by_role("link", name="Review"))
    expect(page.get_by_role("link", name="Ann")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_on_a_phone_the_board_and_the_whole_why_are_on_one_screen(visit, address):
    page = visit(f"{address}#{BLUNDER + 6}", (360, 740)).page
    page.clock.resume()
    expect(page.locator("#verdict")).to_contain_text("Blunder: best is 8/5 6/5")
    for part in "#board", "#verdict", ".why-summary", ".why-legend":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.locator("#graph").scroll_into_view_if_needed()
    expect(page.locator("#graph")).to_be_in_viewport()
    check(page)


def test_a_saved_positions_rollout_at_a_chosen_depth_survives_a_reload(visit, shared_server):
    [outcome] = upload(shared_server, "XGID=-AAA------------------aaa-:0:0:1:00:0:0:0:5:10")
    player = visit(f"{shared_server.url}/review/{outcome['id']}")
    page = player.page
    expect(page.locator("#analysis .line")).to_have_count(3)
    player.pick("Roll out")
    page.get_by_label("Play in each trial").select_option("1")
    player.press("Start")
    expect(player.button("Extend")).to_be_visible()
    page.reload()
    expect(page.locator("#analysis .error").first).to_be_visible()
    expect(page.locator(".rollout-row")).to_contain_text("1-ply play")
    check(page)
    shared_server.request("DELETE", f"/api/reviews/{outcome['id']}")


def test_a_folder_a_drop_and_a_paste_are_imported(visit, shared_server, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "good.mat").write_text(write_mat(short_match(length=9)))
    (tmp_path / "shopping.txt").write_text("eggs\nmilk\n")
    (tmp_path / ".DS_Store").write_text("litter")
    player = visit(f"{shared_server.url}/review")
    page, rows = player.page, player.page.locator("#matches li", has_text="9-point match")
    page.clock.resume()

    page.locator("#folder").set_input_files(tmp_path)
    expect(page.locator("#tally")).to_have_text("1 imported, 1 not read")
    expect(page.locator("#outcomes li").first).to_contain_text("shopping.txt")
    expect(rows).to_contain_text("PR")
    check(page)

    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 20, "y": 400, "data": data})
    expect(page.locator("#tally")).to_have_text("1 already here, 1 not read")

    for answer, left in [("Cancel", 1), ("Delete", 0)]:
        player.press(rows.get_by_role("button", name="Delete"))
        player.press(answer)
        expect(rows).to_have_count(left)

    player.press("Paste")
    page.get_by_role("textbox").fill(write_mat(short_match(length=9)))
    player.press("Import")
    expect(page.locator("#moves .blunder")).to_have_count(3)
    shared_server.request("DELETE", f"/api/reviews/{page.url.split('/')[-1]}").raise_for_status()


def test_an_open_page_takes_in_each_game_without_fetching_the_whole(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "LEASE_TIME", 9 * queue.LEASE_TIME)
    with closing(Store.open(tmp_path)) as store:
        match_id = importing.add(store, short_match(3, length=0)).id
        held = claim(store)  # The server must wait until the page is open.
        with Server(tmp_path) as server:
            page, asked = visit(f"{server.url}/review/{match_id}").page, []
            page.on("request", lambda request: asked.append(urlsplit(request.url).path))
            expect(page.locator("#moves .blunder")).to_have_count(0)
            page.set_viewport_size({"width": 390, "height": 760})
            waiting = page.locator("#progress")
            expect(waiting).to_be_visible()
            assert waiting.bounding_box()["width"] > 120  # Beside the tabs it would be a column.
            page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
            store.run(queue.release, held)
            page.clock.resume()
            expect(page.locator("#progress")).to_be_hidden(timeout=120_000)
            assert f"/api/reviews/{match_id}/changes" in asked
            assert f"/api/reviews/{match_id}" not in asked

            def shown():
                dots = page.locator("#graph .marked-move").evaluate_all(
                    "all => all.map(dot => ['cx', 'cy'].map(n => parseFloat(dot.getAttribute(n))))"
                )
                return page.locator("#moves, #summary").all_text_contents(), dots

            text, dots = shown()
            page.reload()
            expect(page.locator("#moves .blunder")).to_have_count(9)
            assert shown() == (text, [pytest.approx(dot, abs=0.011) for dot in dots])
