"""The browser keeps the commitment, adds its seed, and checks the dice for itself."""

import json

from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.command import gammonry


def test_the_dice_are_checked_against_what_the_browser_kept(visit, tidy_server, tmp_path):
    match_id = tidy_server.new_match(length=0, cube=False, level="beginner")
    kept_first = []

    def watch(page):
        def on_seed(route):
            kept_first.append(page.evaluate(f"localStorage['dice:{match_id}']"))
            route.continue_()

        page.route("**/dice/seed", on_seed)
        page.add_init_script("delete Crypto.prototype.subtle")  # as over plain HTTP

    player = visit(f"{tidy_server.url}/matches/{match_id}", prepare=watch)
    page, finding = player.page, player.page.locator("#dice-finding")
    player.await_status("to start the game")
    player.choose("Fair dice")
    expect(finding).to_contain_text("this browser has added its own")
    player.keys("Escape")
    with Client(tidy_server, match_id) as client:
        for step in "play", "play", "undo", "undo", "play", "play", "play":
            client.play_until("play")
            client.act(**({"kind": step} if step == "undo" else client.next_action()))
        client.act("forfeit")
    player.await_status("The session is over")
    assert page.evaluate("crypto.subtle") is None
    player.press("Check the dice")
    expect(finding).to_contain_text("could neither choose the dice nor change them")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the record").click()
    download.value.save_as(file := tmp_path / "dice.json")
    record = json.loads(file.read_text())
    assert json.loads(kept_first[0])["commitment"] == record["commitment"]
    assert "neither choose" in gammonry("verify", str(file)).stdout

    first, *later = record["throws"]
    for lie, cause in [
        ({"secret": "00" * 32}, "not the one that it committed to"),
        ({"secret": None}, "has not revealed"),
        ({"seeds": {"white": None, "black": None}}, "Your seed is not among"),
        ({"throws": [first | {"dice": first["dice"][::-1]}, *later]}, "Throw 1 was"),
        ({"throws": record["throws"][:-1]}, "not those that this browser was shown"),
    ]:
        player.keys("Escape")
        page.route("**/dice", lambda route, _, lie=lie: route.fulfill(json=record | lie))
        player.press("Check the dice")
        expect(finding).to_contain_text(cause)


def test_without_the_hash_library_the_record_can_still_be_saved(visit, tidy_server):
    def lose_library(page):
        missing = {"body": "throw new Error()", "content_type": "text/javascript"}
        page.route("**/static/vendor/**", lambda route: route.fulfill(**missing))

    match_id = tidy_server.new_match(length=0, cube=False, level="beginner")
    player = visit(f"{tidy_server.url}/matches/{match_id}", prepare=lose_library)
    player.await_status("to start the game")
    with Client(tidy_server, match_id) as client:
        client.play_until("play")
        client.act("forfeit")
    player.await_status("The session is over")
    player.press("Check the dice")
    expect(player.page.locator("#dice-finding")).to_contain_text("gammonry verify")
    expect(player.page.get_by_role("link", name="Save the record")).to_be_visible()
