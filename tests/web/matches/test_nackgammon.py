"""Nackgammon, from the choice of it to its review and its files."""

import pytest

from gammonry.formats.matches.sgf import read_sgf
from gammonry.formats.reading import parse_match
from gammonry.rules.variant import NACKGAMMON
from tests.support.client import Client
from tests.support.friends import begin, follow, link_of, seated, step
from tests.support.imports import wait_for_review
from tests.support.matches import run_sql

START = {side: list(NACKGAMMON.start.mover) for side in ("near", "far")}


@pytest.mark.parametrize("opponent", ["computer", "person"])
def test_every_game_starts_there_and_the_match_is_reviewed_and_exported(server, opponent):
    chosen = {"opponent": opponent, "level": "beginner", "length": 7, "nackgammon": True}
    match_id = server.new_match(**chosen)
    with Client(server, match_id) as client:
        for _ in range(2):
            client.play_until("play")
            client.act(**client.next_action())
            client.act("resign", result="backgammon")
            client.play_until("opening")
        client.act("forfeit")
    assert client.state["setup"]["nackgammon"]  # Play again posts this.
    assert [e["table"]["checkers"] for e in client.events if e["kind"] == "opening"] == [START] * 2
    assert server.page_start("/?new")["table"]["checkers"] == START
    run_sql(server.home, "DELETE FROM settings")  # Other tests share the server.

    wait_for_review(server, match_id)
    html, mat, sgf = (
        server.request("GET", f"/api/reviews/{match_id}/export.{suffix}").text
        for suffix in ("html", "mat", "sgf")
    )
    assert "Nackgammon" in html
    assert " · Nackgammon" in server.request("GET", "/review").text
    assert 'class="lines"' in html
    assert "not reviewed" not in html
    for read in parse_match(mat), read_sgf(sgf):
        assert (read.terms.variant, read.warnings) == (NACKGAMMON, ())


def test_a_link_says_so_and_the_rematch_keeps_it(club):
    anna, ben = club.member("Anna Nack"), club.stranger()
    token = link_of(anna, nackgammon=True)
    assert "Nackgammon" in ben.get(f"/join/{token}").text
    match_id = follow(ben, token)
    for _ in range(2):
        with seated(match_id, (club, anna), (club, ben)) as pages:
            mover, other = begin(*pages)
            assert mover.events[0]["table"]["checkers"] == START
            step(mover, other, "forfeit")
            for page in pages:
                page.send(type="rematch")
            mover.until(lambda page: page.online["rematch"])
            match_id = mover.online["rematch"]
