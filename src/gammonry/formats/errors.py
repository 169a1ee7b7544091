"""What can be wrong with a file."""

from gammonry.rules import GammonryError
from gammonry.rules.errors import printable
from gammonry.text import Message, gettext


class UnreadableMatchError(GammonryError, ValueError):
    """A file holds no match that can be read. The message names the file, the line and why."""

    def __init__(
        self, cause: Message | GammonryError | str, line: int | None = None, file: str = ""
    ) -> None:
        # The new place replaces the old.
        reason = cause.reason if isinstance(cause, UnreadableMatchError) else cause
        super().__init__(reason, line, file)
        self.line, self.file = line, file

    @property
    def cause(self) -> str:
        """What is wrong, without the file and the line."""
        return str(self.reason)

    def __str__(self) -> str:
        file, line, cause = printable(self.file), self.line, self.cause
        if file and line:
            return gettext("%(file)s, line %(line)s: %(cause)s", file=file, line=line, cause=cause)
        if line:
            return gettext("line %(line)s: %(cause)s", line=line, cause=cause)
        return gettext("%(file)s: %(cause)s", file=file, cause=cause) if file else cause
