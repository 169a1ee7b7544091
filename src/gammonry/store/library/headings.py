"""A match's names, date and place, and how a better copy of its file corrects them."""

import datetime
import re
from dataclasses import dataclass, replace
from typing import Self

from gammonry.formats.encoding import is_misreading
from gammonry.formats.transcripts.transcript import Transcript

# Exports lose punctuation, number the players who have no name, and add a colour to a shared one.
_INCIDENTAL = re.compile(r"^player [12]$|\((?:white|black)\)$|[\W_]")


@dataclass(frozen=True, slots=True)
class Heading:
    players: tuple[str, str]
    date: datetime.date | None
    event: str
    site: str
    source: str
    is_guess: bool | None
    """Whether the file's code page was guessed. The first release kept no record of that."""

    @classmethod
    def of(cls, match: Transcript, source: str) -> Self:
        is_guess = bool(match.code_page and match.code_page.is_guess)
        return cls(match.players, match.date, match.event, match.site, source, is_guess)

    def seated(self, *, swapped: bool) -> Self:
        """Return the heading, with the players exchanged if `swapped`."""
        return replace(self, players=self.players[::-1]) if swapped else self

    def agrees_with(self, other: Self) -> bool:
        """Return whether the two could name the same players and the same day."""
        if self.date and other.date and self.date != other.date:
            return False
        return all(map(_could_be_one, self.players, other.players))

    def is_spelt_worse_than(self, copy: Self) -> bool:
        """Return whether the copy's text is decoded more reliably than this heading's.

        A file that the first release read is decoded better today, even if by a guess.
        """
        if copy.is_guess:
            return self.is_guess is None and _file_name(self) == _file_name(copy)
        return self.is_guess is not False

    def corrected_by(self, copy: Self) -> Self:
        """Fill in what was missing or misread. A copy under other names renames nobody."""
        is_doubtful = self.is_spelt_worse_than(copy)

        def better(old: str, new: str) -> str:
            has_lost_letters = "?" in old or "\ufffd" in old
            is_wrong = (is_doubtful or has_lost_letters) and is_misreading(old, new)
            return new if is_wrong or not old else old

        first, second = map(better, self.players, copy.players)
        is_confirmed = self.is_guess and not copy.is_guess and (first, second) == copy.players
        return replace(
            self,
            players=(first, second),
            date=self.date or copy.date,
            event=better(self.event, copy.event),
            site=better(self.site, copy.site),
            is_guess=False if is_confirmed else self.is_guess,
        )


def _could_be_one(name: str, other: str) -> bool:
    letters = {_INCIDENTAL.sub("", each.casefold()) for each in (name, other)}
    is_alike = len(letters) == 1 or "" in letters
    return is_alike or is_misreading(name, other) or is_misreading(other, name)


def _file_name(heading: Heading) -> str:
    return heading.source.rpartition("/")[2]
