import datetime
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gammonry import Money, Play, Position, UnreadableMatchError, parse_match, read_match, write_mat
from gammonry.formats.matches.sgf import write_sgf
from gammonry.formats.transcripts.written_plays import legal_reading, reading_of_result
from gammonry.formats.walking import read_upload
from gammonry.rules import ROLLS, Cube, Terms, replay
from gammonry.rules.actions import Beaver, Double
from gammonry.rules.legality import confirm
from tests.support.match_files import REAL_TEXT, SHARED, SHORT_MATCH, needs_shared
from tests.support.strategies import positions


def one_game(*rows, length=5, score=(0, 0), heading=""):
    """Each row is (left, right), or a line as it stands."""
    lines = [heading, f"{length} point match", "Game 1", "north : {}    south : {}".format(*score)]
    for number, row in enumerate(rows, 1):
        lines.append(row if isinstance(row, str) else f"{number:3}) {row[0]:27} {row[1]}")
    return parse_match("\n".join(lines))


def results(match):
    return [(game.winner, game.points, game.rolls) for game in match.games]


def last_state(match):
    return replay(match.terms, match.actions)


@needs_shared
@pytest.mark.parametrize("path", REAL_TEXT, ids=lambda path: path.name)
def test_real_files_give_what_is_expected(path):
    expected = json.loads((SHARED / "matches/expected.json").read_bytes())[f"mat/{path.name}"]
    match = read_match(path)
    # The list has the one unlimited game by its heading, which gives the limit.
    limit = match.terms.money.cube_limit if match.site == "BackgammonGalaxy" else None
    assert (limit or match.match_length) == expected["match_length"]
    assert list(match.final_score) == expected["final_score"]
    assert results(match) == [(g["winner"], g["points"], g["rolls"]) for g in expected["games"]]
    illegal = [game.get("illegal_plays", 0) for game in expected["games"]]
    assert [game.illegal_plays for game in match.games] == illegal
    assert len(match.warnings) >= sum(illegal)


@needs_shared
@pytest.mark.parametrize("name", ["beaver_money", "galaxy_style"])
def test_the_file_cases(name):
    case = json.loads((SHARED / f"cases/{name}.json").read_bytes())
    match, expected = read_match(SHARED / "cases" / case["input"]), case["expect"]
    assert results(match) == [(g["winner"], g["points"], g["rolls"]) for g in expected["games"]]
    assert (list(match.final_score), match.warnings) == (expected["final_score"], ())


@needs_shared
@pytest.mark.parametrize(
    "names",
    [
        ("mat/gnubg_01.mat", "sgf/gnubg_01.sgf", "xg/xg_01.xg"),
        ("mat/xgmat_01.mat", "mat/xgtext_01.txt", "xg/xg_02.xg"),
        ("mat/gibbon_01.mat", "sgf/gibbon_01.sgf"),
    ],
)
def test_one_match_has_one_fingerprint_in_every_format(names):
    assert len({read_match(SHARED / "matches" / name).fingerprint for name in names}) == 1


def test_a_fingerprint_ignores_seats_and_spelling_but_not_the_plays():
    usual = one_game(("65: 24/18 18/13", "31: 8/5 6/5"), ("22: 6/4 6/4 13/11 13/11", ""))
    mirrored = one_game(("", "56: 24/13"), ("13: 6/5 8/5", "22: 13/11(2) 6/4(2)"))
    other = one_game(("65: 24/18 13/8", "31: 8/5 6/5"), ("22: 6/4 6/4 13/11 13/11", ""))
    assert usual.fingerprint == mirrored.fingerprint != other.fingerprint


def test_a_match_with_its_heading():
    match = parse_match(SHORT_MATCH)
    assert (match.players, match.event) == (("north", "south"), "Club night")
    assert match.date == datetime.date(2024, 3, 9)
    assert (results(match), match.final_score) == ([(0, 1, 3), (1, 4, 4)], (1, 4))
    assert not match.warnings


@pytest.mark.parametrize(
    ("play", "hits"), [("13/7 7/5", 1), ("13/7*/5", 1), ("13/11 11/5", 0), ("13/5", 0)]
)
def test_a_checker_hits_only_where_it_is_said_to_land(play, hits):
    match = one_game(("", "62: 24/18 13/11"), (f"62: {play}", ""))
    assert last_state(match).position.mover[25] == hits


def test_an_illegal_play_is_kept_with_a_warning():
    match = one_game(("31: 8/4 6/5", "42: 8/4 6/4"))
    after = match.stories()[0][1].after
    assert after.position.opponent == Position.parse("24:2 13:5 8:2 6:4 5:1 4:1", "6:1").mover
    assert after.last_play == Play("8/4 6/5")
    assert match.warnings[0] == "Game 1, line 5: 31: 8/4 6/5 is illegal, and is kept as written"


def test_a_blank_play_is_illegal_unless_it_is_the_last():
    match = one_game(("31:", "42: 8/4 6/4"), ("65:", " Wins 1 point"))
    assert (results(match), match.games[0].illegal_plays) == ([(1, 1, 2)], 1)


LAST_CHECKER = "; Set Pos=-A---------------------b--/0"


def test_a_die_with_nothing_left_to_move_is_no_step():
    match = one_game(LAST_CHECKER, ("21: 1/0 0/0", ""), "      Wins 1 point")
    assert (results(match), match.warnings) == ([(0, 1, 1)], ())


def test_an_illegal_play_without_its_board_is_a_play_that_is_not_given():
    match = one_game(("31: Illegal play", "42: 8/4 6/4"), ("65: Illegal play", " Wins 1 point"))
    assert results(match) == [(1, 1, 2)]
    assert match.warnings == ("Game 1, line 5: 31 is not played",)


def test_a_last_play_that_cannot_be_read_does_not_lose_the_result():
    match = one_game(("31: 8/5 6/5", "42: 8/4 6/"), "      Wins 2 points")
    assert results(match) == [(0, 2, 1)]
    assert "line 5: the last play is left out: cannot read '6/'" in match.warnings[0]


def test_a_result_in_the_free_column_goes_to_the_side_that_it_gives_the_match():
    match = one_game(LAST_CHECKER, ("21: 1/0", " Wins 1 point and the match"), score=(4, 2))
    assert (match.final_score, match.warnings) == ((5, 2), ())


def test_a_game_after_the_end_of_the_match_is_left_out():
    match = parse_match(SHORT_MATCH.replace("5 point", "1 point"))
    assert results(match) == [(0, 1, 3)]
    assert "after the end of the match" in match.warnings[0]


def test_a_board_that_is_set_after_a_comment_still_corrects_the_play():
    board = "; Set Pos=-b--A-E-B---eE---c-e----B-/0"
    match = one_game(("31: 8/5 6/5", ""), "; in fact", board, ("", "42: 8/4 6/4"))
    assert (results(match), match.games[0].illegal_plays) == ([(None, 0, 2)], 0)
    assert match.stories()[0][1].after.last_play == Play("8/4")


def test_a_lone_game_under_two_names_is_money_play():
    rows = SHORT_MATCH.partition("south : 0\n")[2].partition(" Game 2")[0]
    match = parse_match(f" Ann Lee                        Bo\n{rows}")
    assert (match.match_length, match.players) == (0, ("Ann Lee", "Bo"))
    assert results(match) == [(0, 1, 3)]
    assert "money play" in match.warnings[0]


def test_a_rating_is_no_part_of_a_name():
    match = parse_match(SHORT_MATCH.replace("north", "north,1712").replace("south", "Lee, 2"))
    assert match.players == ("north", "Lee, 2")


def test_a_turn_that_is_left_out_is_not_counted_as_a_roll():
    match = one_game(("", "65: 24/13"), ("31: 8/5 6/5", ""), ("42: 8/4 6/4", "65: 24/13"))
    assert results(match) == [(None, 0, 4)]
    assert "a turn is missing" in match.warnings[0]


@pytest.mark.parametrize(
    ("row", "result"),
    [
        (("", " Wins 2 points"), (1, 2, 0)),
        ((" Resigns", ""), (1, 1, 0)),
        ((" Losses 1 point", ""), (1, 1, 0)),
        ("      Resign normal", (1, 1, 0)),
        ((" Resigned Game", ""), (0, 1, 0)),
        ((" Wins 4016 point", ""), (0, 5, 0)),
    ],
)
def test_a_game_resigned_before_any_roll(row, result):
    assert results(one_game(row)) == [result]


def test_an_unfinished_game_and_a_jump_in_the_score():
    text = re.sub(r"  3\)  Doubles.*\n.*\n", "", SHORT_MATCH).replace("north : 1 ", "north : 2 ")
    match = parse_match(text.replace("Game 2", "Game 3"))
    assert (results(match), match.final_score) == ([(None, 0, 3), (1, 4, 4)], (2, 4))
    assert ["unfinished" in match.warnings[0], "begins at 2-0" in match.warnings[1]] == [True] * 2


def test_a_missing_result_is_taken_from_the_next_score():
    match = parse_match(re.sub(r"  3\)  Doubles.*\n.*\n", "", SHORT_MATCH))
    assert results(match)[0] == (0, 1, 3)


def test_players_who_change_columns_keep_their_seats():
    second = "Game 2\n south : 0    north : 1\n  1) 31: 8/5 6/5\n      Wins 2 points\n"
    assert parse_match(SHORT_MATCH.partition("Game 2")[0] + second).final_score == (1, 2)


def test_the_crawford_game_is_derived_unless_the_rule_is_off():
    row = "31: 8/5 6/5", "42: 8/4 6/4"
    assert last_state(one_game(row, score=(4, 1))).crawford
    assert not last_state(one_game(row, score=(4, 1), heading='; [Crawford "Off"]')).crawford


@pytest.mark.parametrize(
    ("text", "is_crawford"),
    [
        ("5 point match\nGame 2\n north : 4    south : 1\n", False),
        (SHORT_MATCH.partition(" Game 2")[0] + "Game 4\n north : 4    south : 1\n", False),
        (SHORT_MATCH + "Game 3\n north : 1    south : 4\n", True),
    ],
    ids=["resumed", "games left out", "nothing left out"],
)
def test_a_double_shows_that_a_missing_game_was_the_crawford_game(text, is_crawford):
    match = parse_match(text + f"  1) {'31: 8/5 6/5':28} Doubles => 2\n  2)  Takes")
    assert {event.after.crawford for event in match.stories()[-1]} == {is_crawford}
    assert any("Crawford" in warning for warning in match.warnings) == is_crawford


def test_an_unlimited_game_from_galaxy_is_money_play():
    site = '; [Site "BackgammonGalaxy"]\n; [Crawford "On"]'
    gammon = "; Set Pos=-A-----------------o------/0", ("21: 1/0", ""), "      Wins 1 point"
    for limit in 2, 4, 8, 16:
        game = one_game(*gammon, length=limit, heading=site)
        assert game.terms == Terms(money=Money(jacoby=True, cube_limit=limit, capped=True))
        assert (game.final_score, game.warnings) == ((1, 0), ())
        assert parse_match(write_mat(game)).terms == game.terms
        assert parse_match(write_sgf(game)).terms == game.terms
    whole_limit = ("31: 8/5 6/5", " Doubles => 2"), (" Takes", ""), "      Wins 2 and the match"
    assert one_game(*whole_limit, length=2, heading=site).match_length == 0
    assert one_game(*whole_limit, length=2).match_length == 2
    assert one_game(*whole_limit, length=3, heading=site).match_length == 3
    assert one_game(*whole_limit, length=4, heading=site, score=(0, 1)).match_length == 4
    assert parse_match(site + SHORT_MATCH.replace("5 point", "8 point")).match_length == 8


@pytest.mark.parametrize("heading", ["3 point match\n north : 0     south : 0", "north      south"])
@pytest.mark.parametrize(
    "note",
    [
        "See XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:3:10",
        "See Position ID: 4HPwATDgc/ABMA",
        "See (;FF[4]GM[6];W[31hefe])",
    ],
)
def test_rows_are_a_match_whatever_a_comment_quotes(heading, note):
    text = f"{heading}\n  1) 31: 8/5 6/5                 42: 8/4 6/4\n; {note}\n      Wins 1 point"
    ((_, match, _),) = read_upload(text.encode())
    assert (results(match), match.comments) == ([(0, 1, 2)], {4: note})


def test_a_double_that_gains_nothing_is_kept():
    match = one_game(("31: 8/5 6/5", " Doubles => 2"), (" Takes", ""), length=1)
    assert Double(1, as_written=True) in match.actions


def test_beavers_raccoons_and_automatic_doubles():
    opening = "31: 8/5 6/5", " Doubles => 2"
    match = one_game(opening, (" Beavers => 4", " Raccoons => 8"), length=0)
    assert (match.actions[-1], last_state(match).cube.value) == (Beaver(0, raccoon=True), 8)
    match = one_game(("31: 8/5 6/5", " Doubles => 4"), (" Drops", " Wins 2 points"), length=0)
    assert (match.stories()[0][0].after.cube, match.warnings) == (Cube(2), ())


def test_a_gammon_scored_as_one_point_shows_the_jacoby_rule():
    rows = "; Set Pos=-A-----------------o------/0", ("21: 1/0", ""), (" Wins 1 point", "")
    match = one_game(*rows, length=0)
    assert (match.terms.money, match.warnings) == (Money(jacoby=True), ())


def test_nackgammon_begins_from_its_own_position():
    match = one_game(("21: 23/20", ""), heading='; [Variation "NackGammon"]')
    assert match.games[0].illegal_plays == 0


def test_comments_are_kept_as_text():
    match = one_game(("31: 8/5 6/5", ""), "; <b>The best</b>\x1b[2J", heading="; A friendly")
    assert match.comments == {0: "A friendly", 2: "<b>The best</b> [2J"}


def test_a_name_may_hold_colons_and_digits():
    match = parse_match(SHORT_MATCH.replace("north", "R2: 3 D2").replace("south", "7) Wins"))
    assert match.players == ("R2: 3 D2", "7) Wins")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("61: 13/7*", "71: 13/7*", "line 9: cannot read '71: 13/7\\* 8/7'"),
        ("61: 13/7*", "6x: 13/7*", "line 9: cannot read '6x: 13/7\\* 8/7'"),
        ("13/7*", "31/7*", "line 9: cannot read '31/7\\*': points run from 1 to 24"),
        ("Doubles => 2  ", "Takes  ", "line 10: this cannot happen in game 1"),
        (" Game 2\n", "", "line 14: a game begins here without"),
        (" 5 point match", "", 'line 6: a line such as "7 point match" must come first'),
        (" 5 point match", " 99 point match", "1 to 64 points long"),
        ("north : 1", "north : 5", "no game of this match begins at 5-0"),
        ("Event ", 'Variation "HyperGammon (3)"]\n; [Event ', "not backgammon"),
    ],
)
def test_what_cannot_be_read_names_the_file_the_line_and_the_cause(old, new, message):
    with pytest.raises(UnreadableMatchError, match=f"^club.mat.*{message}"):
        parse_match(SHORT_MATCH.replace(old, new, 1), "club.mat")


@given(positions(), st.sampled_from(ROLLS), st.randoms(use_true_random=False))
def test_every_legal_play_is_recognised_however_it_is_written(position, roll, chance):
    for play in position.plays(roll)[:30]:
        after = position.after(play, roll)
        shuffled = chance.sample(play.steps, len(play.steps))
        for moves in (
            legal_reading(position, roll, shuffled),
            legal_reading(position, roll, Play(str(play)).steps),
            reading_of_result(position, roll, after.swapped()),
        ):
            assert confirm((position.mover, position.opponent), roll, moves)[1] == (
                after.opponent,
                after.mover,
            )
