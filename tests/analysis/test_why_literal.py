"""A sentence is true to the letter on every board that reaches it.

Most of these ask for one reading of the board, so they hold whichever theme weighs the most.
"""

from dataclasses import replace

import pytest

from gammonry import Engine, Score, parse_id
from gammonry.analysis.themes import Theme
from gammonry.analysis.why import explain, summary
from gammonry.analysis.why.clauses import clause
from gammonry.analysis.why.contrast import contrasted
from gammonry.analysis.why.cube_causes import _board
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.back_checkers import advance, anchor, contact
from gammonry.analysis.why.play_causes.hits import hits
from gammonry.analysis.why.play_causes.results import wastage
from gammonry.analysis.why.play_causes.safety import shots
from gammonry.analysis.why.play_causes.spares import ammunition, builders, timing
from gammonry.analysis.why.play_causes.structure import best_point
from gammonry.analysis.why.play_facts import play_facts
from gammonry.analysis.why.sentences import untagged
from tests.support.why import START, at

ENGINE = Engine(threads=1)
RUN_AND_HIT = parse_id("XGID=--aBaBBB----cE--ad-e----B-:0:0:1:22:3:7:0:13:10")


def read(find, situation, best, played):
    return [*find(explain(ENGINE, situation, played, best=best).pair)]


def told(find, situation, best, played):
    causes = read(find, situation, best, played)
    return untagged(each.fact.having(play=best, other=played) for each in causes)


@pytest.mark.parametrize(
    ("find", "situation", "best", "played", "words"),
    [
        pytest.param(
            best_point,
            parse_id("XGID=-B-a--CCC---eC-----eb-b-A-:0:0:1:66:0:0:0:5:10"),
            "24/18 13/7(3)",
            "24/18 8/2(3)",
            "your 8-point, which you need to block the opponent's escape",
            id="one back checker to block",
        ),
        pytest.param(
            best_point,
            parse_id("XGID=-BCCABB-A------abc-cbbAb--:0:0:1:21:0:0:0:0:6"),
            "6/5 6/4",
            "8/7 3/1",
            "it makes your 4-point and gives up your 6-point",
            id="a board that grows no larger",
        ),
        pytest.param(
            hits,
            at("24:2 13:5 6:4 5:2 4:2", "22:1 13:5 8:4 6:5", "11"),
            "6/5(2) 4/3*(2)",
            "24/22(2)",
            "switches points, to make your 3-point on the opponent's head",
            id="a point for a point",
        ),
        pytest.param(
            hits,
            parse_id("XGID=-DaDCaBB-a---------bbbcba-:1:-1:1:42:1:2:0:7:10"),
            "7/5*/1",
            "6/4 6/2*",
            "hits on the 5-point and moves on",
            id="pick and pass",
        ),
        pytest.param(
            hits,
            RUN_AND_HIT,
            "24/16*",
            "6/4*/2*(2)",
            "costs the opponent 16 pips",
            id="one hit against two",
        ),
        pytest.param(
            advance,
            parse_id("XGID=---b-BD-B--AcD-a-d-e---AA-:0:0:1:51:4:1:0:9:10"),
            "23/18 6/5",
            "23/22 13/8",
            "up to the 18-point, to play for an advanced anchor",
            id="to the bar point for an anchor",
        ),
        pytest.param(
            advance,
            at(START, "24:2 13:4 8:3 6:6", "63"),
            "24/15",
            "13/4",
            "gets a back checker out and on its way home",
            id="a run with no blockade to fear",
        ),
        pytest.param(
            advance,
            at(START, "24:2 13:5 6:4 5:2 4:2", "63"),
            "24/15",
            "13/4",
            "gets a back checker out while it can",
            id="a run from a blockade",
        ),
    ],
)
def test_a_sentence_says_what_the_board_shows(find, situation, best, played, words):
    assert words in told(find, situation, best, played)


@pytest.mark.parametrize(
    ("find", "situation", "best", "played", "words"),
    [
        pytest.param(
            anchor,
            at("18:2 13:4 8:4 6:5", "16:1 13:2 6:6 5:3 4:3", "41"),
            "8/3",
            "13/9* 6/5",
            "anchor",
            id="an anchor that both plays hold",
        ),
        pytest.param(
            contact,
            at("bar:1 22:1 13:5 8:3 6:5", START, "43"),
            "bar/22 13/9",
            "bar/21 13/10",
            "left together",
            id="checkers that were never together",
        ),
        pytest.param(
            wastage,
            at("6:1 5:4 4:4 3:3 2:2 1:1", "6:5 5:5 4:5", "21"),
            "5/3 5/4",
            "6/4 5/4",
            "gap",
            id="the highest point cleared is no gap",
        ),
        pytest.param(
            ammunition,
            parse_id("XGID=-a--CaCaB----Aa---bbcbbE-A:1:1:1:21:0:2:0:11:10"),
            "bar/24 13/11",
            "bar/23 6/5*",
            "attack",
            id="a play that declines to hit",
        ),
    ],
)
def test_a_sentence_claims_nothing_that_the_board_lacks(find, situation, best, played, words):
    assert words not in told(find, situation, best, played)


def test_a_count_of_blots_is_of_all_that_the_board_shows():
    situation = at("13:4 8:3 6:5 5:2 2:1", "21:2 13:5 8:3 6:5", "42")
    assert "leaves 3 blots instead of 2" in told(shots, situation, "13/9 8/6", "13/11 13/9")


def test_a_stack_that_only_the_other_play_adds_to_is_not_said_to_be_unstacked():
    (cause,) = read(builders, at("24:2 13:5 8:3 6:5", START, "52"), "24/22 13/8", "13/6")[-1:]
    assert untagged([clause(cause).having(play="13/8")]) == "13/8 brings a builder to your 8-point"


def test_a_back_checker_that_hits_is_not_said_to_run():
    reasons = explain(ENGINE, RUN_AND_HIT, "6/4*/2*(2)", best="24/16*")
    vars(reasons)["causes"] = [*timing(reasons.pair)][:1]
    assert untagged([contrasted(reasons, reasons.causes[0]).fact]).startswith("24/16* hits on")


def test_a_later_sentence_gives_two_hits_to_the_whole_play():
    situation = parse_id("XGID=-a---AE-Ba-AdD---d-e----B-:0:0:1:54:0:2:0:5:10")
    reasons = explain(ENGINE, situation, "6/1* 5/1", best="13/9* 6/1*")
    (hit,) = hits(reasons.pair)
    first = replace(hit, theme=Theme.CLEARING, fact=Fact("thins-rear", point=13), points=(13,))
    vars(reasons)["causes"] = [first, replace(hit, theme=Theme.TEMPO)]
    assert "13/9* 6/1* hits 2 checkers" in untagged(play_facts(reasons))


def on_board(situation):
    return [each.fact for each in _board(explain(ENGINE, situation, best="double").question)]


def test_a_lead_that_wastage_takes_much_of_is_said_to_be_smaller():
    stacked = on_board(at("6:3 5:3 2:4 1:3", "6:2 5:5 4:3 3:2"))
    assert "a lead of 11 pips (44 to 55) that wastage makes smaller" in untagged(stacked)
    assert "wastage" not in untagged(on_board(at("6:2 5:3 4:3 3:2", "6:2 5:5 4:3 3:2")))


def test_every_checker_behind_a_prime_is_counted():
    facts = on_board(at("13:3 11:2 10:2 9:2 8:2 6:4", "24:1 18:1 13:5 8:3 6:5"))
    assert "2 checkers behind the prime" in untagged(facts)


def plainly(situation):
    return "".join(each.text for each in summary(explain(ENGINE, situation), plain=True))


def test_a_beginner_who_doubles_from_behind_is_not_told_of_an_advantage():
    text = plainly(at("6:2 5:2", "4:2 3:2", score=Score((4, 1))))
    assert text.startswith("Double now: you have more to gain")


def test_fewer_checkers_are_not_called_a_lead_in_the_race():
    assert plainly(at("3:2 2:2", "1:7")).endswith("You have fewer checkers left to bear off.")
