"""Finds the ID in text as people paste it, and hands it to the reader of its kind."""

import re
import unicodedata

from gammonry.formats.ids.gnubg import read_gnubg_id, read_position_id
from gammonry.formats.ids.ogid import OGID, read_ogid
from gammonry.formats.ids.snowie import SNOWIE, read_snowie
from gammonry.formats.ids.xg import read_xgid
from gammonry.rules import MalformedIdError, Situation
from gammonry.rules.errors import quoted
from gammonry.text import Message, PluralMessage

_WRAPPING = " \"'`<>()[].,;\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb\ufffd"
_XGID = re.compile(r"XGID ?[=:] ?(?:XGID=)?[\"']?([^ ]*)", re.IGNORECASE)
_OGID = re.compile(r"\bOGID ?[=:] ?[\"']?([^ ]*)", re.IGNORECASE)
_POSITION_LABEL = re.compile(r"Position ?ID ?[=:]? ?([^ ]*)", re.IGNORECASE)
_MATCH_LABEL = re.compile(r"Match ?ID ?[=:]? ?([^ ]*)", re.IGNORECASE)
_GNUBG_LABEL = re.compile(r"^GNU ?(?:BG|Backgammon) ?ID ?[=:]? ?", re.IGNORECASE)


def parse_id(text: str) -> Situation:
    """Read an XGID, an OGID, `PositionID:MatchID`, a Position ID alone, or a Snowie position.

    Labels, quotes and spaces around the ID do no harm. A Position ID alone stands for money play
    with a centred cube, before the roll. Raises `MalformedIdError` or `ImpossiblePositionError`.
    """
    text = _tidy(text)
    if not text:
        raise MalformedIdError(Message("the ID is empty"))
    if labelled := _XGID.findall(text):
        return read_xgid(_only(labelled))
    if labelled := _OGID.findall(text):
        return read_ogid(_only(labelled))
    if OGID.fullmatch(text):
        return read_ogid(text)
    if SNOWIE.match(text):
        return read_snowie(text)[0]
    if labelled := _POSITION_LABEL.findall(text):
        matches = _MATCH_LABEL.findall(text)
        text = _only(labelled) + (f":{_only(matches)}" if matches else "")
    text = _GNUBG_LABEL.sub("", text).strip(_WRAPPING)
    if text.count(":") > 2 or "--" in text:
        return read_xgid(text)
    match [part.rstrip("=") for part in re.split("[: ]+", text)]:
        case [position] if len(position) == 14 + 12:
            return read_gnubg_id(position[:14], position[14:])
        case [position]:
            return Situation(read_position_id(position))
        case [match_id, position] if (len(match_id), len(position)) == (12, 14):
            return read_gnubg_id(position, match_id)
        case [position, match_id] if ":" in text or len(position) == 14:
            return read_gnubg_id(position, match_id)
    raise MalformedIdError(
        Message("%(text)s is not an XGID, an OGID or a GNU Backgammon ID", text=quoted(text))
    )


def _tidy(text: str) -> str:
    """Drop what cannot be seen: byte-order marks, zero-width marks and odd spaces."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    spaced = " ".join(unicodedata.normalize("NFKC", visible).split())
    return re.sub(" ?: ?", ":", spaced).strip(_WRAPPING)


def _only(found: list[str]) -> str:
    ids = {text.strip(_WRAPPING) for text in found}
    if len(ids) > 1:
        raise MalformedIdError(
            PluralMessage(
                "there is %(num)s ID here: give one at a time",
                "there are %(num)s IDs here: give one at a time",
                len(ids),
            )
        )
    return ids.pop()
