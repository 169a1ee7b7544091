import asyncio
import json
from urllib.parse import quote
from xml.etree import ElementTree

import httpx
import pytest

from gammonry.formats import gnubg_id, parse_id
from gammonry.web.core.json_lines import JsonLines

OPENING = "XGID=-b----E-C---eE---c-e----B-"
BLACK_31 = f"{OPENING}:0:0:-1:31:2:3:0:7:10"
LAST_ROLL = "XGID=--B---------------------a-:0:0:1:{}:0:0:2:0:10"  # 26 rolls in 36 win


def post(server, path, **body):
    return server.request("POST", f"/api/{path}", json=body)


def lines(server, path, **body):
    answer = post(server, path, **body).raise_for_status()
    return [json.loads(line) for line in answer.text.splitlines()]


@pytest.mark.parametrize(
    ("text", "near", "prompt", "decision"),
    [
        (BLACK_31, "black", "play", "play"),
        (LAST_ROLL.format("00"), "white", "roll", "double"),
        (LAST_ROLL.format("D"), "black", "take", "take"),
        (f"{OPENING}:1:-1:1:00:0:0:0:0:10", "white", "roll", None),
    ],
)
def test_a_position_is_seen_by_the_side_that_decides(server, text, near, prompt, decision):
    posed = post(server, "position", id=text).json()
    scene = posed["scene"]
    assert (scene["colours"]["near"], scene["prompt"]["for"]) == (near, prompt)
    assert (posed["id"], posed["decision"]) == (text, decision)


def test_exports(server):
    text = server.request("GET", "/api/position/text", params={"id": BLACK_31}).text
    assert parse_id(text) == parse_id(BLACK_31)
    picture = server.request("GET", "/api/position/picture", params={"id": BLACK_31})
    assert ElementTree.fromstring(picture.text).tag.endswith("svg")
    assert picture.headers["content-disposition"].startswith("attachment")


def test_a_poor_play_is_marked_and_searched_as_deep_as_the_best(server):
    [analysis] = lines(server, "analysis", id=BLACK_31, ply=2, played="6/5 5/2")
    played = analysis["candidates"][analysis["played"]["index"]]
    assert analysis["candidates"][0]["label"] == "8/5 6/5"
    assert (played["label"], played["ply"], played["mark"]) == ("6/2", 2, "??")


def test_the_deep_level_follows_a_quick_answer_and_each_play_gives_its_own_depth(server):
    quick, deep = lines(server, "analysis", id=BLACK_31, ply="deep", played="6/5 5/2")
    depths = [each["ply"] for each in deep["candidates"]]
    assert (quick["ply"], deep["ply"], depths[deep["played"]["index"]]) == (2, 8, 8)
    assert depths[:5] == [8] * 5
    assert min(depths) < 2


@pytest.mark.parametrize(
    ("dice", "played", "index", "gap"),
    [
        ("00", "no double", 0, "-0.445"),
        ("00", "double", 1, ""),
        ("D", "take", 1, ""),
        ("D", "pass", 2, "-0.111"),
        ("D", "beaver", 1, "-0.889"),
    ],
)
def test_a_cube_choice_is_charged_to_whoever_made_it(server, dice, played, index, gap):
    [analysis] = lines(server, "analysis", id=LAST_ROLL.format(dice), played=played)
    assert (analysis["played"]["index"], analysis["played"]["gap"]) == (index, gap)
    assert analysis["chances"]["near"]["win"] == ("27.8%" if dice == "D" else "72.2%")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"id": "nonsense, this"}, "ID"),
        ({"id": BLACK_31, "played": "24/18"}, "24/18"),
        ({"id": LAST_ROLL.format("00"), "played": "take"}, "no double or double"),
        ({"id": BLACK_31, "ply": 99}, "ply"),
        ({"id": BLACK_31, "ply": 8}, 'ply is a number from 0 to 7, or "deep"'),
    ],
)
def test_a_bad_question_is_told_why(server, body, words):
    answer = post(server, "analysis", **body)
    assert answer.status_code == 422
    assert words in answer.json()["detail"]


def test_a_rollout_ends_early_when_the_decision_is_clear(server):
    last = lines(server, "analysis/rollout", id=LAST_ROLL.format("00"))[-1]
    assert last["rollout"]["clear"]
    assert last["rollout"]["trials"] < last["goal"]
    assert [line.get("error") for line in last["lines"]] == ["0.000", "0.000", None]
    assert [line["equity"] for line in last["lines"]] == ["+0.444", "+0.889", "+1.000"]


def test_a_search_is_answered_while_a_rollout_runs_and_hanging_up_cancels_it(server):
    body = {"id": f"{OPENING}:0:0:1:00:0:0:0:0:10", "cubeless": True}  # never clear
    with httpx.stream(
        "POST", f"{server.url}/api/analysis/rollout", json=body, trust_env=False, timeout=60
    ):
        assert lines(server, "analysis", id=BLACK_31, ply=0)[0]["kind"] == "plays"
    for waiting in server.request("GET", "/api/rollouts").json()["rollouts"]:
        path = f"/api/rollouts/{waiting['number']}/progress"  # It answers once that has stopped.
        server.request("POST", path, json={"id": waiting["id"]})
    finished = server.request("GET", "/api/rollouts?finished=true").json()["rollouts"]
    assert all(each["trials"] < 5184 for each in finished)


def test_work_stops_when_the_asker_leaves_between_two_lines():
    closed, left = [], asyncio.Event()

    async def values():
        try:
            yield {}
            left.set()
            await asyncio.Event().wait()
        finally:
            closed.append(True)

    async def receive():
        await left.wait()
        return {"type": "http.disconnect"}

    asyncio.run(JsonLines(values())({"type": "http"}, receive, lambda _: asyncio.sleep(0)))
    assert closed


@pytest.mark.parametrize(
    "text",
    [
        f"What would you do? {BLACK_31}\nI made the point.",
        f"http://localhost/analysis?id={quote(BLACK_31)}",
        f"try {BLACK_31.removeprefix('XGID=')} some time",
        f"try {gnubg_id(parse_id(BLACK_31))} some time",
        "word " * 3000 + BLACK_31,
    ],
    ids=["sentence", "link", "unlabelled", "gnubg", "long"],
)
def test_an_id_is_found_in_text(server, text):
    assert post(server, "analysis/open", id=text).json()["posed"]["id"] == BLACK_31


@pytest.mark.parametrize(
    ("before", "played", "after"),
    [
        (BLACK_31, "8/5 6/5", "XGID=-b----E-C---eE---b-db---B-:0:0:1:00:2:3:0:7:10"),
        (LAST_ROLL.format("00"), "double", LAST_ROLL.format("D")),
        (LAST_ROLL.format("D"), "take", LAST_ROLL.format("00").replace(":0:0:1", ":1:-1:1", 1)),
        (LAST_ROLL.format("D"), "beaver", LAST_ROLL.format("00").replace(":0:0:1", ":2:-1:1", 1)),
    ],
)
def test_stepping_on(server, before, played, after):
    assert post(server, "analysis/open", id=before, played=played).json()["posed"]["id"] == after


def test_stepping_past_the_end_of_the_game_says_so(server):
    opened = post(server, "analysis/open", id=LAST_ROLL.format("65"), played="2/off 2/off").json()
    assert "the game is over" in opened["fault"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"checkers": {"white": [0] * 26, "black": [0] * 26}}, "the board is empty"),
        ({"checkers": {"white": [0, 9, 8] + [0] * 23, "black": [1] * 2 + [0] * 24}}, "take 2 away"),
        ({"crawford": True}, "one side needs 1 point"),
        ({"points": {"white": 7, "black": 0}}, "White has 7"),
        ({"dice": None, "doubled": True, "cube": 2, "owner": "white"}, "Black cannot double"),
        ({"cube": 2, "crawford": True, "points": {"white": 6, "black": 0}}, "nobody may double"),
        ({"cube": 3}, "power of two"),
    ],
)
def test_an_impossible_draft_is_explained_and_kept(server, change, words):
    draft = post(server, "analysis/open", id=BLACK_31).json()["draft"] | change
    opened = post(server, "analysis/draft", draft=draft).json()
    assert (opened["draft"], opened["posed"]) == (draft, None)
    assert words in opened["fault"]
