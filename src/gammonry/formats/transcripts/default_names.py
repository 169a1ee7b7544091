"""What a player is called who has no name of their own."""

import html
from enum import StrEnum

from gammonry.text import gettext


class DefaultName(StrEnum):
    """A stand-in for a name. It is never stored, and `is` tells it from a real name spelt alike.

    As a string it is the English word, for files and JSON. A page shows it translated.
    """

    YOU = "You"
    COMPUTER = "Computer"
    WHITE = "White"
    BLACK = "Black"

    def __html__(self) -> str:
        return html.escape(shown_name(self))


def shown_name(name: str) -> str:
    """Return a real name as it is, and a stand-in in the reader's language."""
    if not isinstance(name, DefaultName):
        return name
    return {
        DefaultName.YOU: gettext("You"),
        DefaultName.COMPUTER: gettext("Computer"),
        DefaultName.WHITE: gettext("White"),
        DefaultName.BLACK: gettext("Black"),
    }[name]


def with_default_names(players: tuple[str, str]) -> tuple[str, str]:
    """Recognise the two stand-ins in a file that was exported from a match against the computer."""
    if set(players) == {DefaultName.YOU, DefaultName.COMPUTER}:
        return DefaultName(players[0]), DefaultName(players[1])
    return players
