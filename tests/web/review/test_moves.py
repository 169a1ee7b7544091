"""A match as the lines of a move list."""

from dataclasses import replace
from pathlib import Path

import pytest

from gammonry.analysis import Review
from gammonry.analysis.bulk import engine_for
from gammonry.analysis.passes import first_pass
from gammonry.formats.transcripts.default_names import DefaultName
from gammonry.formats.transcripts.stored_analysis import StoredAnalysis, StoredCube, StoredPlay
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.formats.walking import read_matches
from gammonry.rules import Play, Terms
from gammonry.rules.actions import Award, Double
from gammonry.rules.events import story_of
from gammonry.web.core.view import View
from gammonry.web.library.export import review_html
from gammonry.web.review import wording
from gammonry.web.review.file_analysis import file_analysis
from gammonry.web.review.moves import list_games
from gammonry.web.review.view import game_json
from tests.support.reviews import BLUNDER, short_match, turns

SHARED = Path(__file__).parents[4] / "shared" / "matches"


def lines(match, review=None):
    games = list_games(match, review or Review(match.terms, ()))
    return [each for game in games for each in game.moves if not each.is_quiet]


def shown(match):
    games = list_games(match, Review(match.terms, ()))
    return [each for game in games for each in game_json(game, View(0), False).moments]


def test_no_comment_is_lost():
    terms = Terms(5)
    actions = (*turns(terms, 0, "31: 8/5 6/5", "42: 8/4 6/4"), Award(0, 1))
    comments = {1: "opening", 2: "play", 3: "roll", 5: "resigned"}
    found = lines(Transcript(terms, ("A", "B"), actions, comments=comments))
    assert [(each.text, each.comment) for each in found] == [
        ("8/5 6/5", "opening\n\nplay"),
        ("No double", "roll"),
        ("8/4 6/4", "resigned"),
    ]


def test_a_first_attempt_bears_the_mark_and_the_play_that_stood_is_still_shown():
    terms = Terms(5)
    match = Transcript(terms, ("A", "B"), tuple(turns(terms, 0, "31: 8/5 6/5", "42: 8/4 6/4")))
    attempts = {BLUNDER: short_match().actions[1], 3: Double(1)}
    found = first_pass(story_of(terms, match.actions), attempts, ply=0).run(engine_for(0, 1))
    play, cube, *_ = lines(match, Review(terms, tuple(found)))
    assert (play.text, play.attempt, play.mark) == ("8/5 6/5", "6/5 6/3", "??")
    assert play.arrows == Play("6/5 6/3")
    assert (cube.text, cube.attempt, cube.finding) == (
        "No double",
        "double",
        "Blunder: wrong double",
    )


def test_a_double_and_its_answer_are_each_numbered_for_whoever_decides():
    *_, double, answer = shown(short_match())
    assert (double.scene["mover"], answer.scene["mover"]) == ("near", "far")


def test_a_player_whom_the_file_does_not_name_is_given_a_number():
    match = replace(short_match(), players=("", "Ola"))
    review = Review(match.terms, ())
    assert wording.names(match.players) == ("Player 1", "Ola")
    assert "Player 1 wins" in review_html(match, review)


@pytest.mark.parametrize(
    ("winner", "text"),
    [
        (DefaultName.YOU, "You win 1 point"),
        ("You", "You wins 1 point"),
        ("Ann", "Ann wins 1 point"),
    ],
)
def test_only_the_reader_is_told_a_result_as_you(winner, text):
    match = replace(short_match(), players=(winner, "Ola"))
    [game] = list_games(match, Review(match.terms, ()))
    assert game.result == f"{text} as the double is passed"


def test_a_files_analysis_keeps_its_order_and_names_its_source():
    plays = StoredPlay(Play("8/5 6/5"), 0.2, "Rollout"), StoredPlay(Play("6/3 6/5"), -0.1, "3-ply")
    analysis = {
        BLUNDER: StoredAnalysis("XG", "Rollout", plays),
        5: StoredAnalysis("XG", cube=StoredCube(-0.2, -0.6, 1.0)),
    }
    play, _, double, _ = map(file_analysis, lines(replace(short_match(), analysis=analysis)))
    assert play.source == "XG, Rollout"
    assert [(each.equity, each.gap, each.depth, each.played) for each in play.lines] == [
        ("+0.200", "", "", False),
        ("-0.100", "-0.300", "3-ply", True),
    ]
    assert [each.gap for each in double.lines] == ["", "-0.400", "+1.200"]


@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
def test_real_files_can_be_shown_before_their_review():
    files = [*SHARED.glob("xg/*.xgp"), *sorted(SHARED.glob("*/*"))[::6]]
    matches = [each.transcript for each in read_matches(*files)]
    assert len(matches) > 10
    for match in matches:
        moves = shown(match)
        assert len(list_games(match, Review(match.terms, ()))) == len(match.games)
        assert [each.seq for each in moves] == sorted({each.seq for each in moves})
        said = "".join(each.comment for each in moves)
        assert all(text in said for seq, text in match.comments.items() if seq)
        if match.format == "xgp":
            assert any(each.stored for each in moves)
            assert "From the file" in review_html(match, Review(match.terms, ()))
