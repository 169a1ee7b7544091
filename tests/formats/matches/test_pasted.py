import json

import pytest

from gammonry import Play, UnreadableMatchError, gnubg_id, parse_id, parse_match, read_match, xgid
from gammonry.formats.transcripts.stored_analysis import StoredCube
from gammonry.formats.walking import read_upload
from gammonry.rules import replay
from tests.support.match_files import SHARED, needs_shared

PLAYS = """\
Was soll ich spielen?
XGID=-b----E-C---eE---c-e----B-:0:0:1:61:2:1:0:7:10

X:Zoë Nord   O:Süd
 +13-14-15-16-17-18------19-20-21-22-23-24-+
    1. XG Roller++ 13/7 8/7                     Eq.:+0,212
      Spieler: 54,00% (G:15,00% B:1,00%)
      Gegner:  46,00% (G:11,00% B:0,50%)

    2. Buch¹       24/18 6/5                    Eq.:-0,031 (-0,243)

Der Punkt zählt.

eXtreme Gammon Version: 2.19
"""
CUBE = """\
XGID=--BBCCC------------ddcbb--:0:0:1:00:0:0:3:0:10

X on roll, cube action

Analyzed in 4-ply
Player Winning Chances:   72.00% (G:0.00% B:0.00%)
Opponent Winning Chances: 28.00% (G:0.00% B:0.00%)

Cubeless Equities: No Double=+0.440, Double=+0.880

Cubeful Equities:
       No double:     +0.650 (-0.050)
       Double/Take:   +0.700
       Double/Pass:   +1.000 (+0.300)

Best Cube action: Double / Take
"""


def test_plays_in_any_language():
    position = parse_match(PLAYS)
    (stored,) = position.analysis.values()
    assert [(found.play, found.equity, found.depth) for found in stored.plays] == [
        (Play("13/7 8/7"), 0.212, "XG Roller++"),
        (Play("24/18 6/5"), -0.031, "Buch"),
    ]
    assert stored.plays[0].chances == pytest.approx((0.54, 0.15, 0.01, 0.11, 0.005))
    assert (stored.source, position.players) == ("eXtreme Gammon", ("Zoë Nord", "Süd"))
    assert (position.comments, position.warnings) == ({1: "Der Punkt zählt."}, ())


@pytest.mark.parametrize("note", ["Unlike {} this one is clear.", "Compare\n{}\nwith this."])
@pytest.mark.parametrize("text", [PLAYS, CUBE + "Der Punkt zählt.\neXtreme Gammon Version: 2.19\n"])
def test_an_id_in_a_comment_begins_no_position(text, note):
    note = note.format("XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:3:10")
    noted = text.replace("Der Punkt zählt.", note)
    first, second = (
        found.transcript for found in read_upload((noted + CUBE.replace(":3:", ":1:")).encode())
    )
    assert (first.actions, first.comments) == (parse_match(text).actions, {1: note})
    assert (second.terms.money.beavers, len(second.analysis)) == (False, 1)


def test_analyses_without_their_last_lines_are_told_apart():
    found = read_upload(
        (CUBE + PLAYS.rpartition("eXtreme")[0] + CUBE.replace(":3:", ":1:")).encode()
    )
    assert [len(match.analysis) for _, match, _ in found] == [1, 1, 1]


def test_a_cube_decision():
    position = parse_match(CUBE)
    (stored,) = position.analysis.values()
    assert stored.cube == StoredCube(0.65, 0.7, 1.0, (0.72, 0, 0, 0, 0))
    assert (stored.depth, position.comments) == ("4-ply", {})


@needs_shared
def test_the_case_with_decimal_commas():
    case = json.loads((SHARED / "cases/xg_text_decimal_comma.json").read_bytes())
    position = read_match(SHARED / "cases" / case["input"])
    plays = [[str(found.play), found.equity] for found in position.analysis[1].plays]
    assert {"plays": plays, "comment": position.comments[1]} == case["expect"]


IDS = [
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:66:6:2:1:7:10",
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:66:6:2:0:7:10",
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10",
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:7:10",
    "XGID=--BBCDD------------cccbb--:1:1:1:D:0:0:1:0:10",
    "XGID=--BBCDD------------cccbb--:1:1:1:00:0:0:1:0:10",
]


@pytest.mark.parametrize("text", IDS)
def test_an_id_is_a_transcript_of_one_position(text):
    position = parse_match(text)
    assert xgid(replay(position.terms, position.actions).situation(0)) == text
    for spelling in text.removeprefix("XGID="), gnubg_id(parse_id(text)):
        assert parse_match(spelling).fingerprint == position.fingerprint


def test_positions_that_differ_have_different_fingerprints():
    assert len({parse_match(text).fingerprint for text in IDS}) == len(IDS)


def test_a_bad_id_names_its_line():
    with pytest.raises(UnreadableMatchError, match=r"^line 2: an XGID's dice field"):
        parse_match(PLAYS.replace(":61:", ":71:"))
