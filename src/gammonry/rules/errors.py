"""What can be wrong with a caller's input. Every message is one line that names the cause.

An error that a player may see is given a `Message`, which is worded when it is shown.
"""


class GammonryError(Exception):
    """The base of every error that gammonry raises on purpose.

    Its `args` hold plain text, as a library's caller expects. `reason` is still to be worded.
    """

    def __init__(self, reason: object = "", *details: object) -> None:
        super().__init__(str(reason), *details)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


class UnreadablePlayError(GammonryError, ValueError):
    """The text is not backgammon notation."""


class IllegalPlayError(GammonryError, ValueError):
    """The play can be read, but the rules forbid it with this roll in this position."""


class AmbiguousPlayError(GammonryError, ValueError):
    """The text fits several legal plays, which hit different checkers on the way."""


class ImpossiblePositionError(GammonryError, ValueError):
    """These checkers, dice, cube or score cannot occur in backgammon."""


class MalformedIdError(GammonryError, ValueError):
    """The text is not an XGID or a GNU Backgammon ID."""


class IllegalActionError(GammonryError, ValueError):
    """The referee does not allow this action now."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input made fit for a message: one short line, with control codes escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def printable(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " for char in text)


def escaped(text: str) -> str:
    """Someone's text with its control codes spelt out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
