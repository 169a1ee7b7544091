from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gammonry.formats import gnubg_id, parse_id, position_id, xgid
from gammonry.rules import (
    Cube,
    CubeOwner,
    GammonryError,
    ImpossiblePositionError,
    MalformedIdError,
    Money,
    Position,
    Roll,
    Score,
    Situation,
)
from tests.support.strategies import positions, situations

# GNU Backgammon 1.07 gives these two IDs for this XGID.
BOARD = "aBB-A-C--a--bB---c-c-b-A-A"
XGID = f"XGID={BOARD}:2:-1:1:53:4:7:0:9:10"
POSITION_ID, MATCH_ID = "mHMwAmiTAwYgAQ", "QokuAXAAIAAE"
SITUATION = Situation(
    Position.parse("bar:1 23:1 13:2 6:3 4:1 2:2 1:2", "bar:1 16:1 13:2 8:3 6:3 4:2"),
    Roll(5, 3),
    cube=Cube(4, CubeOwner.OPPONENT),
    score=Score((5, 2)),
    points=(4, 7),
)


def test_both_ids_of_one_situation():
    assert xgid(SITUATION) == XGID
    assert gnubg_id(SITUATION) == f"{POSITION_ID}:{MATCH_ID}"


@pytest.mark.parametrize(
    "pasted",
    [
        XGID,
        XGID.removeprefix("XGID="),
        XGID.removesuffix(":10"),
        XGID.replace(":53:", ":35:"),
        XGID.replace("XGID=", "xgid: "),
        XGID.replace(":", " : "),
        f"\ufeff {XGID}\u200b\r\n",
        f'"{XGID}",',
        f"\u201c{XGID}\u201d",
        f"What would you play?\n{XGID}\n\nX:Player 1   O:Player 2",
        f"{POSITION_ID}:{MATCH_ID}",
        f"{POSITION_ID}\u00a0{MATCH_ID}",
        f"{POSITION_ID}{MATCH_ID}",
        f"{POSITION_ID}==:{MATCH_ID}",
        f"{MATCH_ID}:{POSITION_ID}",
        f"GNUBGID {POSITION_ID}:{MATCH_ID}",
        f"Position ID: {POSITION_ID} Match ID: {MATCH_ID}",
        f" GNU Backgammon  Position ID: {POSITION_ID}\n    Match ID   : {MATCH_ID}\n +13-14",
    ],
)
def test_an_id_is_found_however_it_was_pasted(pasted):
    assert parse_id(pasted) == SITUATION


def test_with_the_top_player_on_roll_everything_is_seen_from_the_top():
    situation = parse_id(XGID.replace(":1:53:", ":-1:53:"))
    assert situation.position == SITUATION.position.swapped()
    assert (situation.cube, situation.score) == (Cube(4, CubeOwner.MOVER), Score((2, 5)))


def test_a_position_id_alone_is_money_play_before_the_roll():
    assert parse_id(POSITION_ID) == Situation(SITUATION.position)


@pytest.mark.parametrize(
    ("tail", "score"),
    [
        ("0:0:1:0:10", Money(jacoby=True)),
        ("0:0:2:0:3", Money(beavers=True, cube_limit=8)),
        ("0:0:1:0:04", Money(jacoby=True, cube_limit=16, capped=True)),
        ("0:0:0:0:010", Money(cube_limit=1024, capped=True)),
        ("0:0:0:0:0", Money()),
        ("4:2:1:5:10", Score((1, 3), crawford=True)),
        ("4:2:0:5:10", Score((1, 3))),
        ("3:2:1:5:10", Score((2, 3))),
    ],
)
def test_the_rules_field_means_crawford_in_a_match_and_jacoby_outside(tail, score):
    assert parse_id(f"{BOARD}:0:0:1:00:{tail}").score == score


def test_a_pending_double_keeps_the_doubler_on_roll_and_the_old_cube():
    situation = parse_id(f"{BOARD}:1:-1:-1:D:0:0:0:0:10")
    assert (situation.doubled, situation.cube) == (True, Cube(2, CubeOwner.MOVER))
    assert parse_id(gnubg_id(situation)) == situation


def test_a_score_without_points_is_written_as_the_shortest_match():
    assert xgid(Situation(SITUATION.position, score=Score((5, 3)))).endswith(":00:0:2:0:5:10")


@given(situations())
def test_ids_read_back(situation):
    assert parse_id(xgid(situation)) == situation
    if isinstance(situation.score, Money):
        situation = replace(situation, score=Money(jacoby=situation.score.jacoby))
    assert parse_id(gnubg_id(situation)) == situation


@given(positions())
def test_a_position_id_reads_back(position):
    assert parse_id(position_id(position)).position == position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("what is this", "not an XGID, an OGID or a GNU Backgammon ID"),
        (POSITION_ID[:-1], "14 characters"),
        (POSITION_ID.replace("w", "!"), "cannot contain '!'"),
        (f"{POSITION_ID}:{MATCH_ID[:-2]}", "12 characters"),
        (f"{POSITION_ID}:YAkAAAAAAAAE", "cube owner"),
        (f"{POSITION_ID}:cIkDAAAAAAAE", "dice"),
        ("AQAAAAAAAAAAgA", "beyond the board"),
        (f"{XGID} {XGID.replace('53', '21')}", "2 IDs"),
        (XGID + ":1", "10 fields"),
        (XGID.replace("aBB", "aB"), "26 characters"),
        (XGID.replace("aBB", "aB3"), "letters and hyphens"),
        (XGID.replace("=a", "=A"), "other side's bar"),
        (XGID.replace(":53:", ":57:"), "dice"),
        (XGID.replace(":53:", ":50:"), "dice"),
        (XGID.replace(":53:", ":B:"), "beaver"),
        (XGID.replace(":1:53", ":0:53"), "turn"),
        (XGID.replace(":-1:", ":2:"), "cube owner"),
        (XGID.replace(":4:7:", ":-4:7:"), "score"),
        (XGID.replace(":0:9:", ":2:9:"), "Crawford"),
    ],
)
def test_a_malformed_id_names_its_fault(text, cause):
    with pytest.raises(MalformedIdError, match=cause):
        parse_id(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (XGID.replace("aBB", "aBF"), "16 checkers"),
        (XGID.replace("aBB", "zBB"), "37 checkers"),
        ("//8BAAAAAAAAAA", "17 checkers"),
        ("AQAAAAAAAgAAAA", "both sides"),
        ("AAAAAAAAAAAAAA", "empty"),
        (XGID.replace(":2:-1:", ":16:-1:"), "above 32768"),
        (XGID.replace(":9:10", ":65:10"), "longest allowed is 64"),
        (XGID.replace(":9:10", ":7:10"), "match is over"),
        (XGID.replace(":53:", ":D:"), "access to the cube"),
    ],
)
def test_an_impossible_id_names_its_fault(text, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        parse_id(text)


@given(
    st.sampled_from([XGID, f"{POSITION_ID}:{MATCH_ID}"]), st.integers(0, 55), st.text(max_size=3)
)
def test_a_damaged_id_is_read_or_refused_in_one_line(good, at, damage):
    try:
        outcome = xgid(parse_id(good[:at] + damage + good[at + 1 :]))
    except GammonryError as error:
        outcome = str(error)
    assert outcome.isprintable()
