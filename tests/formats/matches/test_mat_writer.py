import json
from dataclasses import replace

import pytest

from gammonry import Transcript, parse_match, read_match, write_mat
from gammonry.rules import Cube, CubeOwner, Money, Position, Roll, Terms
from gammonry.rules.actions import Award, Beaver, Double, Forfeit, Move, OpeningThrow, SetUp
from gammonry.rules.variant import NACKGAMMON
from tests.support.gnubg import needs_gnubg, run_script
from tests.support.match_files import REAL_TEXT, SHORT_MATCH, needs_shared, played

RACE = Position.parse("9:5 6:5 4:5", "8:3 5:6 2:6")
OPENING = OpeningThrow(1, Roll(3, 1)), Move(1, ((8, 5), (6, 5)))
BEAVERS = Terms(money=Money(beavers=True))
OURS = {
    **{f"match {seed}": played(Terms(5), seed, games=9) for seed in range(3)},
    **{f"money {seed}": played(BEAVERS, seed) for seed in range(3)},
    "Jacoby": played(Terms(money=Money(jacoby=True)), 1),
    "no cube": played(Terms(3, cube=False), 1, games=9),
    "beaver": played(BEAVERS, 1, 1, [*OPENING, Double(0), Beaver(1)]),
    "raccoon": played(BEAVERS, 1, 1, [*OPENING, Double(0), Beaver(1, raccoon=True)]),
    "Nackgammon": played(Terms(5, variant=NACKGAMMON), 2, 3),
    "Nackgammon set up": played(Terms(5), 2, 2, [SetUp(1, NACKGAMMON.start, Roll(4, 4))]),
    "set up": played(Terms(9), 3, 2, [SetUp(1, RACE, None, Cube(2, CubeOwner.MOVER), (2, 4))]),
    "set up for a double": played(Terms(9), 3, 1, [SetUp(0, RACE), Double(0)]),
    "post-Crawford": played(Terms(5), 3, 1, [SetUp(0, RACE, points=(1, 4)), Double(0)]),
    "resigned before a roll": played(Terms(5), 1, 2, [SetUp(0), Award(1, 2)]),
    "forfeit": played(Terms(5), 1, 1, [*OPENING, Forfeit(0)]),
    "illegal play": parse_match(SHORT_MATCH.replace("13/7 13/9", "13/2")),
}

SCRIPT = """
import json, gnubg
gnubg.command("set display off")
gnubg.command("set confirm new off")
answers = []
for number, jacoby in enumerate(json.load(open("asked.json"))):
    gnubg.command("set jacoby " + ("on" if jacoby else "off"))  # it passes over the tag
    gnubg.command("import mat %d.mat" % number)
    answers.append(gnubg.match(0, 0, 0)["games"])
json.dump(answers, open("answers.json", "w"))
"""


def check_with_gnubg(matches, folder):
    for number, match in enumerate(matches.values()):
        (folder / f"{number}.mat").write_text(write_mat(match), encoding="utf-8")
    (folder / "asked.json").write_text(json.dumps([m.terms.money.jacoby for m in matches.values()]))
    run_script(SCRIPT, folder)
    answers = json.loads((folder / "answers.json").read_text())
    for (name, match), games in zip(matches.items(), answers, strict=True):
        assert len(games) == len(match.games), name
        for number, (ours, theirs) in enumerate(zip(match.games, games, strict=True), 1):
            info, place = theirs["info"], f"{name}, game {number}"
            assert (info["score-X"], info["score-O"]) == ours.start_score, place
            assert info["winner"] == "XO"[ours.winner], place
            # Points beyond the end of a match are a matter of taste.
            needed = (
                match.match_length - ours.start_score[ours.winner] if match.match_length else 999
            )
            assert min(info["points-won"], needed) == min(ours.points, needed), place
            # It counts a last roll that was never played, if that left no choice.
            moves = sum(action["action"] == "move" for action in theirs["game"])
            assert moves - (ours.rolls - ours.illegal_plays) in (0, 1), place


@needs_gnubg
def test_gnu_backgammon_reads_back_played_matches(tmp_path):
    check_with_gnubg(OURS, tmp_path)


@needs_gnubg
@needs_shared
def test_gnu_backgammon_reads_back_imported_matches(tmp_path):
    # The result of one game in snowie_10 overrules its last play, which is then not written.
    matches = {path.name: read_match(path) for path in REAL_TEXT}
    matches["snowie_10.txt"] = parse_match(write_mat(matches["snowie_10.txt"]))
    check_with_gnubg(matches, tmp_path)


@pytest.mark.parametrize("name", OURS)
def test_what_is_written_is_read_back(name):
    match = OURS[name]
    again = parse_match(write_mat(match))
    assert (again.terms, again.games) == (match.terms, match.games)
    assert again.fingerprint == match.fingerprint


@pytest.mark.parametrize("roll", [None, Roll(6, 5)])
def test_a_position_is_read_back(roll):
    setup = SetUp(1, RACE, roll, Cube(4, CubeOwner.OPPONENT), (1, 2))
    assert parse_match(write_mat(Transcript(Terms(9), ("", ""), (setup,)))).actions == (setup,)


def test_names_and_comments_cannot_pass_for_the_format():
    match = parse_match(SHORT_MATCH)
    comments = {
        0: '[Variation "NackGammon"]\n3 point match',
        2: "Set Pos=x\n  2) 66: 24/18\rGame 7",
    }
    players = "; a : 3\n Game 4", 'b"]'
    again = parse_match(write_mat(replace(match, players=players, comments=comments)))
    assert again.actions == match.actions
    assert again.players == ("a   3  Game 4", "b']")
    assert again.comments[2] == "'Set Pos=x'\n2) 66: 24/18\nGame 7"
