"""A position from a game without the cube is judged without one, wherever it is taken."""

import json
from dataclasses import replace

import pytest

from gammonry.analysis.bulk import engine_for
from gammonry.formats import parse_id, xgid
from gammonry.rules import ImpossiblePositionError, Position, Score, Situation
from tests.support.command import gammonry

# Each play leaves the opponent a sure double, so the cube is worth much here.
POSITION = Position.parse("6:2 5:1", "4:1 2:1")
CUBELESS = Situation(POSITION, "21", cubeless=True)
ID = xgid(CUBELESS)


def best_equity(cube, ply):
    return engine_for(0, 1).plays(POSITION, "21", cube=cube, ply=ply).best.equity


def shown(analysis):
    return float(analysis["candidates"][0]["equity"].replace("\N{MINUS SIGN}", "-"))


def post(server, path, **body):
    """The answer, or the last line of one that is streamed."""
    answer = server.request("POST", path, json=body).raise_for_status()
    return json.loads(answer.text.splitlines()[-1])


@pytest.fixture(scope="module")
def without_cube():
    equity = best_equity(None, 3)
    assert abs(equity - best_equity(Situation(POSITION).cube, 3)) > 0.05
    return pytest.approx(equity, abs=0.01)


@pytest.mark.parametrize("situation", [CUBELESS, replace(CUBELESS, score=Score((3, 1)))])
def test_an_xgid_says_that_there_is_no_cube(situation):
    text = xgid(situation)
    assert parse_id(text) == situation
    assert not parse_id(text.removesuffix("0")).cubeless  # Other programs write 0 for no limit.


@pytest.mark.parametrize("fields", ["1:1:1:21:0:0:0", "0:0:1:D:0:0:0", "0:0:1:21:0:0:1"])
def test_an_xgid_cannot_both_use_the_cube_and_have_none(fields):
    with pytest.raises(ImpossiblePositionError, match="cube"):
        parse_id(f"{ID.split(':')[0]}:{fields}:0:00")


def test_the_board_the_feed_and_a_quiz_judge_it_without_a_cube(server, without_cube):
    opened = server.page_start(f"/analysis?id={ID}")["checked"]
    assert post(server, "/api/analysis/draft", draft=opened["draft"])["posed"]["id"] == ID
    assert shown(post(server, "/api/analysis", id=ID)) == without_cube
    assert shown(post(server, "/api/analysis/rollout", id=ID, trials=36)) == without_cube
    graded = post(server, "/api/study/answer", id=ID, answer="6/3")
    assert shown(graded["analysis"]) == without_cube
    number = post(server, "/api/feed", id=ID)["id"]
    answered = post(server, f"/api/feed/{number}/answer", answer="6/3")
    assert "no cube" in answered["position"]["conditions"]
    assert shown(answered["outcome"]["analysis"]) == without_cube


def test_the_commands_judge_it_without_a_cube(without_cube):
    assert json.loads(gammonry("hint", ID, "--json").stdout)["plays"][0]["equity"] == without_cube
    assert "No cube" in gammonry("export", ID, "--to", "text").stdout


def test_there_is_no_double_to_ask_about(server):
    reached = post(server, "/api/analysis/open", id=ID, played="6/3")["posed"]
    assert parse_id(reached["id"]).cubeless
    assert reached["decision"] is None
    assert server.request("POST", "/api/feed", json={"id": reached["id"]}).status_code == 422


def test_it_is_imported_played_on_and_collected_without_a_cube(server):
    imported = server.request("POST", "/api/imports", content=ID).json()["id"]
    [game] = server.request("GET", f"/api/reviews/{imported}").json()["games"]
    assert game["moments"][0]["id"] == ID
    match_id = post(server, "/api/matches", id=ID)["id"]
    assert server.request("GET", f"/api/reviews/{match_id}").json()["cubeless"]
    kept = post(server, "/api/study/positions", id=ID, collection="No cube")
    page = server.request("GET", f"/study/collections/{kept['collection']}").text
    assert "Money play · no cube" in page


def test_the_releases_decisions_and_cards_gain_the_mark(released):
    [(number,)] = released.run("SELECT number FROM matches WHERE NOT cube")
    old = xgid(replace(CUBELESS, cubeless=False))
    decision = released.rows("decisions", kind="play")[0]["number"]
    released.run("UPDATE decisions SET match_number = :n WHERE number = :d", n=number, d=decision)
    card = released.rows("cards", kind="play")[0]["number"]
    asked = json.dumps({"form": "original", "xgid": old, "changes": []})
    change = "UPDATE cards SET cubeless = true, xgid = :old, asked = :asked WHERE number = :card"
    released.run(change, old=old, asked=asked, card=card)
    before = released.rows("decisions") + released.rows("cards")
    with released.open():
        after = released.rows("decisions") + released.rows("cards")
    for was, now in zip(before, after, strict=True):
        situation = parse_id(was["xgid"])
        is_cubeless = was.get("cubeless") or was.get("match_number") == number
        assert parse_id(now["xgid"]) == (situation.without_cube() if is_cubeless else situation)
    assert json.loads(released.rows("cards", number=card)[0]["asked"])["xgid"] == ID
