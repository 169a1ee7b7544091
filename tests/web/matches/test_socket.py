import json
from itertools import pairwise

import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from gammonry import Engine, Position, parse_id
from gammonry.engine import MAX_PLY
from gammonry.live.computer import resignation
from gammonry.rules import Money, Phase, Result, Roll, Terms, certain_loss
from gammonry.rules.actions import Accept, Double, Move, OpeningThrow, Resign, Throw
from tests.support.client import Client
from tests.support.matches import COMPUTER, PERSON, random_actions, stored_match

TO_PLAY_31 = [OpeningThrow(PERSON, Roll(3, 1))]
TO_ROLL = [OpeningThrow(COMPUTER, Roll(3, 1)), Move(COMPUTER, ((8, 5), (6, 5)))]
DOUBLED = [*TO_PLAY_31, Move(PERSON, ((8, 5), (6, 5))), Double(COMPUTER)]
FIVE_POINT = [{"from": 8, "to": 5}, {"from": 6, "to": 5}]
MATCH = Terms(5)


def join(server, actions, terms=MATCH):
    return Client(server, stored_match(server.home, terms, actions))


def position_of(table, mover):
    checkers = table["checkers"]
    return Position(checkers[mover], checkers["far" if mover == "near" else "near"])


def test_a_whole_match_is_told_in_order_and_adds_up(server):
    match_id = server.new_match(length=2)
    with Client(server, match_id) as client:
        client.play_until("nothing")
    events, state = client.events, client.state
    assert [event["seq"] for event in events] == list(range(1, state["seq"] + 1))
    for before, event in pairwise(events):
        if event["kind"] == "play":
            after = position_of(before["table"], event["by"]).after(
                event["text"], tuple(event["dice"])
            )
            assert after.swapped() == position_of(event["table"], event["by"])
    ends, winner = [event["end"] for event in events if event["end"]], state["waiting"]["winner"]
    won = sum(end["points"] for end in ends if end["winner"] == winner)
    assert state["table"]["points"][winner] == won >= 2
    assert [end["match_over"] for end in ends] == [False] * (len(ends) - 1) + [True]
    assert (state["may_resign"], state["resign_points"]) == (False, None)
    last = [position_of(events[-2]["table"], side) for side in ("near", "far")]
    assert parse_id(state["xgid"]).position in last
    assert state["table"]["away"][winner] == "won"
    assert match_id not in server.request("GET", "/").text
    with Client(server, match_id, after=state["seq"] - 3) as late:
        assert (late.events, late.state) == (events[-3:], state)


def test_the_state_spells_out_the_legal_steps(server):
    with join(server, TO_PLAY_31) as client:
        assert client.events[0]["dice"] == {"near": 3, "far": 1}
        assert client.state["xgid"] == "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10"
        graph = client.waiting["graph"]
    first_steps = {(edge["from"], edge["die"]) for edge in graph[0]}
    assert first_steps == {(24, 3), (13, 3), (8, 3), (6, 3), (24, 1), (8, 1), (6, 1)}
    assert graph.count([]) == 16


def test_a_second_tab_sees_everything_and_cannot_act_twice(server):
    match_id = stored_match(server.home, MATCH, TO_PLAY_31)
    with Client(server, match_id) as first, Client(server, match_id) as second:
        first.act("play", steps=FIVE_POINT)
        second.offer("play", steps=FIVE_POINT)
        assert second.receive("refused")["reason"] == "the match has moved on"
        second.await_seq(first.state["seq"])
    assert (second.events, second.state) == (first.events, first.state)
    assert [(event["by"], event["kind"]) for event in first.events[1:]] == [
        ("near", "play"),
        ("far", "roll"),
        ("far", "play"),
    ]


def act(kind, seq=2, **details):
    return json.dumps({"type": "act", "seq": seq, "action": {"kind": kind, **details}})


REFUSALS = [
    (act("play", seq=1, steps=FIVE_POINT), "moved on"),
    (act("play", seq=3, steps=FIVE_POINT), "moved on"),
    (act("play", steps=FIVE_POINT[:1]), "both dice"),
    (act("play", steps=[{"from": 13, "to": 12}, {"from": 8, "to": 5}]), "blocked"),
    (act("play", steps=[{"from": 26, "to": -1}]), "malformed"),
    (act("play", steps=FIVE_POINT * 3), "malformed"),
    (act("roll"), "waiting for a play"),
    (act("roll", dice=[6, 6]), "not entered by hand"),
    (act("roll", dice=[6]), "malformed"),
    (act("undo"), "no play to undo"),
    (act("double"), "waiting for a play"),
    (act("accept"), "waiting for a play"),
    (act("resign", result="draw"), "malformed"),
    (act("roll", seq="2"), "malformed"),
    ('{"type": "chat"}', "malformed"),
    ("[" * 2000, "malformed"),
    ("", "malformed"),
    (b"{}", "not bytes"),
    (act("play", steps=FIVE_POINT) + " " * 5000, "at most 4096"),
]


def test_bad_messages_are_refused_and_change_nothing(server):
    match_id = stored_match(server.home, MATCH, TO_PLAY_31)
    with Client(server, match_id) as client:
        for message, cause in REFUSALS:
            client.socket.send(message)
            assert cause in client.receive("refused", "update")["reason"]
        with Client(server, match_id) as fresh:
            assert fresh.state == client.state
        client.act("play", steps=FIVE_POINT)
    assert client.events[1]["text"] == "8/5 6/5"


def test_an_unknown_match_is_refused_and_closed(server):
    with connect(f"ws://127.0.0.1:{server.port}/api/matches/unknown/socket", proxy=None) as socket:
        assert json.loads(socket.recv())["reason"] == "there is no such match"
        with pytest.raises(ConnectionClosedError, match="4404"):
            socket.recv()


def test_the_computer_takes_an_early_double_and_then_owns_the_cube(server):
    with join(server, TO_ROLL, Terms(money=Money(jacoby=True))) as client:
        assert client.waiting == {"for": "roll", "by": "near", "may_double": True}
        assert client.state["resign_points"] == {"single": 1, "gammon": 1, "backgammon": 1}
        client.act("double")
    assert client.state["resign_points"] == {"single": 2, "gammon": 4, "backgammon": 6}
    told = [(event["kind"], event.get("value")) for event in client.events[2:]]
    assert told == [("double", 2), ("take", 2), ("roll", None)]
    assert not any("xgid" in event for event in client.events[2:])
    assert client.state["table"]["cube"] == {"value": 2, "owner": "far"}


def test_a_hint_says_to_pass_in_the_word_that_a_review_uses(server):
    hopeless = "XGID=-A----------------------a-:0:0:1:D:0:0:0:0:10"
    with Client(server, server.new_match(id=hopeless, side="opponent")) as client:
        assert client.hint()["answer"] == "pass"


def test_a_beaver_keeps_the_cube(server):
    with join(server, DOUBLED, Terms(money=Money(beavers=True))) as client:
        assert client.hint()["answer"] == "beaver"
        assert client.waiting == {"for": "take", "by": "near", "value": 2, "may_beaver": True}
        client.act("beaver")
    assert client.state["table"]["cube"] == {"value": 4, "owner": "near"}
    assert client.state["table"]["away"] == {"near": "∞", "far": "∞"}


def test_the_score_through_the_crawford_game(server):
    with join(server, DOUBLED, Terms(2)) as client:
        client.act("drop")
    end = {"winner": "far", "points": 1, "result": "single", "how": "dropped", "cube": 1}
    assert client.events[-1]["end"] == end | {"match_over": False}
    table = client.state["table"]
    assert (table["away"], table["crawford"]) == ({"near": "2a", "far": "1a"}, True)
    games = [[*TO_PLAY_31, Resign(by, Result.SINGLE), Accept(1 - by)] for by in (0, 0, 1)]
    with join(server, [action for game in games for action in game], Terms(3)) as client:
        assert client.state["table"]["away"] == {"near": "2a", "far": "pc"}


def test_the_computer_declines_too_little_and_accepts_enough(server):
    def facing_a_gammon(state):
        is_ours = state.phase is Phase.PLAY and state.turn == PERSON
        return is_ours and certain_loss(state.position, state.roll) is Result.GAMMON

    with join(server, random_actions(MATCH, facing_a_gammon, seed=6)) as client:
        client.act("resign", result="single")
        assert (client.events[-1]["kind"], client.waiting["for"]) == ("decline", "play")
        client.act("resign", result="backgammon")
    assert (client.events[-1]["kind"], client.events[-1]["end"]["points"]) == ("accept", 3)


def test_the_computer_offers_to_resign_once_and_then_plays_on(server):
    def is_hopeless(state):
        return state.phase is Phase.ROLL and state.turn == COMPUTER and resignation(state)

    with join(server, random_actions(MATCH, is_hopeless, seed=3)) as client:
        client.await_turn()
        assert (client.waiting["for"], client.waiting["by"]) == ("accept", "near")
        client.act("decline")
        client.play_until("opening")
    assert client.events[-1]["end"]["how"] == "borne off"


def test_a_hint_ranks_every_play_as_a_path_through_the_graph(server):
    with join(server, TO_PLAY_31) as client:
        hint, graph = client.hint(ply=1), client.waiting["graph"]
    assert (hint["kind"], hint["ply"]) == ("plays", 1)
    assert [line["rank"] for line in hint["candidates"]] == list(range(1, 17))
    assert (hint["candidates"][0]["label"], hint["candidates"][0]["gap"]) == ("8/5 6/5", "")
    for line in hint["candidates"]:
        node = 0
        for step in line["steps"]:
            (node,) = (edge["node"] for edge in graph[node] if step.items() <= edge.items())
        assert graph[node] == []


@pytest.mark.parametrize(("actions", "doubler"), [(TO_ROLL, "near"), (DOUBLED, "far")])
def test_a_cube_hint_is_the_doublers(server, actions, doubler):
    with join(server, actions) as client:
        hint, situation = client.hint(), parse_id(client.state["xgid"])
    expected = Engine().cube(situation.position, score=situation.score, ply=0)
    assert (hint["kind"], hint["doubler"], hint["verdict"]) == ("cube", doubler, "No double, take")
    assert hint["answer"] == {"near": None, "far": "take"}[doubler]
    assert hint["lines"][0]["equity"] == f"{expected.no_double:+.3f}"
    assert hint["chances"][doubler]["win"] == f"{expected.chances.win:.1%}"


def test_with_nothing_to_decide_a_hint_gives_the_viewers_equity(server):
    hit_and_dancing = [
        OpeningThrow(PERSON, Roll(6, 2)),
        Move(PERSON, ((24, 18), (13, 11))),
        Throw(COMPUTER, Roll(6, 1)),
        Move(COMPUTER, ((13, 7), (8, 7))),
        Throw(PERSON, Roll(6, 6)),
    ]
    with join(server, hit_and_dancing) as client:
        assert client.waiting["graph"] == [[]]
        hint = client.hint()
    assert hint["kind"] == "position"
    assert float(hint["line"]["equity"]) < 0
    assert float(hint["chances"]["near"]["win"].rstrip("%")) < 50


def test_a_hint_at_the_deep_level_lists_only_the_plays_that_it_rolled_out(server):
    with join(server, TO_PLAY_31) as client:
        client.send(type="hint", id=7, seq=1, ply="deep")
        early, last = client.receive("hint"), client.receive("hint")
    assert (early["final"], last["final"], last["hint"]["ply"]) == (False, True, 8)
    assert {each["ply"] for each in last["hint"]["candidates"]} == {8}


def test_a_deep_hint_answers_early_and_gives_way_to_the_next(server):
    with join(server, TO_PLAY_31) as client:
        client.send(type="hint", id=7, seq=1, ply=MAX_PLY)
        early = client.receive("hint")
        assert (early["id"], early["final"], early["hint"]["ply"]) == (7, False, 2)
        client.send(type="hint", id=8, seq=1, ply=MAX_PLY)
        client.send(type="cancel", id=8)
        client.send(type="hint", id=9, seq=1, ply=0)
        assert client.receive("hint")["id"] == 9


@pytest.mark.parametrize(
    ("seq", "ply", "cause"), [(0, 2, "moved on"), (1, MAX_PLY + 1, "plies ahead")]
)
def test_a_refused_hint_carries_its_id(server, seq, ply, cause):
    with join(server, TO_PLAY_31) as client:
        client.send(type="hint", id=3, seq=seq, ply=ply)
        refusal = client.receive("refused")
    assert (refusal["id"], cause in refusal["reason"]) == (3, True)
