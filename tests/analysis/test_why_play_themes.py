"""Each theme of a play, on a mistake from the books that any network sees."""

import random
import re
from dataclasses import replace

import pytest

from gammonry import Engine, Position, Score, Situation, parse_id
from gammonry.analysis.why import explain, summary, themes_of
from gammonry.analysis.why.causes import Method
from gammonry.analysis.why.searcher import turned
from gammonry.rules import BAR, ROLLS
from tests.support.why import BLITZ, LAST_MAN, OPENING_31, OWNED, START, at, said

ENGINE = Engine(threads=1)


PLAYS = [
    ("home-board", OPENING_31, "8/5 6/5", "24/20", "makes your 5-point"),
    ("shots", LAST_MAN, "13/6", "13/9 6/3", "leaves 14 shots"),
    (
        "anchor",
        parse_id("XGID=----A-E-B---eD--ab-cB-bAb-:1:1:1:64:3:1:0:5:10"),
        "13/7 8/4",
        "20/10",
        "gives up your anchor",
    ),
    ("hit", at(START, "24:2 13:4 9:1 8:3 6:5", "62"), "24/16*", "13/5", "gains 16 pips"),
    (
        "attack",
        at("24:2 13:4 8:4 6:5", "24:1 20:1 13:5 8:3 6:5", "31"),
        "8/5* 6/5",
        "24/20",
        "on the opponent's head",
    ),
    (
        "prime",
        at("24:2 13:3 8:3 6:3 5:2 4:2", START, "61"),
        "13/7 8/7",
        "13/6",
        "5 points in a row",
    ),
    (
        "prime-edge",
        at("24:1 8:3 7:3 6:3 5:3 4:2", "24:2 13:3 8:2 7:2 6:2 5:2 4:2", "21"),
        "24/22 7/6",
        "8/6 7/6",
        "edge of the prime",
    ),
    (
        "escape",
        at("22:1 13:4 8:3 6:3 5:2 4:2", "24:2 13:3 8:2 7:2 6:2 5:2 4:2", "63"),
        "22/13",
        "13/4",
        "past the 5-point prime",
    ),
    (
        "contact",
        at("20:1 13:4 6:2 5:2 4:2 3:2 2:2", "10:1 8:1 6:1 4:4 3:4 2:4", "65", cube=OWNED),
        "13/8 13/7",
        "20/9",
        "stays for a shot",
    ),
    (
        "timing",
        at("20:2 13:4 8:3 6:4 5:2", "13:4 8:4 6:5 4:2", "55"),
        "13/3(2)",
        "13/8(2) 6/1(2)",
        "buries 2 checkers",
    ),
    (
        "clearing",
        at("8:2 6:4 5:3 4:3 3:3", "24:2 6:3 5:3 4:3 3:2 2:2", "32", cubeless=True),
        "8/5 8/6",
        "6/3 6/4",
        "from the rear",
    ),
    (
        "wastage",
        at("6:2 5:2 4:2 2:2 1:2", "6:2 5:2 4:2 2:2 1:1", "21"),
        "2/off 1/off",
        "6/3",
        "off",
    ),
    (
        "gammon",
        at("12:1 11:1 10:1 6:6 5:6", "3:3 2:3 1:3", "65", cube=OWNED),
        "12/6 11/6",
        "12/1",
        "lose a gammon",
    ),
]


@pytest.mark.parametrize(("theme", "situation", "best", "played", "words"), PLAYS)
def test_a_play_has_its_theme_first(theme, situation, best, played, words):
    reasons = explain(ENGINE, situation, played, best=best)
    assert not reasons.is_disputed
    assert words in said(reasons).split(". ")[0]
    assert next(iter(reasons.themes)).value == theme
    assert themes_of(ENGINE, situation, played, best) == reasons.themes


@pytest.mark.parametrize(
    ("theme", "situation", "best", "played"),
    [
        ("builders", replace(OPENING_31, roll="41"), "24/23 13/9", "24/23 24/20"),
        (
            "split",
            at("24:2 13:5 8:2 6:4 5:2", "24:1 13:6 8:3 6:2 5:3", "32"),
            "24/21 13/11",
            "13/11 13/10",
        ),
        (
            "duplication",
            at("24:1 20:1 13:4 8:4 6:5", "24:1 22:1 13:4 8:4 6:5", "41"),
            "24/20 6/5",
            "24/20 8/7",
        ),
        (
            "tempo",
            at("24:1 20:1 18:1 13:4 8:3 6:5", "24:1 23:1 13:3 10:1 9:1 8:3 6:5", "64"),
            "8/2* 13/9",
            "13/7 13/9",
        ),
        (
            "pay-now",
            at("16:2 10:1 6:2 5:2 4:3 3:3 1:2", "23:2 13:2 6:1 4:3 3:2 2:2 1:3", "62"),
            "16/14 16/10",
            "10/4 3/1",
        ),
    ],
)
def test_a_quieter_theme_is_among_a_plays_reasons(theme, situation, best, played):
    assert theme in [each.value for each in themes_of(ENGINE, situation, played, best)]


def test_a_gap_that_was_not_there_is_opened_by_the_worse_play():
    situation = at("6:2 5:3 4:1 3:3 1:1", "6:3 4:1 1:3", "42", score=Score((1, 1)))
    assert "opens a gap on your 4-point" in str(ENGINE.why(situation, "4/off 3/1"))


def test_bearing_off_against_an_anchor_the_rearmost_point_is_thinned_first():
    situation = at("5:4 4:3 3:3 2:3", "bar:1 24:3 13:2 6:2 5:1 4:2 3:2 1:2", "21")
    assert "fewer checkers on your 5-point" in str(ENGINE.why(situation, "3/off"))


def test_the_hits_that_the_opponent_would_choose_are_those_of_the_engine_at_any_depth():
    situation = at("bar:1 24:4 23:2 3:1 2:6 1:1", "5:2 4:1 3:7", "66")
    after = turned(situation, situation.position.after("bar/13 23/11", "66"))
    on_bar = {roll: ENGINE.plays(after, roll, ply=0).best.position.mover[BAR] for roll in ROLLS}
    hits = sum(roll.ways for roll in ROLLS if on_bar[roll])
    facts = [cause.fact for cause in explain(ENGINE, situation, "bar/13 23/11").causes]
    assert [fact.fields["theirs"] for fact in facts if fact.kind == "stays-under-attack"] == [hits]


def test_after_crawford_gammons_are_valued_for_the_cube_that_is_coming():
    split = explain(ENGINE, replace(OPENING_31, score=Score((4, 1))), "24/20").split
    assert split.gammons_won.weight > 1.5  # it would win the match, and adds about 1 undoubled


def test_a_changed_position_gives_the_gap_that_its_trial_reports():
    trial = explain(ENGINE, OPENING_31.without_cube(), "24/20").causes[0].trial
    assert trial.method is Method.BOARD
    better, worse = trial.changed[0].position, OPENING_31.position.after("24/20", "31")
    assert not better.opponent[5]
    ahead, behind = (
        ENGINE.cube(each, cube=None).chances.cubeless_equity for each in (better, worse)
    )
    assert trial.remaining == pytest.approx(behind - ahead)


def test_what_the_board_shows_and_the_engine_denies_is_no_reason():
    # The better play does make the 1-point, but is right only because it leaves no shot.
    situation = at("13:2 6:5 5:2 4:2 3:3 1:1", "18:2 6:3 5:2 4:2 3:2 2:2 1:2", "53")
    reasons = explain(ENGINE, situation, "13/5", best="6/1 6/3")
    themes = [theme.value for theme in reasons.themes]
    assert "home-board" not in themes
    assert "leaves 17 shots" in said(reasons)


@pytest.mark.parametrize(
    ("situation", "choice", "best", "words"),
    [
        (OPENING_31, "8/5 6/5", "24/20", "The deeper analysis prefers 24/20"),
        (Situation(Position.opening()), "no double", "double", "Double, says the deeper analysis"),
        (BLITZ, "pass", "take", "Take, says the deeper analysis"),
    ],
)
def test_the_verdict_of_a_deeper_analysis_stands(situation, choice, best, words):
    reasons = explain(ENGINE, situation, choice, best=best)
    assert said(reasons).startswith(words)
    assert reasons.change is None


def test_every_decision_of_a_random_game_is_explained_in_three_sentences_and_in_plain_words():
    chance, situation = random.Random(3), Situation(Position.opening(), score=Score((3, 5)))
    while not situation.position.is_over:
        rolled = replace(situation, roll=chance.choice(ROLLS))
        choices = ENGINE.plays(rolled, ply=0)
        played = chance.choice(choices[:3]) if choices else None
        asked = [(rolled, str(played.play))] if choices[1:] else []
        for question in [*asked, (situation, "take")]:
            reasons = explain(ENGINE, *question)
            assert len(re.findall(r"\.(?: |$)", said(reasons))) <= 3
            plain = "".join(phrase.text for phrase in summary(reasons, plain=True))
            assert not re.search(r"%|\d\.\d|anchor|blot|prime|pip", plain)
            shares = list(reasons.themes.values())
            assert shares == sorted(shares, reverse=True)
            assert sum(shares) <= 1 + 1e-9
        situation = turned(situation, played and played.position)
