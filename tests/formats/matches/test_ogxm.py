import struct

import pytest
from gvformat import mat_to_ogxm, write_gvab, write_gvab_v1

from gammonry import UnreadableMatchError, parse_match, write_mat
from gammonry.rules import Cube, CubeOwner, Terms, replay
from tests.support.match_files import SHORT_MATCH, played
from tests.support.other_formats import ogxm_file


def changed(*plies, **facts):
    """A money game that opens with White's 31, and goes on so."""
    document = mat_to_ogxm("0 point match\n Game 1\n a : 0     b : 0\n  1) 31: 8/5 6/5\n")
    document["games"][0]["plies"][1:] = plies
    return parse_match(write_gvab(document | facts))


@pytest.mark.parametrize("write", [write_gvab, write_gvab_v1])
def test_both_versions_are_read_play_for_play(write):
    for text in SHORT_MATCH, write_mat(played(Terms(5), seed=1)):
        match, read = parse_match(text), parse_match(ogxm_file(text, write))
        assert (read.fingerprint, read.players) == (match.fingerprint, match.players)
        assert (read.final_score, read.date, read.format) == (match.final_score, match.date, "ogxm")


def test_a_beaver_and_a_comment():
    beaver = {"color": 1, "action_id": 32, "annotations": [{"value": "Bold"}]}
    match = changed({"color": 0, "action_id": 21}, beaver, beaver=True)
    assert replay(match.terms, match.actions).cube == Cube(4, CubeOwner.OPPONENT)
    assert match.comments == {4: "Bold"}


def test_an_illegal_play_is_given_as_its_board():
    board = [0, 2, 0, 0, 0, 0, -6, 0, -3, 0, 0, 0, 5, -4, 0, 0, 0, 2, 0, 4, 2, 0, 0, 0, -2, 0]
    match = changed({"color": 0, "action_id": 31, "d1": 2, "d2": 1, "set_position": board})
    assert match.games[0].illegal_plays == 1
    assert replay(match.terms, match.actions).position.pips == (163, 160)


def test_a_match_can_start_at_a_score():
    assert changed(match_length=7, score_start=[2, 5]).games[0].start_score == (2, 5)


def test_a_bad_file_is_refused():
    data = ogxm_file(SHORT_MATCH)
    with pytest.raises(UnreadableMatchError, match="OGXM file cannot be read"):
        parse_match(data[:-9])
    with pytest.raises(UnreadableMatchError, match="over 256 kB"):
        parse_match(data[:16] + struct.pack("<4sIx", b"GAME", 2**20) + b"\x15" * 2**20)
    with pytest.raises(UnreadableMatchError, match="another game"):
        changed(variant=2)
