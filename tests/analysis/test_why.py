import functools
import re
from dataclasses import replace
from pathlib import Path

import pytest

import gammonry.analysis.why
from gammonry.analysis.themes import Theme
from gammonry.analysis.why import explain, replies, summary
from gammonry.analysis.why.causes import of_36
from gammonry.analysis.why.cube import losers
from gammonry.analysis.why.differences import differences
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.neighbours import Shift, recubed, rescored, shifted, shifts
from gammonry.analysis.why.sentences import SENTENCES, Phrase, phrases, sentence
from gammonry.analysis.why.words import roll_names
from gammonry.engine import Cancel, Engine, SearchCancelled
from gammonry.formats import parse_id, xgid
from gammonry.rules import (
    ROLLS,
    Cube,
    CubeOwner,
    GammonryError,
    Money,
    Position,
    Roll,
    Score,
    Situation,
)
from gammonry.text import Message
from tests.support.why import LAST_MAN, LAST_ROLL, OPENING_31, RACE, said

ENGINE = Engine(threads=1)
why = functools.cache(functools.partial(explain, ENGINE))


def described(before, after):
    return [sentence(fact) for fact in differences(before, after)]


def test_the_equities_are_those_of_the_analysis():
    reasons = why(OPENING_31, "24/20")
    found = {str(each.play): each for each in ENGINE.plays(Position.opening(), "31", breadth=16)}
    for line in reasons.better, reasons.worse:
        assert line.outcome.equity == pytest.approx(found[str(line.play)].equity, abs=1e-6)
    assert (str(reasons.better.play), reasons.worse.is_chosen) == ("8/5 6/5", True)
    assert "makes your 5-point" in said(reasons)


def test_the_best_play_is_set_against_the_runner_up():
    reasons = why(OPENING_31, "6/5 8/5")
    runner_up = ENGINE.plays(Position.opening(), "31", breadth=2)[1]
    assert reasons.better.is_chosen
    assert reasons.worse.play == runner_up.play


@pytest.mark.parametrize("choice", ["8/5 6/5", "24/20"])
def test_a_named_best_play_that_is_not_is_searched_deeper_and_disputed(choice):
    reasons = why(OPENING_31, choice, against="24/20")
    assert (reasons.ply, reasons.change) == (3, None)
    assert said(reasons).startswith("At 3-ply the order is reversed. 8/5 6/5")


@pytest.mark.parametrize(
    ("score", "won", "lost"),
    [
        (Money(), 1, -1),
        (Score((1, 1)), 0, 0),
        (Score((2, 1), crawford=True), 2, 0),
    ],
    ids=["money", "double match point", "gammon-go"],
)
def test_without_a_cube_the_results_make_the_whole_gap(score, won, lost):
    split = why(replace(OPENING_31, score=score).without_cube(), "24/20").split
    parts = split.wins, split.gammons_won, split.gammons_lost
    assert [part.weight for part in parts] == pytest.approx([2, won, lost])
    assert (split.cube, sum(part.millipoints for part in parts)) == (0, split.gap)
    assert split.gap > 50


def test_shots_are_counted_exactly_and_named_as_the_rolls_that_matter():
    reasons = why(LAST_MAN, "13/9 6/3")
    # The blot is four away, and the way is shut to 1s and open to a 2 or a 3.
    assert set(reasons.counts[1].shots) == {
        *map(Roll.of, ["41", "42", "43", "44", "54", "64", "31", "22"])
    }
    assert {each.roll for each in reasons.key_rolls} <= set(reasons.counts[1].shots)
    assert of_36(reasons.counts[0].shots) == 0
    assert said(reasons).startswith("13/6 is safer: 13/9 6/3 leaves 14 shots")


def test_the_rolls_average_to_the_gap_one_ply_deeper():
    reasons = why(LAST_MAN.without_cube(), "13/9 6/3")
    better, worse = (
        ENGINE.cube(line.after.position, cube=None, ply=3).equity
        for line in (reasons.better, reasons.worse)
    )
    assert replies.total(reasons.rolls) == pytest.approx(worse - better, abs=0.01)


def test_rolls_that_are_all_alike_name_none():
    each = why(LAST_MAN, "13/9 6/3").key_rolls[0]
    assert replies.key_rolls([replace(each, roll=roll) for roll in ROLLS]) == ()


def test_the_smallest_change_makes_the_choice_best():
    situation = Situation(Position.opening(), "62")
    reasons = why(situation, "13/5")
    near = reasons.change.situation
    best = ENGINE.plays(near.position, "62", cube=near.cube, score=near.score, breadth=2).best
    assert str(best.play) == "13/5"
    assert 0 < len(described(situation, near)) <= 3


@pytest.mark.parametrize("for_mover", [True, False])
def test_a_change_counts_the_points_from_the_deciders_home(for_mover):
    situation = Situation(Position.opening(), doubled=not for_mover)
    changed = shifted(situation, (Shift(for_mover, 6, 5), Shift(not for_mover, 6, 4)))
    assert described(situation, changed) == [
        "One of your checkers is on 5 instead of 6.",
        "One of the opponent's checkers is on 21 instead of 19.",
    ]


def test_every_kind_of_change_is_described():
    before = Situation(Position.parse("6:2 5:1 2:2", "4:3"), score=Score((3, 5)))
    moved = [Shift(True, 2, 0), Shift(True, 6, 4), Shift(True, 5, 3), Shift(False, 0, 1)]
    assert described(before, shifted(before, moved)) == [
        "You have 2 checkers on 4 and 3 instead of 6 and 5.",
        "One of your checkers is borne off from 2.",
        "One of the opponent's checkers is still on 24, not borne off.",
    ]
    answer = replace(before, doubled=True)
    assert described(answer, replace(answer, score=Score((3, 4)), points=(2, 1))) == [
        "You are 4-away and the opponent is 3-away."
    ]
    owned = replace(before, cube=Cube(2, CubeOwner.MOVER))
    assert described(before, owned) == ["The cube is at 2 on your side."]
    assert described(owned, before) == ["The cube is in the middle."]
    assert described(before, before) == []


def test_equal_plays_say_that_nothing_stands_out():
    reasons = why(Situation(Position.parse("3:2 2:1", "6:8 5:6"), "21"))
    assert said(reasons) == "The plays are worth the same, and nothing stands out between them."


def test_a_play_that_ends_the_game_has_no_replies():
    reasons = why(Situation(Position.parse("5:1 1:1", "1:1"), "51"), "5/4 4/off")
    assert (reasons.rolls, reasons.split.gap) == ((), 2000)
    assert said(reasons).startswith("5/off 1/off ends the game")


def test_on_the_last_roll_the_take_point_is_a_quarter_and_every_win_loses_the_market():
    reasons = why(Situation(LAST_ROLL), "no double")
    point = reasons.take_point
    assert (point.wins, point.plain, point.needed) == pytest.approx((0.25, 0.25, 0.25), abs=1e-4)
    assert losers(reasons.market) == 27 * 36
    assert said(reasons).startswith("Double: you have 27 rolls that win at once")


@pytest.mark.parametrize(
    "score", [Money(), Score((2, 2)), Score((4, 2)), Score((2, 5)), Score((6, 1)), Score((7, 7))]
)
def test_the_take_point_agrees_with_the_verdict(score):
    blitz = Position.parse("24:2 13:3 8:2 6:4 5:2 4:2", "bar:2 13:5 8:3 6:5")
    for position in RACE, RACE.swapped(), blitz:
        reasons = why(Situation(position, score=score), "take")
        point = reasons.take_point
        assert (point.wins >= point.needed) == reasons.decision.should_take
        assert said(reasons).startswith("Take" if reasons.decision.should_take else "Pass")


def test_owning_the_cube_lowers_the_take_point_of_a_long_race():
    point = why(Situation(RACE), "pass").take_point
    assert point.plain == 0.25
    assert 0.20 < point.needed < 0.235


def test_a_market_loser_is_a_pass_when_it_is_looked_up():
    market = why(Situation(RACE), "double").market
    sequences = sorted((each for roll in market for each in roll.sequences), key=lambda e: e.taken)
    assert ENGINE.cube(sequences[0].then.position).should_take
    assert not ENGINE.cube(sequences[-1].then.position).should_take
    assert (sequences[0].loses_market, sequences[-1].loses_market) == (False, True)


def test_too_good_and_beavers_have_their_own_words():
    closed_out = Position.parse("8:3 6:2 5:2 4:2 3:2 2:2 1:2", "bar:3 13:5 8:3 6:4")
    assert said(why(Situation(closed_out), "double")).startswith("Play on: ")
    behind = Situation(RACE.swapped(), score=Money(beavers=True))
    assert said(why(behind, "take")).startswith("Beaver: ")
    assert [*map(str, why(behind, "take").options)] == ["beaver", "take"]
    assert [*map(str, why(replace(behind, position=RACE), "beaver").options)] == ["take", "beaver"]


@pytest.mark.parametrize(("choice", "best"), [("take", "beaver"), ("beaver", "take")])
@pytest.mark.parametrize("position", [RACE, RACE.swapped()], ids=["a take", "a beaver"])
def test_a_deeper_verdict_on_a_beaver_is_set_against_the_choice(position, choice, best):
    reasons = why(Situation(position, score=Money(beavers=True)), choice, best=best)
    assert [*map(str, reasons.options)] == [best, choice]
    assert said(reasons).startswith(best.title())


@pytest.mark.parametrize(
    ("choice", "other"), [("24/20", "24/20"), ("6/5 8/5", "13/9"), (None, "13/9")]
)
def test_only_the_best_play_is_set_against_a_third(choice, other):
    reasons = why(OPENING_31, choice, best="8/5 6/5", against="13/9")
    assert [str(line.play) for line in reasons.lines] == ["8/5 6/5", other]
    assert reasons.worse.is_chosen == (other == choice)


def test_plays_are_not_called_equal_beside_a_verdict_that_one_is_an_error():
    won = Situation(Position.parse("3:1 2:1 1:1", "6:10"), "21")
    assert said(why(won, "3/off", best="2/off 1/off")).startswith("The plays are worth the same")
    reasons = why(won, "3/off", best="2/off 1/off", is_clear=True)
    assert said(reasons).startswith("The deeper analysis prefers 2/off 1/off, for a reason")
    assert "2/off 1/off" in summary(reasons, plain=True)[0].text
    assert not reasons.is_close


def test_a_cube_error_is_not_called_a_toss_up():
    even = Situation(LAST_ROLL, doubled=True)  # The taker wins exactly one game in four.
    best, choice = map(str, why(even).options)
    assert "deeper" not in said(why(even, choice, best=best))
    assert "although 2-ply finds it close" in said(why(even, choice, best=best, is_clear=True))


def test_every_figure_in_a_summary_opens():
    for reasons in why(LAST_MAN, "13/9 6/3"), why(Situation(RACE), "double"):
        plain = "".join(each.text for each in summary(reasons) if not each.opens)
        assert not re.search(r"%|\d\.\d|shot|<", plain.replace("the shot", ""))


def test_every_figure_in_every_sentence_is_inside_a_link():
    changes = ("own-", "opposing-")  # these stand beside a picture of the change
    for kind, source in SENTENCES.items():
        for text in [source.message] if isinstance(source, Message) else source:
            plain = re.sub(r"<(\w+)>.*?</\1>", "", text)
            assert "<" not in plain
            figures = re.findall(r"%\((num|gap|equity|\w*share|wins|needed|gammons)\)", plain)
            assert not figures or kind.startswith(changes), kind


def test_the_kinds_of_fact_and_the_sentences_match():
    folder = Path(gammonry.analysis.why.__file__).parent
    logic = "".join(
        path.read_text() for path in folder.rglob("*.py") if "wording" not in path.parts
    )
    kinds = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', logic))
    of_plays = [*Theme][: [*Theme].index(Theme.POSITION)]
    by_theme = {f"plain-{theme.value}" for theme in of_plays}
    assert (kinds - {"by-score"}) | by_theme <= set(SENTENCES)
    assert set(SENTENCES) <= kinds | by_theme | {f"plain-{kind}" for kind in kinds}


def test_a_link_goes_where_its_tag_is(monkeypatch):
    monkeypatch.setitem(SENTENCES, "recube-value", Message("<take>%(share)s</take> less."))
    assert phrases(
        [Fact("recube-value", share=0.031), Fact("advice-by-a-hair", choice="take")]
    ) == [
        Phrase("3.1%", "take"),
        Phrase(" less. Take, by a hair."),
    ]


@pytest.mark.parametrize(
    ("situation", "choice", "cause"),
    [
        (OPENING_31, "24/18", "does not fit"),
        (OPENING_31, "take", "cannot read"),
        (Situation(RACE), "8/5", "without dice the choice is"),
        (Situation(RACE), "beaver", "not allowed"),
        (Situation(LAST_ROLL, "66"), None, "the play is forced"),
        (Situation(RACE, cube=Cube(2, CubeOwner.OPPONENT)), "double", "no cube to turn"),
    ],
)
def test_what_cannot_be_explained_names_the_cause(situation, choice, cause):
    with pytest.raises(GammonryError, match=cause):
        why(situation, choice)


def test_it_can_be_cancelled():
    cancel = Cancel()
    cancel.set()
    with pytest.raises(SearchCancelled):
        explain(ENGINE, OPENING_31, cancel=cancel)


@pytest.mark.parametrize("position", [LAST_MAN.position, LAST_ROLL, RACE, Position.opening()])
@pytest.mark.parametrize("score", [Score((2, 3)), Score((1, 4), crawford=True), Score((64, 63))])
def test_every_neighbour_is_a_game_in_progress_that_an_id_can_hold(position, score):
    situation = Situation(position, score=score)
    moved = filter(None, (shifted(situation, [each]) for each in shifts(position)))
    for near in *moved, *recubed(situation), *(near for _, near in rescored(situation)):
        assert near != situation
        assert not near.position.is_over
        assert near.position.is_race == position.is_race
        assert parse_id(xgid(near)) == near


def test_rolls_are_named_as_players_name_them():
    assert roll_names(roll for roll in ROLLS if 6 in roll.dice or roll == Roll(5, 1)) == [
        "any 6",
        "51",
    ]
