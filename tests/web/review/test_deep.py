"""The second pass as a server makes it by default: at the deep level."""

import pytest
from typer.testing import CliRunner

from gammonry.cli.app import app
from gammonry.formats.matches.mat import write_mat
from tests.support.reviews import BLUNDER, short_match
from tests.support.server import Server
from tests.web.review.test_api import look_deeper, move, reviewed, upload


@pytest.fixture(scope="module")
def deep_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("deep"), env={"GAMMONRY_SECOND_PASS": ""}) as server:
        yield server


@pytest.fixture(scope="module")
def match_id(deep_server):
    return upload(deep_server, write_mat(short_match()))[0]["id"]


def test_mistakes_are_rolled_out_and_plain_choices_are_not(deep_server, match_id):
    moments = reviewed(deep_server, match_id)["games"][0]["moments"]
    depths = [(m["mark"], m["judged"]["analysis"]["ply"]) for m in moments if not m["quiet"]]
    assert depths == [("??", 8), ("", 2), ("??", 8), ("??", 8)]


def test_a_search_does_not_replace_a_deep_verdict(deep_server, match_id):
    before = move(reviewed(deep_server, match_id), BLUNDER)
    assert look_deeper(deep_server, match_id, BLUNDER, depth=3)[-1]["ply"] == 3
    assert move(reviewed(deep_server, match_id), BLUNDER) == before


def test_the_export_names_the_depth(deep_server, match_id):
    reviewed(deep_server, match_id)
    page = deep_server.request("GET", f"/api/reviews/{match_id}/export.html").text
    assert "<caption>deep</caption>" in page
    assert "8-ply" not in page


def test_a_quiz_grades_a_mistake_as_its_review_did(deep_server, match_id):
    blunder = move(reviewed(deep_server, match_id), BLUNDER)
    asked = {"id": blunder["id"], "answer": blunder["judged"]["played"]}
    graded = deep_server.request("POST", "/api/study/answer", json=asked).json()
    assert graded["analysis"]["ply"] == 8
    assert graded["analysis"]["played"]["gap"] == blunder["judged"]["analysis"]["played"]["gap"]


def test_the_option_goes_before_the_variable_and_the_deep_level_can_still_be_asked_for(tmp_path):
    with Server(
        tmp_path, env={"GAMMONRY_SECOND_PASS": "deep"}, options=["--second-pass=3-ply"]
    ) as server:
        match_id = upload(server, write_mat(short_match()))[0]["id"]
        assert move(reviewed(server, match_id), BLUNDER)["judged"]["analysis"]["ply"] == 3
        assert look_deeper(server, match_id, BLUNDER, depth="deep")[-1]["ply"] == 8
        assert move(reviewed(server, match_id), BLUNDER)["judged"]["analysis"]["ply"] == 8


def test_a_second_pass_that_does_not_exist_is_refused(monkeypatch):
    monkeypatch.setenv("GAMMONRY_SECOND_PASS", "deeper")
    done = CliRunner().invoke(app, ["serve", "--no-browser", "--port=0"])
    assert "GAMMONRY_SECOND_PASS is deep or 3-ply, not 'deeper'" in str(done.exception)
