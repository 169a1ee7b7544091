"""A play's purpose comes first, and is set against what the other play costs."""

import pytest

from gammonry import Cube, CubeOwner, Engine, Score
from gammonry.analysis.why import explain, summary
from gammonry.analysis.why.play_causes.back_checkers import freed_spare
from gammonry.analysis.why.play_causes.spares import timing
from tests.support.why import at, said

ENGINE = Engine(threads=1)


def first_sentence(situation, best, played):
    return said(explain(ENGINE, situation, played, best=best)).split(". ")[0]


@pytest.mark.parametrize(
    ("situation", "best", "played", "gain", "cost"),
    [
        pytest.param(
            at("24:1 13:2 9:2 5:3 4:3 3:2 2:2", "24:1 19:1 13:3 8:3 6:4 4:3", "54"),
            "24/15",
            "13/8 5/1*",
            "24/15 runs your last back checker",
            "puts a checker out of play",
            id="run, or hit deep",
        ),
        pytest.param(
            at("23:1 16:1 9:2 8:2 6:2 5:3 4:2 1:2", "22:2 13:2 8:3 6:3 3:3 1:2", "54"),
            "23/14",
            "16/11 5/1",
            "23/14 runs your last back checker",
            "5/1 buries a checker",
            id="run, or bury",
        ),
        pytest.param(
            at("24:3 13:2 8:2 6:5 4:1 3:2", "13:2 11:1 8:2 6:2 5:2 4:2 3:3 2:1", "62"),
            "24/18 6/4",
            "8/2 6/4",
            "24/18 6/4 gets your back checkers moving",
            "gives up your 8-point",
            id="split, or break a point",
        ),
        pytest.param(
            at("bar:1 13:4 8:3 6:5 3:2", "24:1 18:2 13:2 9:1 6:2 5:3 3:2 1:2", "44"),
            "bar/9",
            "bar/21 8/4(3)",
            "bar/9 runs your last back checker",
            "to be attacked on the 21-point",
            id="run, or be attacked",
        ),
        pytest.param(
            at("22:2 7:2 6:3 4:1 2:4 1:3", "22:2 14:1 9:2 7:3 6:2 5:2 4:2 1:1", "31"),
            "7/6 7/4",
            "6/2",
            "7/6 7/4 makes your 4-point",
            "6/2 buries a checker",
            id="cover, or bury",
        ),
    ],
)
def test_what_one_play_gains_is_set_against_what_the_other_costs(
    situation, best, played, gain, cost
):
    ours, theirs = first_sentence(situation, best, played).split(", while ")
    assert gain in ours
    assert cost in theirs


def test_a_beginner_gets_only_one_side_of_a_contrast():
    situation = at("23:1 16:1 9:2 8:2 6:2 5:3 4:2 1:2", "22:2 13:2 8:3 6:3 3:3 1:2", "54")
    (plain,) = summary(explain(ENGINE, situation, "16/11 5/1", best="23/14"), plain=True)
    assert "23/14" in plain.text
    assert "16/11" not in plain.text


@pytest.mark.parametrize(
    ("situation", "best", "played", "purpose", "side_effect"),
    [
        pytest.param(
            at("12:1 7:1 6:2 5:3 4:2 3:2 2:2 1:2", "bar:2 8:2 6:5 4:1 3:2 2:1 1:2", "41"),
            "12/8 7/6",
            "7/3 4/3",
            "gives up your 4-point",
            "buries",
            id="the board before the buried checker",
        ),
        pytest.param(
            at("24:2 22:2 13:2 8:2 6:3 4:2 2:2", "20:1 10:1 9:2 8:2 6:2 5:2 4:3 2:2", "62"),
            "13/5*",
            "8/2 6/4",
            "attacks the blot on the 5-point",
            "buries",
            id="the hit before the buried checker",
        ),
        pytest.param(
            at("23:3 22:1 21:4 13:1 2:2 1:4", "17:1 7:2 6:2 5:3 1:7", "63"),
            "22/13",
            "13/4",
            "brings a back checker to safety",
            "landing",
            id="the rescue before the point",
        ),
        pytest.param(
            at("24:2 13:3 11:1 9:1 8:3 6:5", "24:2 13:4 8:1 7:1 6:3 5:2 2:2", "62"),
            "24/18* 11/9",
            "24/18*/16",
            "covers the blot on your 9-point",
            "landing",
            id="a cover is no landing place",
        ),
        pytest.param(
            at("23:1 22:1 21:1 13:2 10:1 8:1 6:2 4:2 3:2 2:2", "24:1 13:3 11:2 8:4 6:4 1:1", "51"),
            "23/22 21/16",
            "22/21 10/5",
            "a back checker",
            "range",
            id="a run beside a change of anchor",
        ),
        pytest.param(
            at("21:2 13:2 9:2 7:2 6:3 4:2 2:2", "bar:1 20:1 14:1 13:3 8:3 6:4 2:2", "33"),
            "21/15(2)",
            "21/18(2) 7/4(2)",
            "gets all your back checkers out",
            "last back checker",
            id="two are not the last one",
        ),
        pytest.param(
            at("18:2 13:2 7:2 6:3 4:2 3:2 2:2", "13:5 8:3 6:2 5:1 4:2 3:1 2:1", "51"),
            "18/13 6/5",
            "7/1",
            "runs a back checker",
            "safety",
            id="no safety with a blot left behind",
        ),
        pytest.param(
            at("22:2 15:1 13:1 8:2 7:2 6:4 5:3", "14:1 8:2 7:4 6:2 5:4 1:2", "63"),
            "13/7 6/3",
            "15/9 13/10",
            "stays back on the 15-point",
            "6/3 slots",
            id="contact before the slot",
        ),
        pytest.param(
            at("24:1 23:1 22:1 21:1 20:2 13:3 7:2 5:2 3:2", "bar:2 23:5 10:1 7:1 6:6", "53"),
            "13/10 13/8",
            "24/21 20/15*",
            "more checkers for the attack",
            "unclear",
            id="builders for the attack",
        ),
        pytest.param(
            at("24:2 13:3 8:3 7:2 6:5", "24:2 13:1 8:1 7:3 6:4 3:2 2:2", "63"),
            "13/7 6/3",
            "24/21 13/7",
            "splits your back checkers into an attack on the 21-point",
            "anchor",
            id="a split from the 24-point",
        ),
        pytest.param(
            at("22:2 14:2 11:1 10:1 9:2 7:2 6:2 5:3", "22:2 13:3 9:1 6:3 5:2 4:2 2:2", "51"),
            "11/6 10/9",
            "22/16*",
            "gives up your anchor",
            "gammons",
            id="the anchor before its gammons",
        ),
        pytest.param(
            at("bar:1 21:3 11:1 10:2 8:3 6:5", "12:1 8:2 7:3 6:3 5:4 3:2", "42"),
            "bar/21 10/8",
            "bar/23 8/4",
            "to your anchor",
            "saves more gammons",
            id="the rescue before its gammons",
        ),
        pytest.param(
            at("21:1 11:1 8:3 7:2 6:3 4:2 2:2 1:1", "5:1 3:4 2:3 1:4", "64"),
            "21/11",
            "11/1",
            "gets a back checker moving to save the gammon",
            "saves more",
            id="running from the gammon",
        ),
        pytest.param(
            at("3:2 2:3 1:3", "13:1 8:2 7:1 6:3 5:1 4:3 2:2 1:2", "52"),
            "3/off 2/off",
            "3/1 3/off",
            "takes more checkers off to go for the gammon",
            "race",
            id="off for the gammon in a race",
        ),
        pytest.param(
            at("11:2 3:4 2:6 1:3", "20:1 18:2 6:2 5:2 4:3 3:2 2:1 1:2", "53"),
            "11/8 11/6",
            "11/3",
            "20 shots at your 8- and 6-points, against 27",
            "from the rear",
            id="clearing that leaves shots",
        ),
        pytest.param(
            at("24:1 18:2 13:4 7:3 6:3 5:2", "21:2 17:1 13:3 8:2 6:4 5:3", "51"),
            "13/8*/7",
            "13/8* 6/5",
            "leaves 11 shots at your 8-point",
            "The hit",
            id="both plays make the hit",
        ),
        pytest.param(
            at("23:1 22:2 20:2 13:1 11:1 8:3 7:1 6:2 4:2", "22:1 13:2 8:3 7:2 6:4 4:2 1:1", "51"),
            "13/7",
            "8/3* 4/3",
            "makes your bar point",
            "gammons",
            id="a weightier point before a hit's gammons",
        ),
    ],
)
def test_a_plays_purpose_comes_before_its_side_effects(
    situation, best, played, purpose, side_effect
):
    first = first_sentence(situation, best, played)
    assert purpose in first
    assert side_effect not in first


def test_a_spare_back_checker_is_a_reason_where_the_other_play_moves_deep():
    situation = at("23:3 21:4 14:1 4:1 2:2 1:4", "5:2 3:3 1:7", "31")
    reasons = explain(ENGINE, situation, "14/13 4/1", best="21/18 14/13")
    (cause,) = freed_spare(reasons.pair)
    assert (cause.fact.kind, cause.points, cause.is_confirmed) == ("frees-spare", (21,), True)
    assert "unclear" not in said(reasons)


def test_checkers_off_at_the_cost_of_wins_are_for_the_backgammon():
    situation = at(
        "3:4 2:5 1:3",
        "bar:2 19:1 6:1 5:3 4:2 3:2 2:2 1:2",
        "31",
        score=Score((6, 2)),
        cube=Cube(2, CubeOwner.OPPONENT),
    )
    assert "to go for the backgammon" in first_sentence(situation, "3/off 1/off", "3/2 3/off")


def test_a_point_is_not_said_to_block_where_the_opponent_would_rather_hit():
    situation = at("24:2 22:1 13:3 11:1 8:2 6:3 5:3", "24:1 23:1 13:3 10:1 6:4 5:3 4:2", "53")
    assert "would escape" not in said(explain(ENGINE, situation, "8/3 6/3", best="22/17 11/8"))


def test_only_the_checkers_that_a_play_moves_deep_are_buried_by_it():
    situation = at(
        "bar:1 24:2 23:2 13:2 8:2 7:1 6:2 3:2 2:1", "24:1 15:1 13:4 8:1 6:3 5:2 4:1 3:2", "11"
    )
    reasons = explain(ENGINE, situation, "bar/24 3/2 3/1*", best="bar/23 7/6 2/1*")
    buried = [each.fact for each in timing(reasons.pair) if each.fact.kind == "buries-checkers"]
    assert {fact.fields["num"] for fact in buried} == {1}
