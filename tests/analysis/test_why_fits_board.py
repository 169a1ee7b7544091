"""The first sentence names what a player sees first, and assumes nothing that the board lacks."""

import pytest

from gammonry import Cube, CubeOwner, Engine, Score, parse_id
from gammonry.analysis.why import explain, summary
from gammonry.analysis.why.play_causes.back_checkers import contact
from gammonry.analysis.why.play_causes.hits import hits
from gammonry.analysis.why.play_causes.safety import loose_blots, shots
from gammonry.analysis.why.play_causes.spares import builders
from gammonry.analysis.why.play_causes.structure import any_point, best_point
from tests.support.why import START, at, said

ENGINE = Engine(threads=1)
THEIRS = Cube(2, CubeOwner.OPPONENT)

ATTACK = at(
    "24:1 13:4 10:1 8:2 6:3 5:2 2:2",
    "bar:1 13:4 9:1 8:4 6:5",
    "63",
    score=Score((4, 7)),
    cube=THEIRS,
)


@pytest.mark.parametrize(
    ("situation", "best", "played", "words"),
    [
        pytest.param(
            at("8:2 6:2 4:1 3:3 1:7", "23:2 20:1 11:1 6:2 5:2 4:2 3:2 2:1 1:2", "65", cube=THEIRS),
            "8/3",
            "6/1",
            "gives up your 6-point",
            id="a broken board before its gammons",
        ),
        pytest.param(
            at("bar:1 14:2 9:2 8:2 6:2 5:2 4:2 3:2", "23:2 15:1 13:2 8:3 7:1 6:2 5:2 3:2", "11"),
            "bar/23 8/7(2)",
            "bar/23 14/13(2)",
            "5 points in a row",
            id="a prime made by shifting a point",
        ),
        pytest.param(
            at("24:3 23:2 13:3 8:2 6:3 5:2", "16:1 13:3 7:2 6:4 5:2 4:3", "64"),
            "13/9* 13/7",
            "23/17 6/2",
            "hits on the 9-point, while 23/17 6/2 gives up your anchor",
            id="a hit beside an anchor given up",
        ),
        pytest.param(
            at("24:1 23:1 13:4 9:1 8:2 6:4 2:2", "24:1 22:1 13:2 8:3 7:3 6:5", "31"),
            "13/9",
            "8/5 6/5",
            "13/9 makes your 9-point",
            id="the point that covers a blot",
        ),
        pytest.param(  # It loses 1 % more gammons than the anchor does, so it is not "safer".
            parse_id("XGID=-aaa-BD-BA--dC---d-d---AAA:0:0:1:54:0:0:0:0:10"),
            "bar/20 13/9",
            "bar/20 24/20",
            "tidies up the blot on your 9-point",
            id="a blot tidied up",
        ),
        pytest.param(
            at("22:2 13:2 6:2 5:2 4:2 2:3 1:2", "15:2 13:2 8:2 6:3 5:3 4:2 1:1", "64"),
            "22/18 22/16",
            "13/9 13/7",
            "runs two checkers from the 22-point",
            id="to leave an anchor is no split",
        ),
        pytest.param(
            at("bar:1 23:2 13:2 10:1 6:4 5:3 4:2", "22:1 18:2 13:2 10:1 8:2 6:2 5:3 3:2", "52"),
            "bar/18",
            "bar/23 10/5",
            "gets a spare back checker out",
            id="a spare that enters and runs is no split",
        ),
        pytest.param(
            ATTACK,
            "13/10 13/7",
            "24/15",
            "more checkers for the attack to go for the gammon",
            id="builders for the gammon",
        ),
        pytest.param(
            at("23:1 13:3 8:3 6:3 5:2 4:3", "24:1 14:2 8:2 7:3 6:2 5:2 4:3", "32"),
            "8/6 4/1*",
            "13/8",
            "for tempo",
            id="a deep hit is a tempo",
        ),
        pytest.param(
            at("24:2 13:4 11:1 8:3 6:4 5:1", "24:1 18:1 13:4 8:4 6:5", "41"),
            "11/7* 6/5",
            "13/8",
            "hits on the 7-point",
            id="the hit before a point made against the bar",
        ),
        pytest.param(
            at("20:2 8:1 6:3 5:2 4:2 3:1 2:2 1:2", "18:2 8:2 6:6 4:1 3:2 1:2", "51"),
            "8/3 6/5",
            "6/1 5/4",
            "8/3 6/5 makes your 3-point",
            id="a point made beside a board kept",
        ),
        pytest.param(
            at("20:2 13:2 9:1 8:2 6:4 4:2 3:1 1:1", "20:2 13:2 8:5 7:1 6:5", "64"),
            "9/3 6/2",
            "20/16 20/14",
            "gives up your anchor",
            id="an anchor left before the shots at its checkers",
        ),
        pytest.param(
            at("24:1 12:1 6:2 5:2 4:3 3:2 2:2 1:2", "bar:3 7:2 6:3 4:3 3:2 2:2", "51"),
            "12/6",
            "12/7 6/5",
            "gives up your 6-point",
            id="a point broken before the shots at what is left of it",
        ),
        pytest.param(
            at(START, START, "22"),
            "13/11(2) 6/4(2)",
            "24/20 6/4(2)",
            "builders for your board",
            id="an outside point is for builders",
        ),
    ],
)
def test_what_a_player_sees_first_is_said_first(situation, best, played, words):
    assert words in said(explain(ENGINE, situation, played, best=best)).split(". ")[0]


def kinds(find, situation, best, played):
    """What the board is read as, whether or not the engine then confirms it."""
    return [cause.fact.kind for cause in find(explain(ENGINE, situation, played, best=best).pair)]


@pytest.mark.parametrize(
    ("other", "kind"),
    [("13:4 8:3 7:1 6:7", "keeps-landing"), ("24:1 13:4 8:3 7:1 6:6", "keeps-block")],
)
def test_a_point_given_up_blocked_only_checkers_that_are_back_without_the_hit(other, kind):
    situation = at("24:2 21:2 13:3 8:2 6:5 2:1", other, "21")
    assert kinds(best_point, situation, "21/18*", "8/6 2/1") == [kind]


def test_no_prime_is_broken_where_there_was_none():
    situation = at("22:2 6:2 5:4 4:1 3:3 1:3", "23:3 13:1 8:1 7:2 6:2 5:2 4:4", "21")
    assert "prime" not in said(explain(ENGINE, situation, "6/5 6/4", best="5/4 3/1"))


def test_a_point_that_is_worth_more_than_another_is_tried_in_its_place():
    situation = at("15:2 13:2 8:3 7:2 6:5 2:1", "22:2 13:3 8:1 6:4 4:1 2:2 1:2", "51")
    (cause,) = any_point(explain(ENGINE, situation, "8/2", best="6/1 2/1").pair)
    assert cause.fact.kind == "better-point"
    assert cause.trial.changed[0].position.opponent[1:3] == (0, 2)


def test_a_play_that_loses_more_gammons_is_not_called_safer():
    situation = at("24:1 23:1 13:3 9:2 6:2 4:2 3:2 1:2", "13:3 10:2 8:4 6:6", "64")
    assert kinds(shots, situation, "13/7 9/5", "24/14") == ["leaves-shots"]


def test_a_blot_is_not_blamed_where_the_better_play_leaves_as_many_shots():
    situation = at("13:4 8:6 6:3 1:2", "23:2 16:1 13:3 6:2 5:3 4:2 2:2", "21")
    assert kinds(loose_blots, situation, "8/7 8/6", "8/5") == []


def test_only_the_rearmost_checker_is_said_to_be_getting_away():
    situation = at("bar:1 20:3 8:2 3:4 2:5", "11:1 9:1 8:1 7:1 6:4 4:2 3:3 2:2", "52")
    assert "hits-runner" not in kinds(hits, situation, "bar/18*", "bar/20 8/6")


def test_a_hitter_that_moves_on_has_not_hit_loose():
    situation = at("24:2 13:4 8:4 6:3 3:2", "24:2 20:1 13:4 8:3 6:5", "32")
    assert not {"hits-loose", "fights-for-point"} & {*kinds(hits, situation, "8/5*/3", "13/8")}


def test_a_stack_that_both_plays_leave_is_not_held_against_one():
    situation = at("24:1 13:6 8:3 6:5", "24:1 18:1 13:4 9:1 8:2 6:4 3:2", "32")
    assert "unstacks-spare" not in kinds(builders, situation, "13/8", "13/10 6/4")


def test_a_clear_favourite_does_not_stay_back_because_of_the_race():
    situation = at("22:1 17:1 8:2 7:3 6:2 5:2 4:2 3:2", "24:1 4:2 2:4 1:8", "32")
    assert "stays-back" not in kinds(contact, situation, "17/12", "22/20 17/14")


def test_a_beginner_hears_that_the_attack_may_win_a_gammon():
    (plain,) = summary(explain(ENGINE, ATTACK, "24/15", best="13/10 13/7"), plain=True)
    assert "earns you extra" in plain.text


@pytest.mark.parametrize(
    ("own", "other", "choice", "who"),
    [
        ("18:2 13:2 11:2 8:2 6:3 4:2 3:2", "24:1 20:1 13:3 9:2 8:3 6:1 5:2 4:2", "double", "you"),
        ("24:1 23:1 13:2 10:2 8:3 6:2 5:2 3:2", "24:1 21:1 13:3 8:3 7:1 6:6", "take", "opponent"),
    ],
)
def test_many_gammons_are_among_the_first_reasons_for_the_cube(own, other, choice, who):
    first = said(explain(ENGINE, at(own, other), choice)).split(". ")[0]
    assert "good chances of a gammon" in first.split(who)[1].split("while")[0]


def test_a_count_of_blots_is_not_taken_for_a_count_of_shots():
    situation = parse_id("XGID=-b--dBCBBA-AcB--ab-cA--A--:1:-1:1:53:4:2:0:9:10")
    text = said(explain(ENGINE, situation, "23/20 11/6", best="20/15 6/3"))
    assert text.startswith("20/15 6/3")
    assert "leaves 5 shots" not in text
