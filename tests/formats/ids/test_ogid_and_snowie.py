"""The OGID and Snowie's position text, which are read and never written."""

import pytest

from gammonry import GammonryError, parse_id, parse_match, xgid
from gammonry.formats.walking import read_upload

OGID = "01ccccchhhjjjjj:66666888dddddop"
SNOWIE = "{};-1;-1;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;1;1;{};"
BOARD = "XGID=aa----E-C---eE---c-e----AA"
IDS = {
    f"{OGID}:N0N:25:W:R:4:1:5C:7": f"{BOARD}:0:0:1:52:1:4:1:5:10",
    f"OGID={OGID}:W1N::B:C:4:1:5:7": f"{BOARD}:1:-1:-1:00:1:4:0:5:10",
    f"{OGID}:W1O::W:D:0:3:0L:7:15": f"{BOARD}:1:-1:-1:D:3:0:0:0:10",
    f"{OGID}:N0N": f"{BOARD}:0:0:-1:00:0:0:0:0:10",
    SNOWIE.format("5;0;0;0;1;a: b;c--d;1;1;4;1;0", "2;5"): f"{BOARD}:0:0:1:52:1:4:1:5:10",
    SNOWIE.format("0;1;0;1;1;;;0;0;0;4;-1", "0;0"): f"{BOARD}:2:-1:1:00:0:0:1:0:10",
}


@pytest.mark.parametrize("text", IDS)
def test_each_field_is_read(text):
    assert xgid(parse_id(text)) == xgid(parse_id(f' "{text}"\r\n')) == IDS[text]


def test_a_file_may_have_one_on_each_line():
    found = [match for _, match, _ in read_upload("\r\n".join(["Monday", *IDS]).encode("utf-16"))]
    assert [each.actions for each in found] == [parse_match(text).actions for text in IDS.values()]
    assert found[4].players == ("a: b", "c--d")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{OGID}:N0N:75", "field for dice"),
        (f"{OGID}:X0N", "field for cube"),
        ("123:mno:N0N::::::::3", "15 in backgammon"),
        ("11:11:N0N", "both sides on point 1"),
        (f"1{OGID}:N0N", "15"),
        (f"{OGID}:N0N::W:C:7:0:7", "the match is over"),
        (SNOWIE.format("0;1;0;1;1;;;0;0;0;4;-1", "0"), "has 39"),
        (SNOWIE.format("0;1;0;1;1;;;0;0;0;3;-1", "0;0"), "power of two"),
        (SNOWIE.format("0;1;0;1;1;;;0;0;0;1;0", "x;0"), "'x' where a number belongs"),
    ],
)
def test_a_fault_is_named(text, cause):
    for read in parse_id, parse_match:
        with pytest.raises(GammonryError, match=cause):
            read(text)


def test_a_snowie_position_that_is_cut_short_is_refused_as_one():
    with pytest.raises(GammonryError, match=r"a Snowie position has 40 fields .* has 13"):
        parse_id("5;0;0;0;1;Ann;Ben;0;1;2;1;0;-2")
