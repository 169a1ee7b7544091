"""Backgammon Galaxy's unlimited games, which it heads with their limit as if they were matches."""

import re
from dataclasses import replace

from gammonry.formats.transcripts.builder import scored_differently
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import Money, Terms
from gammonry.text import Message

_LIMITS = 2, 4, 8, 16  # Galaxy's matches are of odd length
_SITE = re.compile(r"backgammon ?galaxy", re.IGNORECASE)


def as_played(match: Transcript) -> Transcript:
    """An unlimited game as the money game that it was, and any other match as it is."""
    if match.match_length not in _LIMITS or not _SITE.search(match.site) or not match.terms.cube:
        return match
    if [game.start_score for game in match.games] != [(0, 0)]:
        return match
    money = Money(jacoby=True, cube_limit=match.match_length, capped=True)
    return replace(
        match,
        terms=Terms(money=money, variant=match.terms.variant),
        file_warnings=tuple(each for each in match.file_warnings if not _shows_jacoby(each.cause)),
    )


def _shows_jacoby(cause: Message | str) -> bool:
    """Whether the warning is only that a gammon was scored as one point."""
    return isinstance(cause, Message) and cause == scored_differently(1, cause.fields.get("board"))
