import random
import re

import pytest

from gammonry import parse_match, write_sgf
from gammonry.formats.walking import read_upload
from gammonry.rules import Money, Terms
from gammonry.rules.actions import Beaver
from tests.formats.test_bad_input import damaged, survives
from tests.support.gnubg import needs_gnubg, run_script
from tests.support.match_files import SHORT_MATCH, played

pytestmark = needs_gnubg

MATCHES = {
    "short": parse_match(SHORT_MATCH.replace("  3)  Doubles", "; Too early?\n  3)  Doubles")),
    "money": played(Terms(money=Money(jacoby=True, beavers=True)), seed=18),
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """For each match, the texts of its games."""
    folder, commands = tmp_path_factory.mktemp("gnubg"), ["set confirm new off"]
    for name, match in MATCHES.items():
        (folder / f"{name}.sgf").write_text(write_sgf(match))
        commands += f"load match {name}.sgf", f"export match text {name}.txt"
    commands += "load match short.sgf", "previous 2", "export position text position.txt"
    run_script("import gnubg\n" + "".join(f"gnubg.command({c!r})\n" for c in commands), folder)
    return {
        name: [path.read_text("utf-8") for path in sorted(folder.glob(f"{name}*.txt"))]
        for name in (*MATCHES, "position")
    }


@pytest.mark.parametrize("name", MATCHES)
def test_games_are_read_alone_or_joined(exported, name):
    match, texts = MATCHES[name], exported[name]
    assert tuple(parse_match(text).games[0] for text in texts) == match.games
    joined = parse_match("".join(texts))
    assert (joined.terms, joined.players) == (match.terms, match.players)
    assert (joined.fingerprint, joined.warnings, joined.date) == (match.fingerprint, (), None)
    assert list(joined.comments.values()) == list(match.comments.values())
    assert any(isinstance(action, Beaver) for action in joined.actions) == (name == "money")


def test_games_of_different_matches_are_cut_apart(exported):
    found = read_upload("".join(exported["short"] + exported["money"]).encode())
    assert [len(match.games) for _, match, _ in found] == [2, 3]


def test_a_translation_is_read_by_its_ids(exported):
    text = exported["short"][0]
    words = {"The score": "Le score", "moves": "joue", "rejects": "refuse", "wins": "gagne"}
    words |= {"Position ID": "ID de position", "Match ID": "ID de match"}
    french = re.sub("|".join(words), lambda found: words[found[0]], text)
    assert parse_match(french).actions == parse_match(text).actions


def test_an_exported_position_is_still_a_position(exported):
    assert parse_match(exported["position"][0]).is_position


def test_a_damaged_text_gives_a_match_or_a_clear_error(exported):
    chance, data = random.Random(0), exported["short"][0].encode()
    assert {survives(damaged(data, chance)) for _ in range(100)} == {True, False}
