"""One position as people paste it: a bare ID, or the analysis that eXtreme Gammon copies.

That text comes in many languages, so its lines are known by their shapes and not by their words.
"""

import re
from dataclasses import replace

from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.ids.ogid import OGID
from gammonry.formats.ids.parsing import parse_id
from gammonry.formats.ids.snowie import SNOWIE, read_snowie
from gammonry.formats.transcripts.builder import Builder
from gammonry.formats.transcripts.stored_analysis import (
    StoredAnalysis,
    StoredChances,
    StoredCube,
    StoredPlay,
)
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import CubeOwner, GammonryError, Play, Situation, Terms
from gammonry.rules.actions import SetUp
from gammonry.text import Message

_SOURCE = "eXtreme Gammon"
_LONGEST_LINE = 300  # of those that hold analysis
_XGID = re.compile(r"XGID\s*[=:]", re.IGNORECASE)
_OGID = re.compile(r"\bOGID\s*[=:]", re.IGNORECASE)
_ID = re.compile(r"(?:X|\bO)GID\s*[=:]|(?:Position|Match|GNU ?BG) ?ID", re.IGNORECASE)
_NUMBER = r"[-+][0-9]{1,3}[.,][0-9]+"
_NAMES = re.compile(r"X:(.*?) O:(.*)")
_CANDIDATE = re.compile(rf"[0-9]+\. (.*) \S+: ?({_NUMBER})(?: ?\({_NUMBER}\))?")
_FIRST_STEP = re.compile(r"(?<!\S)\w+/\w|Cannot Move", re.IGNORECASE)
_CUBE_LINE = re.compile(rf"[^:=]+: ?({_NUMBER})(?: ?\({_NUMBER}\))?")
_PERCENT = re.compile(r"([0-9]{1,3}[.,][0-9]+) ?%")
_DEPTH = re.compile(r"[0-9]-ply|XG Roller\+*|Rollout", re.IGNORECASE)
_VERDICT = re.compile(r"Best Cube action|Percentage of wrong", re.IGNORECASE)


def has_id(text: str) -> bool:
    return bool(_ID.search(text)) or any(map(_is_unlabelled, text.splitlines()))


def position_starts(lines: list[str]) -> list[int]:
    """Where each position begins among lines that may hold several, counting from 0."""
    firsts = {lines[index].strip(): index for index in reversed(_id_lines(lines))}
    return [0, *sorted(firsts.values())[1:]]


def without_comments(text: str) -> str:
    """Just the lines with the IDs of positions, if there are any, and otherwise all the text."""
    lines = text.splitlines()
    return "\n".join(lines[index] for index in _id_lines(lines)) or text


def read_position(text: str) -> Transcript:
    """Read one position, with the side on roll as player 0."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    labelled = _id_lines(lines) or [index for index, line in enumerate(lines) if has_id(line)]
    written = " ".join(dict.fromkeys(lines[index] for index in labelled)) or text
    named = next(filter(None, (_NAMES.fullmatch(line[:_LONGEST_LINE]) for line in lines)), None)
    names = (named[1], named[2]) if named else ("", "")
    try:
        situation, names = (
            read_snowie(written) if SNOWIE.match(written) else (parse_id(written), names)
        )
    except GammonryError as error:
        raise UnreadableMatchError(error, labelled[0] + 1 if labelled else None) from None
    builder = _set_up(situation)
    if labelled and "xgid" in written.lower():
        _read_analysis(builder, situation, lines, labelled[0] + 1)
    return builder.finish("position", names)


def _is_unlabelled(line: str) -> bool:
    return bool(OGID.fullmatch(line := line.strip()) or SNOWIE.match(line))


def _id_lines(lines: list[str]) -> list[int]:
    """The lines whose IDs are positions, and not quoted in the comment of a copied analysis.

    Text with XGIDs may give the same positions in other ways too, and those are passed over.
    """
    xgids = {index for index, line in enumerate(lines) if _XGID.search(line)}
    if not xgids:
        return [n for n, line in enumerate(lines) if _OGID.search(line) or _is_unlabelled(line)]
    found: list[int] = []
    quoted: list[int] = []
    is_in_analysis = False
    for index, raw in enumerate(lines):
        line = " ".join(raw[:_LONGEST_LINE].split())
        if index in xgids:
            (quoted if is_in_analysis else found).append(index)
        elif _is_last_line(line):
            is_in_analysis, quoted = False, []
        elif _NAMES.fullmatch(line) or (line.startswith("1. ") and _CANDIDATE.fullmatch(line)):
            # An analysis begins, so the one before has lost its last line.
            found += [n for n in quoted if n == quoted[-1] or len(lines[n].split()) == 1]
            is_in_analysis, quoted = bool(found), []
        elif len(_PERCENT.findall(line)) == 3:
            is_in_analysis = bool(found)
    return found + [index for index in quoted if len(lines[index].split()) == 1]


def _is_last_line(line: str) -> bool:
    return line.lower().startswith(_SOURCE.lower() + " v")


def _set_up(situation: Situation) -> Builder:
    builder, start = Builder(Terms.of(situation)), SetUp.of(0, situation)
    builder.begin_game(
        start.points,
        position=start.position,
        cube=start.cube.value,
        owner={CubeOwner.MOVER: 0, CubeOwner.OPPONENT: 1}.get(start.cube.owner),
        crawford=start.crawford,
    )
    if situation.roll:
        builder.roll(0, situation.roll)
    elif situation.doubled:
        builder.double(0)
    else:
        builder.turn(0)
    return builder


def _read_analysis(builder: Builder, situation: Situation, lines: list[str], first: int) -> None:
    plays: list[StoredPlay] = []
    equities: list[float] = []
    chances: list[list[float]] = []
    words: list[str] = []
    depth = ""
    for builder.line, line in enumerate(lines[first:], first + 1):
        short = line[:_LONGEST_LINE]
        if _is_last_line(line):
            break
        if situation.roll and (found := _CANDIDATE.fullmatch(short)):
            plays += _candidate(builder, situation, found[1], _number(found[2]))
            words, chances = [], []
        elif len(chances) < 2 and len(percents := _PERCENT.findall(short)) == 3:
            chances.append([_number(percent) / 100 for percent in percents])
            if plays and len(chances) == 2:
                plays[-1] = replace(plays[-1], chances=_chances(chances))
            depth = depth or next(iter(_DEPTH.findall(" ".join(words))), "")
            words = []
        elif not situation.roll and len(equities) < 3 and (found := _CUBE_LINE.fullmatch(short)):
            equities.append(_number(found[1]))
            words = []
        elif not _VERDICT.match(line):
            words.append(line)
    if plays:
        builder.analysis(StoredAnalysis(_SOURCE, plays[0].depth, tuple(plays)))
    elif len(equities) == 3:
        no_double, double_take, double_pass = equities
        # Once there is a double, the text may speak from either side.
        doublers = None if situation.doubled else _chances(chances)
        cube = StoredCube(no_double, double_take, double_pass, doublers)
        builder.analysis(StoredAnalysis(_SOURCE, depth, cube=cube))
    else:
        return
    builder.comment("\n".join(words))


def _candidate(
    builder: Builder, situation: Situation, text: str, equity: float
) -> list[StoredPlay]:
    assert situation.roll
    step = _FIRST_STEP.search(text)
    depth, written = (text[: step.start()], text[step.start() :]) if step else (text, "")
    try:
        play: Play = situation.position.parse_play(written, situation.roll)
    except GammonryError as error:
        builder.warn(Message("a play of the analysis is left out: %(cause)s", cause=error.reason))
        return []
    return [StoredPlay(play, equity, depth.strip(" \xb9\xb2\xb3"))]


def _chances(sides: list[list[float]]) -> StoredChances | None:
    if len(sides) < 2:
        return None
    (win, gammon, backgammon), (_, lose_gammon, lose_backgammon) = sides
    return win, gammon, backgammon, lose_gammon, lose_backgammon


def _number(text: str) -> float:
    return float(text.replace(",", "."))
