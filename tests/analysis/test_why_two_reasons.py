"""The first sentence names what a player sees, with a purpose that fits the game."""

import re

import pytest

from gammonry import Cube, CubeOwner, Engine, Score
from gammonry.analysis.why import explain
from gammonry.analysis.why.play_causes.back_checkers import advance, restored_anchor
from tests.support.why import at, said

ENGINE = Engine(threads=1)


def first_sentence(situation, best, played):
    return said(explain(ENGINE, situation, played, best=best)).split(". ")[0]


@pytest.mark.parametrize(
    ("situation", "best", "played", "one", "other"),
    [
        pytest.param(
            at(
                "24:1 13:3 11:1 8:2 7:2 6:2 5:2 1:2",
                "22:2 21:1 13:2 8:3 6:4 5:3",
                "66",
                score=Score((20, 23)),
            ),
            "24/18 11/5 8/2(2)",
            "13/7(3) 11/5",
            "makes your 2-point",
            "gets a back checker out",
            id="a point and a run",
        ),
        pytest.param(
            at("23:1 22:3 20:2 18:1 12:3 2:2 1:3", "20:2 12:2 11:2 9:1 6:5 4:3", "32"),
            "23/20 18/16*",
            "20/18 20/17",
            "hits on the 16-point",
            "up to the 20-point",
            id="a hit and a rescue",
        ),
        pytest.param(
            at("bar:1 24:5 23:2 7:2 5:1 2:3 1:1", "16:1 14:1 6:2 5:3 4:3 3:5", "32"),
            "bar/23 7/4",
            "bar/23 5/2",
            "buries a checker",
            "gives up the slot on your 5-point",
            id="two costs",
        ),
        pytest.param(
            at("24:2 13:5 8:3 6:5", "24:1 23:1 13:4 11:1 8:3 6:5", "51", score=Score((2, 2))),
            "24/23 13/8",
            "13/8 6/5",
            "split to the 23-point",
            "leaves 24 shots",
            id="a split beside a count of shots",
        ),
        pytest.param(
            at("24:1 13:6 8:2 6:4 3:2", "24:1 18:1 13:4 8:2 6:5 5:2", "41", score=Score((5, 6))),
            "13/8",
            "6/1*",
            "unstacks the midpoint",
            "out of play",
            id="a stack beside a deep hit",
        ),
        pytest.param(
            at("bar:1 23:1 13:5 8:3 6:2 4:2 3:1", "24:1 23:1 20:1 13:3 8:2 7:2 6:4 4:1", "52"),
            "bar/20 23/21*",
            "bar/20 3/1*",
            "hits on the 21-point",
            "out of play on your 1-point",
            id="one hit against another",
        ),
        pytest.param(
            at(
                "24:1 22:2 10:2 6:1 5:2 4:1 3:2 2:2 1:2",
                "18:2 13:3 8:2 6:3 5:3 4:2",
                "43",
                score=Score((2, 2)),
                cube=Cube(2, CubeOwner.MOVER),
            ),
            "22/15",
            "10/6 4/1",
            "at this score losing a gammon costs little",
            "10/6 4/1",
            id="the score beside its reason",
        ),
    ],
)
def test_two_weighty_reasons_share_the_first_sentence(situation, best, played, one, other):
    first = first_sentence(situation, best, played)
    assert one in first
    assert other in first


@pytest.mark.parametrize(
    ("situation", "best", "played", "purpose", "unfit"),
    [
        pytest.param(
            at("24:2 13:4 8:4 6:4 5:1", "24:1 21:1 13:4 11:1 8:3 6:5", "32"),
            "8/5 6/4*",
            "8/6 8/5",
            "half of the opponent's roll|tempo",
            "escape|gets away",
            id="no blockade keeps the opponent in",
        ),
        pytest.param(
            at("bar:1 23:7 16:1 6:6", "23:1 21:2 18:1 17:1 15:1 13:3 5:2 3:2 1:2", "62"),
            "bar/19 23/21",
            "bar/17",
            "unstacks the 23-point",
            "splits",
            id="a spare leaves a stack",
        ),
        pytest.param(
            at("bar:1 13:1 3:1 2:4 1:8", "6:2 4:3 3:3 2:2 1:1", "41"),
            "bar/24*/20",
            "bar/24* 13/9",
            "on its way out",
            "shut in",
            id="no prime shuts the checker in",
        ),
        pytest.param(
            at("24:5 23:3 2:6 1:1", "9:1 6:2 5:3 4:4 3:5", "65"),
            "24/18 23/18",
            "23/12",
            "past the 4-point prime",
            "anchor",
            id="the opponent has passed the point",
        ),
        pytest.param(
            at("23:5 22:1 21:2 15:1 6:6", "21:2 18:1 15:2 7:2 5:2 1:6", "65"),
            "23/17 22/17",
            "15/9 6/1",
            "runs two back checkers together",
            "landing",
            id="runners need no landing place",
        ),
        pytest.param(
            at(
                "24:2 7:2 6:3 5:2 4:2 3:2 1:2",
                "9:2 8:2 6:4 5:2 4:3 2:2",
                "61",
                cube=Cube(2, CubeOwner.MOVER),
            ),
            "24/18 7/6",
            "7/6 7/1",
            "gets a back checker out",
            "better anchor",
            id="a strong board runs and does not split",
        ),
        pytest.param(
            at(
                "21:1 18:1 10:1 6:3 5:2 4:3 2:2 1:2",
                "22:1 10:2 6:3 5:3 3:2 2:2 1:2",
                "32",
                score=Score((13, 5)),
                cube=Cube(4, CubeOwner.OPPONENT),
            ),
            "10/8 6/3*",
            "6/3*/1",
            "plays to make your 3-point",
            "builders",
            id="the builders are for one point",
        ),
        pytest.param(
            at(
                "18:2 10:1 6:3 5:2 4:2 3:2 2:2 1:1",
                "13:2 8:2 6:2 5:2 4:3 3:2 2:2",
                "22",
                score=Score((7, 2)),
            ),
            "18/14(2)",
            "18/16(2) 10/6",
            "nearer home",
            "unclear",
            id="the last checkers come round",
        ),
        pytest.param(
            at(
                "8:4 7:2 6:2 5:2 4:4 1:1",
                "23:2 22:2 16:1 6:2 5:3 4:3 3:1 2:1",
                "52",
                score=Score((3, 1)),
                cube=Cube(2, CubeOwner.OPPONENT),
            ),
            "8/1",
            "6/4 6/1",
            "giving up your 6-point",
            "unclear",
            id="the point is given to the other play",
        ),
        pytest.param(
            at(
                "20:3 13:2 11:1 8:2 6:4 5:3",
                "21:1 16:2 7:3 6:4 4:2 3:3",
                "55",
                score=Score((17, 19)),
                cube=Cube(2, CubeOwner.MOVER),
            ),
            "20/5 11/6",
            "13/3(2)",
            "to safety on your 5-point",
            "6-point",
            id="the runner ends where it was played",
        ),
    ],
)
def test_a_purpose_fits_the_game(situation, best, played, purpose, unfit):
    first = first_sentence(situation, best, played)
    assert re.search(purpose, first)
    assert not re.search(unfit, first)


def test_an_anchor_is_also_tried_by_giving_it_to_the_other_play():
    situation = at("bar:1 24:1 13:4 6:3 5:3 4:1 2:2", "18:2 13:4 8:1 6:4 5:2 2:2", "32")
    (cause,) = restored_anchor(explain(ENGINE, situation, "bar/22 4/2", best="bar/22 24/22").pair)
    better, worse = cause.trial.changed
    assert cause.is_confirmed
    assert better is None
    assert worse.position.opponent[22] == 2


@pytest.mark.parametrize(
    ("other", "is_halved"), [("24:3 23:1 22:1", True), ("24:2 9:1 8:2", False)]
)
def test_pips_count_for_less_once_the_race_is_settled(other, is_halved):
    situation = at("22:1 14:1 13:4 10:1 8:3 6:5", f"{other} 13:4 7:1 6:5", "52")
    pair = explain(ENGINE, situation, "22/20 13/8", best="22/15").pair
    (cause,), chances = advance(pair), pair.better.outcome.chances
    assert cause.discount == pytest.approx(
        (0.05 if is_halved else 0.1) * chances.win * chances.lose
    )


def test_a_point_is_not_the_rearmost_while_a_checker_is_behind_it():
    situation = at("7:2 6:3 5:4 4:3 3:1 2:2", "bar:3 24:2 8:2 6:3 3:2 2:3", "11")
    assert "rearmost" not in said(explain(ENGINE, situation, "7/6 7/5 4/3", best="7/3"))


def test_the_score_leads_where_money_is_a_pass_and_the_match_no_double():
    own, other = "21:2 18:1 13:2 8:1 6:2 4:2 3:3 2:2", "bar:1 24:1 13:4 11:2 8:2 6:3 1:2"
    first = first_sentence(at(own, other, score=Score((3, 15))), "no double", "double")
    assert "because of the score" in first


def test_the_score_shares_the_first_sentence_where_it_tips_a_close_verdict():
    own, other = "bar:1 24:1 8:3 7:3 6:3 5:2 3:2", "bar:1 24:2 6:2 5:2 4:2 3:4 2:2"
    first = first_sentence(at(own, other, score=Score((6, 2))), "double", "no double")
    assert "because of the score" in first
