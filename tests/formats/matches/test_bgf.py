import gzip
from dataclasses import replace

import pytest

from gammonry import UnreadableMatchError, parse_match
from gammonry.formats.matches.bgf import smile
from gammonry.rules import Money, Terms
from tests.support.match_files import SHORT_MATCH, played
from tests.support.other_formats import bgf_file

MATCH = parse_match(SHORT_MATCH)


@pytest.mark.parametrize("terms", [Terms(5), Terms(money=Money(jacoby=True, beavers=True))])
def test_a_match_is_read_play_for_play(terms):
    match = played(terms, seed=4)
    read = parse_match(bgf_file(match, useBeaver=True))
    assert (read.terms, read.games, read.fingerprint) == (terms, match.games, match.fingerprint)
    assert (read.format, read.warnings) == ("bgf", ())


@pytest.mark.parametrize(("compress", "is_smile"), [(True, True), (False, True), (True, False)])
def test_names_and_notes_in_any_script(compress, is_smile):
    match, note = replace(MATCH, players=("Jürgen", "山田")), "Très bien. " * 9 + "Fin"
    read = parse_match(bgf_file(match, compress=compress, smile=is_smile, comment=note))
    assert (read.players, read.comments, read.date) == (match.players, {0: note}, MATCH.date)


def test_smile_with_shared_values_and_floats():
    data = b":)\n\x03\xf8\x41ab\x01\x28\x03\x7e\x00\x00\x00\x25\x01\x81\x21\xf9"
    assert smile.loads(data) == ["ab", "ab", 1.5, -33, None]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (gzip.compress(bytes(33 << 20), 1), "over 32 MB"),
        (b":)\n\x01" + b"\xf8" * 5000, "damaged"),
        (b":)\n\x01\xfa\xfb", "part of its match is missing"),
    ],
    ids=["large", "deep", "empty"],
)
def test_a_bad_file_is_refused(body, cause):
    with pytest.raises(UnreadableMatchError, match=cause):
        parse_match(b'{"format":"BGF"}\n' + body)
