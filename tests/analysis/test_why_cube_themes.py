"""Each theme of the cube, on a mistake that any network sees."""

import pytest

from gammonry import Engine, Position, Score, Situation, parse_id
from gammonry.analysis.why import explain, themes_of
from tests.support.why import BLITZ, OWNED, RACE, at

ENGINE = Engine(threads=1)


@pytest.mark.parametrize(
    ("xgid", "choice", "words"),
    [
        ("-B-aBBBaD--B---a-cbbcbA---:0:0:1:00:5:5:0:7:10", "no double", "2-away"),
        ("aBCC--Ba-------aaa-bab-bc-:0:0:1:00:0:0:1:0:10", "no double", "Jacoby rule"),
        ("-a-B-aEBB---bB-AAd-da--aa-:0:0:1:00:0:0:1:0:10", "no double", "blots open to attack"),
        ("-H----a---------A----dbbd-:1:1:1:00:0:0:1:0:10", "no double", "9 checkers left"),
        ("-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "double", "you win only"),
    ],
)
def test_the_first_sentence_gives_a_players_reason_for_the_cube(xgid, choice, words):
    assert words in str(ENGINE.why(parse_id(f"XGID={xgid}"), choice)).split(". ")[0]


def test_with_nothing_to_risk_that_comes_before_the_board():
    score = Score((2, 1))
    situation = at(
        "13:1 12:1 11:2 8:2 6:2 4:2 2:2 1:3", "20:4 8:2 7:2 6:2 5:2 4:2 3:1", score=score
    )
    assert str(ENGINE.why(situation, "no double")).startswith("Double: losing this game")


def test_a_hit_that_nobody_would_make_is_no_threat():
    situation = parse_id("XGID=aaBBB-BB---B---b-d-dcB--A-:0:0:1:00:2:4:0:7:10")
    assert "rolls that hit" not in str(ENGINE.why(situation, "no double"))


CUBES = [
    ({"race", "market-losers"}, at("6:5 5:5 4:5", "9:3 6:4 5:4 4:4"), "no double", "a lead of 12"),
    ({"position", "gammon"}, BLITZ, "take", "2 checkers on the bar"),
    ({"score"}, Situation(Position.opening(), score=Score((4, 1))), "no double", "risks nothing"),
    ({"anchor"}, at("13:5 8:4 6:4 4:2", "20:2 13:3 8:2 6:4 5:2 4:2"), "pass", "advanced anchor"),
    ({"score", "recube"}, Situation(RACE, cube=OWNED, score=Score((3, 7))), "pass", "money"),
    (
        {"too-good"},
        at("8:3 6:2 5:2 4:2 3:2 2:2 1:2", "bar:3 13:5 8:3 6:4"),
        "double",
        "a closed board",
    ),
    (
        {"threat"},
        at("21:2 13:1 7:2 6:2 5:2 4:2 3:2 2:2", "13:2 10:1 9:1 8:3 6:4 5:2 3:2"),
        "no double",
        "rolls that hit",
    ),
]


@pytest.mark.parametrize(("themes", "situation", "choice", "words"), CUBES)
def test_a_cube_decision_speaks_of_the_board_and_the_score(themes, situation, choice, words):
    why = ENGINE.why(situation, choice)
    assert words in str(why)
    assert themes <= set(why.themes)


def test_a_double_with_nothing_to_gain_has_no_theme():
    assert themes_of(ENGINE, Situation(RACE, score=Score((1, 3))), "double", "no double") == {}


def test_nothing_to_risk_comes_first_even_where_money_would_wait():
    why = ENGINE.why(Situation(Position.opening(), score=Score((4, 1))), "no double")
    assert str(why).startswith("Double: losing this game")


def test_only_the_hits_that_the_engine_would_make_are_counted_as_threats():
    # Every roll that enters can hit loose on the 1-point, and only ten hit in the outfield.
    situation = at("bar:1 24:1 15:1 8:2 7:3 6:3 5:2 4:2", "24:1 12:1 9:1 8:3 6:5 3:2 2:2")
    threat = next(c for c in explain(ENGINE, situation, "no double").causes if c.rolls and c.points)
    assert 10 <= threat.fact.fields["num"] < 20


@pytest.mark.parametrize(
    "xgid",
    [
        "XGID=a-BBBaCBA---bB---cccb---A-:0:0:1:00:19:8:0:25:10",
        "XGID=-cBBBCB--A---B---a-bcbbbA-:0:0:1:00:8:4:0:11:10",
    ],
)
def test_a_score_that_weakens_a_double_is_no_reason_for_it(xgid):
    """The leader's double is near a take here, and for money it is a huge pass."""
    why = ENGINE.why(parse_id(xgid), "no double")
    assert str(why).startswith("Double")
    assert "score" not in why.themes
    assert "score" not in str(why)
