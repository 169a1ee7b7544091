"""A review, through a real server."""

import json
import re
import time
from contextlib import closing
from dataclasses import replace

import pytest

from gammonry import Engine, parse_id
from gammonry.formats.matches.mat import write_mat
from gammonry.formats.matches.sgf import write_sgf
from gammonry.formats.reading import parse_match
from gammonry.library import importing
from gammonry.rules.actions import Award, Move
from gammonry.store import Store
from gammonry.store.library import names
from tests.support.reviews import BLUNDER, short_match

MARKUP = '<img src=x onerror="alert(1)">'


def upload(server, data, name="match.mat"):
    answer = server.request("POST", "/api/imports", params={"name": name}, content=data)
    return [json.loads(line) for line in answer.raise_for_status().text.splitlines()]


def reviewed(server, match_id, **params):
    deadline = time.monotonic() + 120
    while server.request("GET", f"/api/reviews/{match_id}/progress").json()["share"] is not None:
        assert time.monotonic() < deadline, "the review is still running"
        time.sleep(0.05)
    return server.request("GET", f"/api/reviews/{match_id}", params=params).json()


def move(review, seq):
    return next(each for game in review["games"] for each in game["moments"] if each["seq"] == seq)


@pytest.fixture(scope="module")
def match_id(server):
    match = short_match(length=11, comments={BLUNDER: f"</script>{MARKUP}"})
    [outcome] = upload(server, write_sgf(replace(match, players=(MARKUP, '山田/..\\"'))))
    return outcome["id"]


def test_an_imported_match_is_reviewed_by_itself(server, match_id):
    review = reviewed(server, match_id)
    lines = [
        (m["by"], m["text"], m["mark"]) for m in review["games"][0]["moments"] if not m["quiet"]
    ]
    assert lines == [
        ("near", "6/5 6/3", "??"),
        ("far", "13/7 8/7", ""),
        ("near", "Doubles to 2", "??"),
        ("far", "Passes", "??"),
    ]
    assert move(review, BLUNDER)["finding"] == "Blunder: best is 8/5 6/5"
    assert review["score"] == {"near": 1, "far": 0}
    rows = {row["label"]: row["cells"] for row in review["rows"]}
    assert rows["Blunders ??"] == {"near": "2", "far": "1"}
    assert rows["Result"]["near"] == rows["Result"]["far"].replace("-", "+")


def test_the_other_side_sees_the_same_review_turned_round(server, match_id):
    first, second = (reviewed(server, match_id, near=near) for near in (0, 1))
    assert (first["pr"]["near"], first["pr"]["far"]) == (second["pr"]["far"], second["pr"]["near"])
    assert move(first, BLUNDER)["id"] == move(second, BLUNDER)["id"]
    heights = [[spot["y"] for spot in each["graph"]["spots"]] for each in (first, second)]
    assert heights[0][-1] < 50
    assert heights[1] == pytest.approx([100 - y for y in heights[0]], abs=0.02)


def test_a_shallower_search_is_answered_and_leaves_the_deeper_one_kept(server, match_id):
    assert move(reviewed(server, match_id), BLUNDER)["judged"]["analysis"]["ply"] == 3
    path = f"/api/reviews/{match_id}/decisions"
    assert server.request("POST", f"{path}/{BLUNDER}", json={"depth": 2}).json()["ply"] == 2
    assert move(reviewed(server, match_id), BLUNDER)["judged"]["analysis"]["ply"] == 3
    assert server.request("POST", f"{path}/{BLUNDER}", json={"depth": 9}).status_code == 422
    assert server.request("POST", f"{path}/99", json={"depth": 2}).status_code == 404


@pytest.mark.parametrize(("depth", "key"), [(3, "ply"), ("rollout", "rollout")])
def test_a_deeper_look_is_kept(server, depth, key):
    text = f"XGID=-BB--------------------bb-:0:0:1:21:0:0:0:{9 if depth == 3 else 7}:10"
    start = parse_match(text)
    state = start.stories()[0][-1].after
    play = Move.of(state.turn, state.position.parse_play("2/off 1/off", "21"))
    match = replace(start, actions=(*start.actions, play, Award(0, 1)))
    match_id = upload(server, write_sgf(match))[0]["id"]
    before = reviewed(server, match_id)["games"][0]["moments"][0]
    path = f"/api/reviews/{match_id}/decisions/{before['seq']}"
    told = json.loads(server.request("POST", path, json={"depth": depth}).text.splitlines()[-1])
    after = move(reviewed(server, match_id), before["seq"])["judged"]["analysis"]
    assert after[key] != before["judged"]["analysis"].get(key)
    assert after["candidates"][0]["equity"] == told["candidates"][0]["equity"]


@pytest.mark.parametrize(
    ("setup", "chosen"),
    [({"colour": "white"}, ["You"]), ({"colour": "black"}, ["You"]), ({"opponent": "person"}, [])],
)
def test_against_the_computer_only_ones_own_mistakes_are_gone_through(server, setup, chosen):
    match_id = server.new_match(**setup)
    page = server.request("GET", f"/review/{match_id}").text
    assert re.findall(r'<option value="\d" selected>(\w+)', page) == chosen
    server.request("DELETE", f"/api/matches/{match_id}").raise_for_status()


def test_another_persons_match_is_not_found(server):
    with closing(Store.open(server.home)) as store:
        theirs = importing.add(store, short_match(length=15), owner=5).id
    assert theirs not in server.request("GET", "/review").text
    assert server.request("GET", f"/review/{theirs}").status_code == 404
    for method, tail, body in [
        ("GET", "", None),
        ("GET", "/progress", None),
        ("GET", "/export.mat", None),
        ("POST", f"/decisions/{BLUNDER}", {"depth": 2}),
        ("DELETE", "", None),
    ]:
        assert server.request(method, f"/api/reviews/{theirs}{tail}", json=body).status_code == 404


def test_names_and_comments_stay_text(server, match_id):
    reviewed(server, match_id)
    for path in ["/review", f"/review/{match_id}", f"/api/reviews/{match_id}/export.html"]:
        page = server.request("GET", path).text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


def look_deeper(server, match_id, seq, **asked):
    answer = server.request("POST", f"/api/reviews/{match_id}/decisions/{seq}", json=asked)
    return [json.loads(line) for line in answer.raise_for_status().text.splitlines()]


def test_a_rollout_goes_on_until_it_is_long_enough_to_keep(server):
    id = "XGID=-aBBAA------------------b-:0:0:1:00:0:0:0:7:10"
    match_id = upload(server, id)[0]["id"]
    told = look_deeper(server, match_id, 2, depth="rollout")
    assert told[-1]["rollout"]["clear"]
    assert [each["kept"] for each in told] == [False] * (len(told) - 1) + [True]
    trials = told[-1]["rollout"]["trials"]
    assert reviewed(server, match_id)["unmade"]["rollout"]["trials"] == trials
    assert trials > Engine(threads=1).rollout(parse_id(id)).trials  # That stops once it is clear.


@pytest.mark.parametrize("dice", ["21", "00", "D"], ids=["play", "double", "take"])
def test_a_saved_positions_deepest_analysis_is_kept_and_is_in_no_pr(server, dice):
    length = 6 if dice == "D" else 5  # or the double's rollout would judge the take too
    [outcome] = upload(server, f"XGID=-AAA------------------aaa-:0:0:1:{dice}:0:0:0:{length}:10")
    match_id = outcome["id"]
    assert outcome["title"] == "Saved position"
    assert "<span>Saved position<small" in server.request("GET", "/review").text
    review = reviewed(server, match_id)
    seq = review["games"][0]["moments"][-1]["seq"]
    assert review["unmade"] is None
    for asked, kept in [
        ({"depth": 3}, (3, False)),
        ({"depth": 2}, (3, False)),
        ({"depth": "rollout", "ply": 1}, (1, True)),
        ({"depth": "rollout"}, (1, True)),
    ]:
        assert "played" not in look_deeper(server, match_id, seq, **asked)[-1]
        after = reviewed(server, match_id)
        assert (after["unmade"]["ply"], "rollout" in after["unmade"]) == kept
    assert "played" not in after["unmade"]
    assert after["pr"] == review["pr"]


def test_an_import_opens_from_the_side_of_a_claimed_name(server):
    match = replace(short_match(length=19), players=("Someone", "Myself"))
    match_id = upload(server, write_mat(match))[0]["id"]
    assert reviewed(server, match_id)["names"]["near"] == "Someone"
    with closing(Store.open(server.home)) as store:
        store.run(names.claim, 0, ["Myself"])
    assert reviewed(server, match_id)["names"]["near"] == "Myself"
    assert reviewed(server, match_id, near=0)["names"]["near"] == "Someone"
