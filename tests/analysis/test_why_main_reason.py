"""The first sentence about a play: what it names first, and that it fits the board."""

import pytest

from gammonry import Engine, Score, parse_id
from gammonry.analysis.why import explain
from tests.support.why import OWNED, START, at, said

ENGINE = Engine(threads=1)


@pytest.mark.parametrize(
    ("situation", "best", "played", "words"),
    [
        (  # The count leaves out the blot on the 24-point, so it says which blots it is about.
            at(START, "24:1 23:1 13:5 8:4 6:4", "62"),
            "24/16",
            "13/5",
            "24 shots at your 5-point, instead of 14 at the 16-point",
        ),
        (
            at("16:1 11:1 7:1 6:3 5:2 4:2 3:2 2:3", "bar:1 1:1", "61", score=Score((3, 3))),
            "16/10 2/1",
            "7/1 2/1",
            "second checker",
        ),
        (
            at("24:4 20:1 8:1 7:1 6:2 5:1 3:2 2:3", "3:3 2:4", "65", cube=OWNED),
            "24/18 24/19",
            "20/9",
            "out of the opponent's board, and so loses fewer backgammons",
        ),
        (
            at("18:2 16:1 10:1 7:1 6:2 5:2 4:2 3:2 2:2", "bar:1 8:2 6:5 5:3 3:1 2:3", "64"),
            "18/14 18/12",
            "16/10 7/3",
            "has your bar point slotted",
        ),
        (
            at("4:2 3:4 1:5", "23:1 12:1 6:5 5:2 4:4 2:2", "33", cube=OWNED),
            "3/off(4)",
            "4/1(2) 3/off(2)",
            "takes more checkers off to go for the gammon",
        ),
    ],
    ids=["named blots", "second checker", "backgammon", "slotted prime", "off for the gammon"],
)
def test_the_first_sentence_gives_a_players_reason(situation, best, played, words):
    assert words in said(explain(ENGINE, situation, played, best=best)).split(". ")[0]


@pytest.mark.parametrize(
    ("xgid", "best", "played", "words"),
    [
        (
            "--B--BBA----A--b-bbbBEeb--:0:0:1:44:1:8:0:13:10",
            "20/16(2) 12/4",
            "20/8 12/8",
            "runs two checkers",
        ),
        (
            "-BABbCCC----b--Aa--ccab-a-:1:-1:1:21:18:6:1:0:10",
            "15/13 7/6",
            "15/13 2/1",
            "gives up the slot",
        ),
        (
            "--BBBbC-BA-Aba---b-bbbbB--:1:1:1:52:12:0:1:0:10",
            "11/9 6/1",
            "23/18 11/9",
            "anchor on the 23-point",
        ),
        ("-----BD-B-b-bE----cdcBa---:0:0:1:32:6:18:1:0:10", "13/8", "13/11 6/3", "leaves 11 shots"),
        ("----bBDBB---dC---bbeA---A-:0:0:1:61:2:0:0:7:10", "20/13", "13/7 6/5", "to safety"),
        (
            "-b--BBE-A---bC---bbfBa----:1:-1:1:51:16:34:1:0:10",
            "13/8 6/5",
            "8/3 6/5",
            "which blocks",
        ),
        (
            "----AaB-BAa-bB--abbcbDa-BA:1:1:1:21:2:4:0:9:10",
            "bar/23 24/23",
            "bar/22*",
            "hits too soon",
        ),
        (
            "-EDBAA--B----------cacdbb-:1:-1:1:31:8:26:1:0:10",
            "8/4",
            "8/5 2/1",
            "more checkers on your 1-point",
        ),
        (
            "-a-B--DaB---dF---b-eb---A-:0:0:1:41:2:1:0:7:10",
            "13/8",
            "6/1*",
            "puts a checker out of play on your 1-point",
        ),
    ],
)
def test_a_real_mistake_has_its_cause_before_its_effects(xgid, best, played, words):
    reasons = explain(ENGINE, parse_id(f"XGID={xgid}"), played, best=best)
    assert words in said(reasons).split(". ")[0]


@pytest.mark.parametrize(
    ("xgid", "best", "played", "true", "untrue"),
    [
        (
            "-aa---E-C---dEa--c-e----B-:0:0:1:21:10:26:1:0:10",
            "24/23 13/11",
            "24/23 8/6",
            "a new point between your 3- and 9-points",
            "a new point with",
        ),
        (
            "-BaBBBBA-----A-----dbdBdA-:0:0:1:62:6:6:0:7:10",
            "24/18 7/5",
            "24/22 13/7",
            "back checker out",
            "splits",
        ),
        (
            "--adBBBaBB--AB-A-c-d-b---A:1:-1:1:21:0:0:0:7:10",
            "bar/24 9/7*",
            "bar/24 15/13",
            "another anchor",
            "prevent an anchor",
        ),
        (
            "------EBC---aD-aaaac-bbc-A:0:0:1:21:4:5:0:7:10",
            "bar/24 13/11",
            "bar/24 6/4",
            "on coming home, so you lose a gammon",
            "liability",
        ),
        (
            "-CCDaB-----a----bb-bcbBbA-:1:1:1:32:3:2:0:7:10",
            "24/22 5/2",
            "5/3 5/2",
            "to your anchor",
            "shut in",
        ),
        (
            "-CDBBa-----------c-cdBbbAA:0:0:1:64:2:4:0:7:10",
            "bar/21 24/18",
            "bar/15",
            "gets a back checker",
            "up to the 21-point",
        ),
        (
            "aBCCCaB-------------cbbbd-:1:-1:1:51:1:0:0:7:10",
            "6/5*/off",
            "6/5* 6/1",
            "takes more checkers off",
            "spares",
        ),
        (
            "-a--bBE-B---cDa--Bbbca----:0:0:1:43:14:34:1:0:10",
            "17/14* 17/13",
            "17/14* 6/2",
            "22 shots",
            "buries",
        ),
        (
            "-BBBBAB------------aAeCbc-:1:1:1:11:0:0:0:7:10",
            "20/19*/16",
            "20/19*/17 6/5",
            "gives up your 6-point for your 5-point",
            "5-point board",
        ),
        (
            "---AbCDC----dBaB-b-cb-a---:1:-1:1:64:18:6:1:0:10",
            "15/11 15/9",
            "13/3",
            "against 15 after 13/3",
            "pays now",
        ),
        (
            "--a--bC-Ba--cC---c-eAA-BC-:0:0:1:52:4:10:0:15:10",
            "23/21 20/15",
            "23/18 20/18",
            "makes the 21-point",
            "unclear",
        ),
        (
            "-Ab---DAB---cF--abad---bA-:0:0:1:52:7:13:0:17:10",
            "13/11 6/1",
            "13/11 13/8",
            "a blot on your 1-point",
            "unclear",
        ),
        (
            "--BBb-CBB----A-B-cbebA--a-:1:-1:1:64:0:0:0:7:10",
            "21/11",
            "21/15 6/2",
            "buries a checker",
            "bold",
        ),
    ],
)
def test_a_sentence_fits_both_plays_and_the_board_before_them(xgid, best, played, true, untrue):
    first = said(explain(ENGINE, parse_id(f"XGID={xgid}"), played, best=best)).split(". ")[0]
    assert true in first
    assert untrue not in first


@pytest.mark.parametrize(
    ("own", "other", "roll", "play", "said", "unsaid"),
    [
        (
            "24:2 23:1 19:1 17:1 15:1 9:1 8:1 2:6 1:1",
            "4:1 3:7",
            "22",
            "17/13 9/7 8/6",
            "far behind in the race",
            "getting away",
        ),
        (
            "24:2 4:2 3:2 2:6 1:3",
            "20:1 17:1 8:1 6:2 5:3 4:3 3:2 2:2",
            "21",
            "3/1 2/1",
            "worth more here than your 4-point",
            "3-point board",
        ),
        (
            "23:5 21:3 10:1 6:3 3:2 1:1",
            "16:1 14:1 10:2 7:2 5:2 1:7",
            "54",
            "21/16 10/6",
            "stack",
            "splits",
        ),
    ],
    ids=["a blot at home is no runner", "both boards are as big", "a spare leaves two anchors"],
)
def test_a_sentence_fits_the_board(own, other, roll, play, said, unsaid):
    text = str(ENGINE.why(at(own, other, roll), play))
    assert (said in text, unsaid in text) == (True, False), text
