"""What can be wrong with a file."""

from gammonry.rules import GammonryError
from gammonry.rules.errors import printable


class UnreadableMatchError(GammonryError, ValueError):
    """A file holds no match that can be read. The message names the file, the line and why."""

    def __init__(self, cause: str, line: int | None = None, file: str = "") -> None:
        super().__init__(cause, line, file)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        parts = printable(self.file), self.line and f"line {self.line}"
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause
