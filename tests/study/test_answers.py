from dataclasses import replace

import pytest

from gammonry.analysis import Kind
from gammonry.engine import Cancel, Engine
from gammonry.rules import (
    AmbiguousPlayError,
    Cube,
    CubeOwner,
    GammonryError,
    IllegalPlayError,
    Money,
    Position,
    Score,
    Situation,
    UnreadablePlayError,
)
from gammonry.study.answers import Grade, grade, question_in, read_answer, solve
from gammonry.study.problems import problem, reply
from gammonry.study.variations import CLEAR, holds
from gammonry.study.wording import conditions, task

ENGINE = Engine(threads=1)
START = Position.opening()
OPENING_31, BEFORE_ROLL = Situation(START, "31"), Situation(START)
DOUBLED = replace(BEFORE_ROLL, doubled=True)
TWO_BLOTS = Situation(Position.parse("13:2 6:5", "13:1 15:1 6:5"), "31")


@pytest.mark.parametrize(
    ("situation", "spellings", "meant"),
    [
        (OPENING_31, ["8/5 6/5", "6/5, 8/5", " 6 / 5  8/5 "], "8/5 6/5"),
        (OPENING_31, ["8-5 6-5", "31: 8/5 6/5.", "1-3: 8 -> 5, 6\u20135"], "8/5 6/5"),
        (Situation(START, "44"), ["24/20x2 13/9 x2", "13-9(2) 24-20\u00d72"], "24/20(2) 13/9(2)"),
        (OPENING_31, ["24/20", "24/21/20", "24/23 23/20"], "24/20"),
        (BEFORE_ROLL, ["No double", "ND", "roll", "too good", "no redouble"], "no double"),
        (BEFORE_ROLL, ["Redouble", "D/T", "double, pass"], "double"),
        (DOUBLED, ["Take.", "double/take"], "take"),
        (DOUBLED, ["drop", "D/P", "PASS"], "pass"),
        (replace(DOUBLED, score=Money(beavers=True)), ["beaver"], "beaver"),
    ],
)
def test_any_spelling_is_one_answer(situation, spellings, meant):
    assert {str(read_answer(situation, text)) for text in spellings} == {meant}


@pytest.mark.parametrize(
    ("situation", "text", "error", "word"),
    [
        (OPENING_31, "make the five point", UnreadablePlayError, "unreadable"),
        (OPENING_31, "42: 8/5 6/5", UnreadablePlayError, "unreadable"),
        (OPENING_31, " ", UnreadablePlayError, "unreadable"),
        (OPENING_31, "13/12 8/5", IllegalPlayError, "illegal"),
        (OPENING_31, "8/5", IllegalPlayError, "illegal"),
        (TWO_BLOTS, "13/9", AmbiguousPlayError, "ambiguous"),
        (BEFORE_ROLL, "take", IllegalPlayError, "illegal"),
        (DOUBLED, "beaver", IllegalPlayError, "illegal"),
        (DOUBLED, "maybe", UnreadablePlayError, "unreadable"),
    ],
)
def test_what_is_no_answer_says_which_kind_it_is(situation, text, error, word):
    with pytest.raises(error, match=f"^{word} answer, not graded: "):
        read_answer(situation, text)


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        (Situation(Position.parse("1:2", "6:2"), "21"), "forced"),
        (Situation(Position.parse("bar:1", "1:2 2:2"), "21"), "no checker can move"),
        (Situation(START, cube=Cube(2, CubeOwner.OPPONENT)), "no cube to turn"),
        (Situation(Position.parse("1:2", "")), "over"),
    ],
)
def test_a_position_without_a_choice_is_no_question(situation, cause):
    with pytest.raises(GammonryError, match=cause):
        question_in(situation)


@pytest.mark.parametrize(
    ("situation", "text", "expected"),
    [
        (OPENING_31, "6/5 8/5", Grade.BEST),
        (OPENING_31, "6/3 6/5", Grade.BLUNDER),
        (BEFORE_ROLL, "double", Grade.BLUNDER),
        (DOUBLED, "take", Grade.BEST),
        (DOUBLED, "pass", Grade.BLUNDER),
    ],
)
def test_an_answer_is_graded_by_what_it_loses(situation, text, expected):
    choice = read_answer(situation, text)
    assert Grade.of(grade(ENGINE, Cancel(), situation=situation, choice=choice)) is expected


def test_the_taker_is_told_the_score_and_the_race_from_their_own_side():
    position = START.after("24/13", "65")
    doubled = Situation(position, doubled=True, cube=Cube(2, CubeOwner.MOVER), score=Score((7, 3)))
    assert task(doubled) == "You are redoubled to 4. Do you take?"
    assert conditions(doubled) == "You need 3, your opponent 7 · pips 156 to 167"


def test_problems_are_repeatable_and_clear_at_depth():
    found = [problem(ENGINE, Cancel(), seed=seed) for seed in range(16, 20)]
    assert found[0] == problem(ENGINE, Cancel(), seed=16)
    assert len(set(found)) == len(found)
    assert {question_in(each) for each in found} == set(Kind)
    for situation in found:
        (_, best), (_, second), *_ = solve(ENGINE, Cancel(), situation=situation).options
        assert best - second > CLEAR - 0.005
    assert holds(ENGINE, found[0])


def test_a_reply_follows_the_engines_opening():
    situation, opened = reply(ENGINE, Cancel(), OPENING_31.roll, TWO_BLOTS.roll)
    assert (opened, situation.position) == ("8/5 6/5", START.after("8/5 6/5", "31"))
