from datetime import UTC, datetime

import pytest

from gammonry.engine.levels import Level
from gammonry.live import against_computer, two_people
from gammonry.rules import BLACK, CLASSIC, WHITE, Roll, Terms
from gammonry.rules.actions import Move, OpeningThrow, Throw
from tests.support.client import Client
from tests.support.matches import run_sql, stored_match

TO_PLAY_31 = [OpeningThrow(WHITE, Roll(3, 1))]
FIVE_POINT = [{"from": 8, "to": 5}, {"from": 6, "to": 5}]
ODD_NAME = ' <b>"O\'Ré"</b>🎲\x1b[31m'


@pytest.mark.parametrize(
    ("chosen", "cube"),
    [
        ({"level": "beginner"}, False),
        ({"level": "medium"}, False),
        ({"level": "medium", "cube": True}, True),
        ({"level": "hard"}, True),
        ({"level": "beginner", "opponent": "person"}, True),
    ],
)
def test_the_cube_follows_the_level_unless_it_is_chosen(server, chosen, cube):
    with Client(server, server.new_match(**chosen)) as client:
        assert client.state["terms"]["cube"] is cube


def test_playing_black_at_a_level_and_again(server):
    with Client(server, server.new_match(length=1, level="beginner", colour="black")) as client:
        client.play_until("play")
        assert client.hint()["kind"] == "plays"
    state = client.state
    assert (state["colours"]["near"], state["names"]["near"]) == ("black", "You")
    assert (state["setup"]["level"], state["setup"]["colour"]) == ("beginner", "black")
    with Client(server, server.new_match(**state["setup"])) as again:
        assert again.state["setup"] == state["setup"]


def test_two_people_each_see_their_own_side_at_the_bottom(server):
    match_id = stored_match(server.home, Terms(5), TO_PLAY_31, two_people(black=ODD_NAME))
    with Client(server, match_id) as client:
        client.act("play", steps=FIVE_POINT)
        assert client.state["names"] == {"near": ODD_NAME, "far": "White"}
        assert client.waiting == {"for": "roll", "by": "near", "may_double": True}
        assert client.state["table"]["checkers"]["far"][5] == 2
        assert not client.state["may_undo"]
        client.act("double")
        assert (client.waiting["by"], client.state["colours"]["near"]) == ("near", "white")
        client.act("drop")
    seen = [(event["by"], event["colours"]["near"]) for event in client.events]
    assert seen == [("near", colour) for colour in ("white", "white", "black", "white")]
    play = client.events[1]
    assert (play["before"]["near"][5], play["table"]["checkers"]["near"][5]) == (0, 2)
    assert client.state["table"] == client.events[-1]["table"]


def test_an_undo_shortens_the_story_for_every_tab(server):
    match_id = stored_match(server.home, Terms(5), TO_PLAY_31)
    with Client(server, match_id) as client:
        start = client.state
        client.act("play", steps=FIVE_POINT)
        seen, reply = client.state["seq"], client.events[2]["dice"]
        assert (start["may_undo"], client.state["may_undo"]) == (False, True)
        client.act("undo")
        assert client.state == start | {"seq": seen + 1, "practice": True}
        assert len(client.events) == 1
        client.act("play", steps=[{"from": 24, "to": 21}, {"from": 24, "to": 23}])
    assert [event["seq"] for event in client.events] == [1, 6, 7, 8]
    assert client.events[2]["dice"] == reply
    with Client(server, match_id, after=seen) as late:
        assert (late.keep, late.events) == (1, client.events[1:])


def test_every_throw_is_entered_by_hand_and_the_computers_when_it_asks(server):
    match_id = server.new_match(dice_by_hand=True)
    with Client(server, match_id) as client:
        assert client.state["enter_dice"]
        for dice, cause in (None, "entered by hand"), ([4, 4], "tied"), ([7, 1], "1 to 6"):
            client.offer("roll", dice=dice)
            assert cause in client.receive("refused", "update")["reason"]
        client.act("roll", dice=[3, 1])
        assert (client.waiting["by"], client.state["enter_dice"]) == ("near", False)
        client.offer("play", steps=FIVE_POINT)
        while not client.state["enter_dice"]:
            client.receive("update")
        assert (client.state["seq"], client.waiting["by"]) == (2, "far")
        client.act("roll", dice=[2, 4])
        assert (client.events[-1]["text"], client.state["enter_dice"]) == ("8/4 6/4", True)
    stored = f"FROM actions JOIN matches ON number = match_number WHERE id = '{match_id}'"
    origins = run_sql(server.home, f"SELECT origin {stored} ORDER BY seq")
    assert origins == [("by hand",), (None,), ("by hand",), (None,)]


def test_dice_entered_wrongly_are_corrected_until_a_person_has_played_them(server):
    def await_dice(client):
        while not client.state["enter_dice"]:
            client.receive("update")

    def retract(client):
        client.offer("retract")
        return client.receive("update", "refused")

    match_id = server.new_match(dice_by_hand=True)
    with Client(server, match_id) as client:
        assert "no dice have been entered" in retract(client)["reason"]
        client.act("roll", dice=[6, 1])
        assert retract(client)["state"]["waiting"] == {"for": "opening"}
        client.act("roll", dice=[3, 1])
        client.offer("play", steps=FIVE_POINT)
        await_dice(client)
        assert "have been played" in retract(client)["reason"]
        before = client.state["table"]
        client.act("roll", dice=[6, 1])  # the computer's, which it plays at once
        client.act("roll", dice=[5, 5])
        assert retract(client)["state"]["waiting"]["by"] == "near"
        state = retract(client)["state"]
        assert (state["table"], state["waiting"]["by"]) == (before, "far")
        assert (state["enter_dice"], state["practice"]) == (True, False)
        client.act("roll", dice=[4, 2])
    assert [event["kind"] for event in client.events] == ["opening", "play", "roll", "play"]
    with Client(server, match_id) as later:
        assert later.events == client.events
    assert server.request("GET", f"/review/{match_id}").status_code == 200


def test_the_list_to_resume_and_discarding_from_it(server):
    older = stored_match(server.home, Terms(5), TO_PLAY_31, against_computer(Level.HARD, BLACK))
    newer = server.new_match(opponent="person", names={"white": ODD_NAME})
    classic = stored_match(server.home, CLASSIC, [])
    first, second, *_ = server.request("GET", "/api/matches").json()
    assert (first["id"], first["names"]["near"], first["game"]) == (newer, ODD_NAME, 0)
    assert (second["id"], second["setup"]["level"], second["game"]) == (older, "hard", 1)
    assert (second["colours"]["near"], second["table"]["away"]["near"]) == ("black", "5a")
    assert datetime.fromisoformat(second["played_at"]) <= datetime.now(UTC)
    assert server.request("GET", f"/matches/{classic}").status_code == 404

    assert server.request("DELETE", f"/api/matches/{newer}").status_code == 204
    assert server.request("DELETE", "/api/matches/unknown").status_code == 404
    assert server.page_start()["match_id"] == older
    assert server.page_start(f"/matches/{newer}")["match_id"] == newer


def test_typed_notation_gives_steps_or_a_cause_and_plays_nothing(server):
    two_blots_to_hit = [
        OpeningThrow(BLACK, Roll(4, 3)),
        Move(BLACK, ((24, 20), (24, 21))),
        Throw(WHITE, Roll(2, 1)),
    ]
    match_id = stored_match(server.home, Terms(5), two_blots_to_hit)

    def read(text, seq=3):
        path = f"/api/matches/{match_id}/notation"
        return server.request("POST", path, json={"seq": seq, "text": text}).json()

    assert read("6 / 4 / 3") == {
        "steps": [{"from": 6, "to": 4, "hit": True}, {"from": 4, "to": 3, "hit": False}],
        "text": "6/4*/3",
    }
    for text, cause in ("six", "cannot read"), ("13/12 8/6", "blocked"), ("6/3", "ambiguous"):
        assert cause in read(text)["detail"]
    assert read("13/10", seq=2) == {"detail": "the match has moved on"}
    with Client(server, match_id) as client:
        assert client.state["seq"] == 3
