"""Seven points by finger against the real server and engine, from the first page to the end."""

import re

from playwright.sync_api import expect

from tests.browser.hands import PHONE

EVERYTHING = {"hint on a play", "hint on doubling", "hint on taking", "double", "take"}


def ask_for_a_hint(player, kind, done):
    if kind in done:
        return
    done.add(kind)
    board = player.page.locator(".board")
    shape = board.get_attribute("viewBox")
    player.press("Hint")
    lines = player.page.locator(".line")
    if kind == "hint on a play":
        expect(lines.first).to_have_text(re.compile(r"^1\..*/.*[+-]\d\.\d{3}"))
        player.press(lines.first)
        assert player.each(".arrow")
    else:
        expect(lines.locator(".words")).to_have_text(["No double", "Double, Take", "Double, Pass"])
    wins = player.page.locator(".chances tbody tr").first.locator("td").all_inner_texts()
    assert round(sum(float(win.strip("% ")) for win in wins), 2) == 100
    player.press("Close the hint")
    expect(board).to_have_attribute("viewBox", shape)  # it has taken back the sheet's room


def play_a_match(player, done):
    """Takes every double and, once doubled, doubles whenever it can. That keeps a match short."""
    while not re.search("wins? the match", text := player.await_turn()):
        assert not player.scrolls()
        player.let_pass()
        if "to take" in text:
            ask_for_a_hint(player, "hint on taking", done)
            done.add("take")
            player.tap(".cube .body")
        elif "cube to double" in text and "take" in done:
            ask_for_a_hint(player, "hint on doubling", done)
            done.add("double")
            player.tap(".cube .body")
            text = player.await_status("large cube")
            player.tap(".cube .body")
        elif "accept" in text:
            player.press("Accept")
        elif "the dice" in text:
            player.touch_dice()
        else:
            ask_for_a_hint(player, "hint on a play", done)
            player.move_checkers()
        player.await_change(text)


def test_a_whole_seven_point_match(visit, server):
    player = visit(server.url, PHONE)
    player.press("Play to 7")
    server.wait_for_engine()
    done = set()
    for _ in range(4):
        play_a_match(player, done)
        points = [int(player.page.inner_text(f"#{side}-points")) for side in ("near", "far")]
        assert min(points) < 7 <= max(points)
        title = player.page.locator("#ending-title")
        expect(title).to_contain_text(f"the match, {max(points)}\N{EN DASH}{min(points)}")
        if done != EVERYTHING:
            # The engine is free not to double, and now and then it does not.
            server.seed += 1
            server.restart().wait_for_engine()
        player.page.reload()
        player.press("Play again")
        expect(player.page.locator(".score")).to_have_text(["7a", "7a"])
        if done == EVERYTHING:
            break
    assert done == EVERYTHING
