"""The tutor, hints and set-up positions, and the mark of practice that each leaves."""

from contextlib import closing

import pytest

from gammonry import parse_id
from gammonry.rules import Roll, Terms
from gammonry.rules.actions import Double, Drop, Move, OpeningThrow, Take
from gammonry.store import Store
from gammonry.store.matches.practice import first_attempts, practice_games
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.stats.summaries import rebuild_summaries
from tests.support.client import Client
from tests.support.matches import PERSON, run_sql, stored_match

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
# A last roll, with a checker each left. From the 6-point 27 rolls of 36 bear it off.
LAST_ROLL = "XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10"
SURE_WIN_DOUBLED = "XGID=-A----------------------a-:0:0:1:D:0:0:0:0:10"
LONG_SHOT = "XGID=------B-----------------a-:0:0:1:00:0:0:0:0:10"
LONG_SHOT_DOUBLED = LONG_SHOT.replace(":00:", ":D:")
BEST = [{"from": 8, "to": 5}, {"from": 6, "to": 5}]
AWFUL = [{"from": 6, "to": 3}, {"from": 6, "to": 5}]
POOR = [{"from": 13, "to": 10}, {"from": 10, "to": 9}]


@pytest.fixture
def tutor(server):
    def set_to(mark, **more):
        server.request("PATCH", "/api/settings", json={"tutor": mark, **more}).raise_for_status()

    set_to("mistake")
    yield set_to
    run_sql(server.home, "DELETE FROM settings")


def rebuild(connection, match):
    rebuild_summaries(connection, match.id)


def stored(server, match_id, read):
    with closing(Store.open(server.home)) as store:
        return store.run(read, store.run(find_match, match_id))


def at_31(server, **options):
    return stored_match(server.home, Terms(7), [OpeningThrow(PERSON, Roll(3, 1))], **options)


def stopped(client, kind, **details):
    client.offer(kind, **details)
    answer = client.receive("tutor", "update")
    assert answer["type"] == "tutor"
    return answer["stop"]


def test_a_bad_play_is_stopped_and_only_the_first_attempt_is_kept(server, tutor):
    match_id = at_31(server)
    with Client(server, match_id) as client:
        stop = stopped(client, "play", steps=AWFUL)
    assert (stop["mark"], stop["best"]["text"], stop["xgid"]) == ("??", "8/5 6/5", OPENING_31)
    with Client(server, match_id) as client:
        assert (client.state["seq"], client.state["practice"]) == (1, True)
        stopped(client, "play", steps=POOR)
        client.act("play", steps=BEST)
        assert client.events[1]["text"] == "8/5 6/5"
    assert stored(server, match_id, first_attempts) == {2: Move(PERSON, ((6, 3), (6, 5)))}


@pytest.mark.parametrize(
    ("position", "side", "kind", "error", "attempt"),
    [
        (LAST_ROLL, "mover", "roll", "missed double", None),
        (LONG_SHOT, "mover", "double", "wrong double", Double(PERSON)),
        (SURE_WIN_DOUBLED, "opponent", "take", "wrong take", Take(PERSON)),
        (LONG_SHOT_DOUBLED, "opponent", "drop", "wrong pass", Drop(PERSON)),
    ],
)
def test_a_cube_error_is_stopped_until_the_player_insists(
    server, tutor, position, side, kind, error, attempt
):
    match_id = server.new_match(id=position, side=side)
    with Client(server, match_id) as client:
        due = client.state["seq"] + 1
        assert stopped(client, kind)["cube_error"] == error
        assert len(stored(server, match_id, load_actions)) == due - 1
        client.send(type="act", seq=due, action={"kind": kind}, insist=True)
        assert client.receive("update")["events"][0]["kind"] == kind
    assert stored(server, match_id, first_attempts) == {due: attempt}


def test_the_chosen_mark_decides_what_is_stopped(server, tutor):
    slip = [{"from": 13, "to": 11}, {"from": 11, "to": 10}]
    opened = [OpeningThrow(PERSON, Roll(2, 1))]
    tutor("inaccuracy")
    with Client(server, stored_match(server.home, Terms(7), opened)) as client:
        assert stopped(client, "play", steps=slip)["mark"] in ("?!", "?")
        tutor("blunder")
        client.offer("play", steps=slip)
        assert client.receive("tutor", "update")["state"]["practice"]
    tutor("off")
    with Client(server, at_31(server)) as client:
        client.offer("play", steps=AWFUL)
        assert not client.receive("tutor", "update")["state"]["practice"]


def test_nobody_is_rolled_past_a_cube_decision_while_the_tutor_is_on(server, tutor):
    tutor("mistake", auto_advance="always")
    with Client(server, server.new_match(id=OPENING_31, side="opponent")) as client:
        client.await_turn()
        assert client.waiting == {"for": "roll", "by": "near", "may_double": True}


def test_an_illegal_play_is_refused_and_is_no_attempt(server, tutor):
    match_id = at_31(server)
    with Client(server, match_id) as client:
        client.offer("play", steps=BEST[:1])
        client.receive("refused")
    assert stored(server, match_id, first_attempts) == {}


@pytest.mark.parametrize("steps", [AWFUL, POOR])
def test_the_tutor_the_hint_and_the_reasons_give_one_loss(server, tutor, steps):
    with Client(server, at_31(server)) as client:
        hint = client.hint(ply=2)
        stop = stopped(client, "play", steps=steps)
    played, best = stop["played"]["text"], stop["best"]["text"]
    assert {line["ply"] for line in hint["candidates"]} == {2}
    assert {line["label"]: line["gap"] for line in hint["candidates"]}[played] == f"-{stop['loss']}"
    question = {"id": stop["xgid"], "choice": played, "against": best}
    assert server.request("POST", "/api/why", json=question).json()["gap"] == stop["loss"]


def test_a_deeper_hint_lists_only_the_plays_that_it_searched_so_deep(server):
    with Client(server, at_31(server)) as client:
        depths = [line["ply"] for line in client.hint(ply=3)["candidates"]]
    assert (set(depths), len(depths) >= 5) == ({3}, True)


def test_a_hint_makes_its_game_practice_even_after_a_rebuild(server):
    match_id = at_31(server)
    with Client(server, match_id) as client:
        client.hint()
        client.act("resign", result="backgammon")
        assert client.state["practice"]
        client.act("roll")
        assert not client.state["practice"]
    stored(server, match_id, rebuild)
    assert stored(server, match_id, practice_games) == {1}


@pytest.mark.parametrize("colour", ["white", "black"])
def test_play_goes_on_from_an_id_as_practice(server, colour):
    position = "XGID=-b----E-C---eE---c-e----B-:1:1:1:52:3:1:0:9:10"
    match_id = server.new_match(id=position, level="hard", colour=colour)
    with Client(server, match_id) as client:
        assert parse_id(client.state["xgid"]) == parse_id(position)
        assert (client.waiting["by"], client.state["practice"]) == ("near", True)
        assert (client.state["setup"]["level"], client.events[0]["kind"]) == ("hard", "set up")
    stored(server, match_id, rebuild)
    assert stored(server, match_id, practice_games) == {1}


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"id": "nonsense here"}, "not an XGID"),
        ({"id": OPENING_31, "length": 3}, "the ID gives the terms"),
        ({"id": SURE_WIN_DOUBLED, "cube": False}, "the cube has been turned"),
        ({"id": "XGID=------------------------a-:0:0:1:00:0:0:0:0:10"}, "over|borne off"),
    ],
)
def test_a_position_that_cannot_be_played_stores_nothing(server, chosen, cause):
    before = run_sql(server.home, "SELECT count(*) FROM matches")
    answer = server.request("POST", "/api/matches", json=chosen)
    assert answer.status_code == 422
    assert any(words in answer.json()["detail"] for words in cause.split("|"))
    assert run_sql(server.home, "SELECT count(*) FROM matches") == before


@pytest.mark.parametrize("change", ["owner = 5", "imported = 1"])
def test_anothers_match_or_an_imported_one_cannot_be_played(server, change):
    match_id = at_31(server)
    run_sql(server.home, f"UPDATE matches SET {change} WHERE id = '{match_id}'")
    assert server.request("GET", f"/matches/{match_id}").status_code == 404
    assert match_id not in server.request("GET", "/api/matches").text
