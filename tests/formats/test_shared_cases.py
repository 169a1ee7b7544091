"""The reference cases that lie beside the checkout, where there are any."""

import json

import pytest

from gammonry import read_match, read_matches
from gammonry.formats import gnubg_id, parse_id, position_id, xgid
from gammonry.rules import (
    IllegalPlayError,
    ImpossiblePositionError,
    Position,
    Result,
    certain_loss,
    may_double,
    points_for,
    result_against,
)
from tests.support.match_files import SHARED

CASES = SHARED / "cases"
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="there is no ../shared/cases folder")


def load(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "name",
    [
        "bearoff_with_gap",
        "blocked_path_on_doubles",
        "both_dice_must_be_played",
        "doubles_are_four_moves",
        "higher_die_when_only_one",
        "notation_forms",
    ],
)
def test_legal_plays(name):
    case = load(name)
    situation, expect = parse_id(case["input"]["xgid"]), case["expect"]
    position, roll = situation.position, situation.roll
    listed = {play["play"]: play["position_id_after"] for play in expect["legal_plays"]}
    found = [position_id(position.after(play, roll)) for play in position.plays(roll)]
    assert sorted(found) == sorted(listed.values())
    for text, result in (listed | expect.get("also_parses", {})).items():
        assert position_id(position.after(text, roll)) == result
    for text in expect["rejected"]:
        with pytest.raises(IllegalPlayError):
            position.after(text, roll)


def test_ids():
    for case in load("id_examples") + load("xgid_orientation")["cases"]:
        situation, gnubg = parse_id(case["xgid"]), f"{case['position_id']}:{case['match_id']}"
        from_bottom = Position.parse(case["bottom"], case["top"])
        assert situation.position == (
            from_bottom if situation.bottom_on_roll else from_bottom.swapped()
        )
        assert gnubg_id(situation) == gnubg_id(parse_id(gnubg)) == gnubg
        assert xgid(situation) == case["xgid"].replace(":24:", ":42:")


@pytest.mark.parametrize(("name", "key"), [("ogid", "ogid"), ("snowie", "text")])
def test_other_ids(name, key):
    for case in load(f"{name}_positions")["positions"]:
        assert xgid(parse_id(case[key])) == case["xgid"]


def assert_is_as_expected(match, expected):
    games = [
        {key: game[key] for key in ("winner", "points", "rolls")} for game in expected["games"]
    ]
    wanted = {key: expected[key] for key in ("match_length", "players", "final_score")}
    assert match.summary().items() >= (wanted | {"games": games}).items()


@pytest.mark.parametrize(
    "name",
    [
        "galaxy_unlimited",
        "gnubg_game_text",
        "names_cp1251",
        "names_cp1254",
        "names_declared_charset",
        "names_shift_jis",
        "names_utf8",
        "note_quotes_xgid",
        "playstrategy_chess_result",
        "playstrategy_empty_first_turn",
        "resumed_post_crawford",
        "sgf_without_crawford_rule",
    ],
)
def test_match_files(name):
    case = load(name)
    ((_, match, _),) = read_matches(CASES / case["input"])
    assert_is_as_expected(match, case["expect"])
    assert not any(story[0].after.crawford for story in match.stories())


def test_real_bgf_and_ogxm_files():
    folder = CASES.with_name("matches-wanted")
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        match, twin = read_match(folder / name), (folder / name).with_suffix(".mat")
        assert_is_as_expected(match, expected)
        assert not match.warnings
        assert not twin.exists() or match.fingerprint == read_match(twin).fingerprint


def test_impossible_positions():
    for case in load("impossible_positions")["must_reject"]:
        with pytest.raises(ImpossiblePositionError):
            parse_id(case["position_id"])


@pytest.mark.parametrize(
    "name",
    [
        "cube_owner_and_jacoby",
        "game_won_match_not_won",
        "gammon_and_backgammon",
        "one_off_saves_gammon",
    ],
)
def test_points_won(name):
    for case in load(name)["cases"]:
        situation = parse_id(case["xgid"])
        loser = situation.position.after(case["play"], situation.roll).mover
        assert points_for(result_against(loser), situation.cube, situation.score) == case["points"]


def test_access_to_the_cube():
    for case in load("cube_owner_and_jacoby")["may_the_player_on_roll_double"]:
        situation = parse_id(case["xgid"])
        assert may_double(situation.cube, situation.score) == case["may_double"]


def test_resigning():
    situation = parse_id(load("do_not_resign_gammon")["input"]["xgid"])
    assert certain_loss(situation.position) is Result.SINGLE
