"""What can go wrong with the user's data."""

from pathlib import Path

from gammonry.rules import GammonryError
from gammonry.text import Message


class StoreError(GammonryError):
    """The user's data cannot be read or written."""


class DamagedError(StoreError):
    def __init__(self, path: Path, cause: object, *, may_be_repaired: bool = False) -> None:
        super().__init__(
            Message("the database %(path)s is damaged (%(cause)s)", path=path, cause=cause)
        )
        self.may_be_repaired = may_be_repaired


class BeyondRepairError(StoreError):
    """The database is damaged, and only a backup can help."""


class UnstorableError(GammonryError, ValueError):
    """The database is sound, but has no room for this value."""


def cause_of(error: Exception) -> str:
    """Return the first line that the database said. Later ones may quote what was stored."""
    said = str(getattr(error, "orig", None) or error).strip()
    return said.split("\n")[0]
