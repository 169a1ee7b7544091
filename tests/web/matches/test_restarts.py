"""Servers that are killed, that share a store, or whose engine is broken or not yet compiled."""

import sys

import pytest

from gammonry.rules import Roll, Terms
from gammonry.rules.actions import Move, OpeningThrow
from tests.support.client import Client
from tests.support.matches import COMPUTER, PERSON, stored_match
from tests.support.server import Server


def play_turns(client, turns):
    client.await_turn()
    for _ in range(turns):
        client.act(**client.next_action())


def test_a_killed_server_loses_nothing_and_the_match_goes_on_as_it_would_have(server, tmp_path):
    with Client(server, server.new_match(length=7)) as undisturbed:
        play_turns(undisturbed, 9)
    with Server(tmp_path, seed=server.seed) as doomed:
        match_id = doomed.new_match(length=7)
        with Client(doomed, match_id) as before:
            play_turns(before, 4)
            before.offer(**before.next_action())
            before.receive("update")
            doomed.restart()
        with Client(doomed, match_id) as after:
            assert after.events[: len(before.events)] == before.events
            play_turns(after, 4)
    assert after.events == undisturbed.events


def test_the_computer_resumes_a_turn_that_was_cut_short(server):
    match_id = stored_match(server.home, Terms(5), [OpeningThrow(COMPUTER, Roll(3, 1))])
    with Client(server, match_id) as client:
        assert client.waiting == {"for": "play", "by": "far", "dice": [3, 1], "graph": None}
        client.await_turn()
    assert (client.events[1]["by"], client.events[1]["text"]) == ("far", "8/5 6/5")


def test_two_servers_with_different_dice_keep_one_history(server):
    match_id = server.new_match(length=7)
    with Server(server.home, seed=2) as other:
        other.wait_for_engine()
        with Client(server, match_id) as here, Client(other, match_id) as there:
            here.expects_refusals = there.expects_refusals = True  # one of them loses each race
            for _ in range(3):
                for client in here, there:
                    client.offer(**client.next_action())
                for client in here, there:
                    client.receive("update")
                    client.await_turn()
    with Client(server, match_id) as fresh:
        assert len(fresh.events) >= 3
        assert fresh.events == here.events == there.events


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no setting that moves the cache")
def test_the_computers_first_move_comes_before_the_engine_is_compiled(tmp_path):
    opens = [OpeningThrow(COMPUTER, Roll(3, 1))]
    replies = [OpeningThrow(PERSON, Roll(3, 1)), Move(PERSON, ((8, 5), (6, 5)))]
    matches = [stored_match(tmp_path / "home", Terms(5), actions) for actions in (opens, replies)]
    nothing_compiled = dict.fromkeys(["XDG_CACHE_HOME", "HOME"], str(tmp_path))
    with Server(tmp_path / "home", env=nothing_compiled) as new, Client(new, matches[0]) as first:
        first.await_turn()
        with Client(new, matches[1]) as second:
            second.await_turn()
        assert new.request("GET", "/api/engine").json()["status"] == "warming up"
    assert first.events[1]["text"] == "8/5 6/5"
    assert [event["by"] for event in second.events[2:4]] == ["far", "far"]


def test_a_broken_engine_is_reported_and_the_page_still_works(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('no compiler here')")
    actions = [OpeningThrow(PERSON, Roll(3, 1)), Move(PERSON, ((8, 5), (6, 5)))]
    match_id = stored_match(tmp_path / "home", Terms(5), actions)
    broken = Server(tmp_path / "home", env={"PYTHONPATH": str(tmp_path)})
    with broken, Client(broken, match_id) as client:
        while (engine := client.receive("engine"))["status"] == "warming up":
            pass
        assert (engine["status"], engine["reason"]) == ("failed", "no compiler here")
        client.send(type="hint", id=1, seq=2, ply=0)
        assert client.receive("refused")["reason"] == "the engine failed: no compiler here"
        client.offer("roll")
        assert client.receive("refused")["reason"] == "it is the opponent's turn"
        assert broken.request("GET", "/").status_code == 200
