import json

from gammonry import Situation, xgid
from tests.support.command import gammonry
from tests.support.rollouts import OUTSIDE_PRIME

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
LAST_ROLL = "XGID=-----A------------------a-:0:0:1:00:0:0:0:0:10"


def test_json_gives_each_line_with_its_standard_error():
    done = gammonry("rollout", "--json", "--truncate=3", "--top=2", OPENING_31, LAST_ROLL)
    opening, last_roll = map(json.loads, done.stdout.splitlines())
    assert (opening["trials"], opening["clear"], len(opening["plays"])) == (144, True, 2)
    assert opening["plays"][0]["play"] == "8/5 6/5"
    assert 0 < opening["plays"][0]["standard_error"] < 0.01
    assert last_roll["cube"] == {
        "no_double": {"equity": 0.722222, "standard_error": 0},
        "double_take": {"equity": 1.444444, "standard_error": 0},
    }


def test_people_get_the_board_and_the_panel():
    said = gammonry("rollout", "--truncate=1", OPENING_31, LAST_ROLL).stdout
    assert (
        "Rollout of 144 trials at 0-ply, cut after turn 1: the decision is clear\n1. 8/5 6/5 "
        in said
    )
    assert "Double, Take  +1.444  -0.444 ??  standard error 0.0000" in said
    assert "\nDouble, pass\n" in said


def test_a_named_play_is_added_and_a_queued_rollout_is_queued_once():
    asked = "rollout", "--json", "--truncate=1", "--top=1", "--play=6/3 6/5", OPENING_31
    plays = json.loads(gammonry(*asked).stdout)["plays"]
    assert [each["play"] for each in plays] == ["8/5 6/5", "6/5 6/3"]
    queued = gammonry(*asked, OPENING_31, "--queue").stdout.splitlines()
    assert list(map(json.loads, queued)) == 2 * [{"number": 1, "state": "waiting"}]


def test_it_says_when_more_trials_would_not_help():
    prime = xgid(Situation(OUTSIDE_PRIME))
    said = gammonry("rollout", "--trials=144", "--no-stop-early", prime).stdout
    assert "Rollout of 144 trials at 0-ply\n" in said
    assert "More trials will not settle this, but 1-ply play may." in said
