"""Files as people really save them, and files that have been cut or damaged."""

import random
import re
from dataclasses import replace

import pytest

from gammonry import UnreadableMatchError, parse_match, write_mat, write_sgf
from gammonry.formats.encoding import decode
from gammonry.formats.walking import read_upload
from gammonry.rules import Money, Terms
from tests.formats.matches.test_pasted import CUBE, PLAYS
from tests.support.match_files import REAL_TEXT, SHORT_MATCH, played
from tests.support.other_formats import bgf_file, ogxm_file

VARIANTS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "upper case": lambda text: re.sub(r"(?m)^(?!; Set Pos).*", lambda line: line[0].upper(), text),
    "lower case": lambda text: re.sub(r"(?m)^(?!; Set Pos).*", lambda line: line[0].lower(), text),
    "blank rows": lambda text: text.replace("\n", "\n \n"),
    "text above and below": lambda text: (
        f"Hi,\n1) my 3 point match\nGame 1\n\n{text}\nWins are nice"
    ),
    "indented": lambda text: re.sub(r"(?m)^", " " * 24, text),
    "stripped lines": lambda text: re.sub(r"(?m)^ +", "", text),
    "colours": lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;32m"),
    "wider columns": lambda text: re.sub(r" {8,}", lambda run: run[0] + " " * 9, text),
    "tab stops": lambda text: re.sub(r"[^\n]{8}|\n", lambda m: re.sub("  +$", "\t", m[0]), text),
    "a tab for four spaces": lambda text: text.replace("    ", "\t"),
    "a tab between cells": lambda text: re.sub(r" {8,}", "\t", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}
# Between them these show every dialect's habits. The rest would only take longer.
DIALECTS = "choue_01 galaxy_03 gnubg_03 kifu_01 opengammon_01 foxamon_01 xgmat_05 xgmobile_02"
SAMPLES = {"ours": SHORT_MATCH} | {
    path.stem: decode(path.read_bytes()).text.replace("\r", "")
    for path in REAL_TEXT
    if path.stem in DIALECTS.split()
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_save_it_reads_the_same(variant):
    for name, text in SAMPLES.items():
        clean, saved = parse_match(text), parse_match(VARIANTS[variant](text), name)
        assert (saved.terms, saved.actions) == (clean.terms, clean.actions), name
        assert [player.lower() for player in saved.players] == [p.lower() for p in clean.players]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Søren", "Zoë"), "cp1252"),
        (("Noël", "Tromsø"), "cp1252"),
        (("Иван", "Мария"), "cp1251"),
        (("Сергей Петров", "south"), "cp1251"),
        (("Γιώργος", "Ελένη"), "cp1253"),
        (("山田さくら", "鈴木"), "cp932"),
        (("Łukasz", "Paweł"), "cp1250"),
        (("Jiří", "Dvořák"), "cp1250"),
        (("Георги", "north"), "cp1251"),
        (("Gökhan", "Şükrü"), "cp1254"),
        (("דוד", "משה"), "cp1255"),
        (("أحمد", "فاطمة"), "cp1256"),
        (("田中", "佐藤"), "cp932"),
        (("김민준", "이서연"), "cp949"),
        (("山田", "Ελένη 🎲"), "utf-8"),
        (("محمد", "김민준"), "utf-16"),
    ],
)
def test_names_in_any_script(names, encoding):
    text = SHORT_MATCH.replace("north", names[0]).replace("south", names[1])
    match = parse_match(text.encode(encoding))
    assert (match.players, match.final_score) == (names, (1, 4))
    assert match.code_page == (None if "utf" in encoding else (encoding, True))


def test_each_match_of_a_file_reports_its_code_page():
    data = (2 * SHORT_MATCH).replace("north", "Дмитрий").encode("cp1251")
    reported = [match.summary()["code_page"] for _, match, _ in read_upload(data)]
    assert reported == ["Windows-1251"] * 2


@pytest.mark.parametrize(
    ("declared", "saved", "name", "code_page"),
    [
        ("KOI8-R", "koi8-r", "Ян", ("koi8-r", False)),
        ("windows-1254", "cp1254", "Ayşe", ("cp1254", False)),
        ("ISO-2022-JP", "iso2022_jp", "北", ("iso2022_jp_2", False)),
        ("windows-1251", "utf-8", "Олег", None),
        ("UTF-8", "cp1251", "Дмитрий", ("cp1251", True)),
        ("zlib", "cp1251", "Дмитрий", ("cp1251", True)),
    ],
)
def test_a_declared_charset_is_obeyed_unless_it_cannot_be_true(declared, saved, name, code_page):
    match = parse_match(f"(;FF[4]GM[6]CA[{declared}]PW[{name}]PB[b];W[31hefe])".encode(saved))
    assert (match.players, match.code_page) == ((name, "b"), code_page)


WORDS = [
    *(b"Wins 0 point|Takes|Drops|Doubles => 0|Beavers|Raccoons|Resigns|66:|00: ???".split(b"|")),
    *(
        b"\n Game 9\n|\n 0 point match\n|9999999999|25/25|3/-2|(9)|\xff\xfe|\0|\n|  1) |:".split(
            b"|"
        )
    ),
    b"\n; Set Pos=-A---------------------a--/-9\n",
    b"\n; Set Pos=--------------------------/99\n",
    b"21: Illegal play (" + b"1;" * 40 + b")",
]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at, size = chance.randrange(len(data) + 1), chance.choice([1, 2, 30, 300])
        gap = data.rfind(b" ", 0, at) + 1
        lines = data.splitlines(keepends=True) or [b""]
        first, second = chance.choices(range(len(lines)), k=2)
        lines[first], lines[second] = lines[second], lines[first]
        data = chance.choice(
            [
                data[:at],
                data[:at] + data[at + size :],
                data[: at + size] + data[at:],
                data[:at] + chance.randbytes(1) + data[at + 1 :],
                data[:at] + b"%d" % chance.randrange(10) + data[at + 1 :],
                data[:gap] + chance.choice(WORDS) + b" " + data[gap:],
                b"".join(lines),
            ]
        )
    return data


def survives(data):
    """Whether it is still a match. If so it is a whole one, which can be written and read again."""
    try:
        match = parse_match(data, "damaged")
    except UnreadableMatchError as error:
        message = str(error)
    else:
        assert all(match.analysis.values())  # which is only read when it is asked for
        assert match.games == replace(match).games  # as counted while read, and by a replay
        parse_match(write_mat(match))
        return True
    assert re.fullmatch(r"damaged(, line \d+)?: .{5,300}", message)
    return False


MONEY = played(Terms(money=Money(beavers=True)), seed=4, games=1)
ORIGINALS = {
    "match": SHORT_MATCH,
    "money": write_mat(MONEY),
    "sgf": write_sgf(parse_match(SHORT_MATCH)),
    "plays": PLAYS,
    "cube": CUBE,
    "ogid": "11ccccchhhjjjjj:66666888dddddoo:N0N:31:W:R:0:0:7:0",
    "snowie": "7;0;0;0;1;a;;0;1;4;1;0;0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0;6;3;",
}
ORIGINALS = {name: text.encode() for name, text in ORIGINALS.items()} | {
    "bgf": bgf_file(parse_match(SHORT_MATCH), compress=False),
    "ogxm": ogxm_file(SHORT_MATCH),
}


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_damaged_file_gives_a_match_or_a_clear_error(name):
    chance = random.Random(name)
    outcomes = {survives(damaged(ORIGINALS[name], chance)) for _ in range(200)}
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "this is not a match"),
        (b"Dear all,\nsee you on Monday.", "this is not a match"),
        (b"Start: 19:30, end: 23:00", "this is not a match"),
        (b'{"format":"BGF","version":"1.0"}\n\x1f\x8b', "cut short"),
        (b"7 point match\n", "there is no game in it"),
        (b"7 point match\nGame 1\n 1) " + b"31: " * 9000, "line 3: a line may have up to 10,000"),
        (b"x\n" * 200_001, "limit of 200,000 lines"),
        (b"7 point match\nGame 1\n" + b" 2) 21:   21:\n" * 300, "over 500 plays are illegal"),
    ],
    ids=range(9),
)
def test_what_is_no_match_is_refused(data, cause):
    with pytest.raises(UnreadableMatchError, match=cause):
        parse_match(data)
