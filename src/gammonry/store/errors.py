"""What can go wrong with the user's data."""

from gammonry.rules import GammonryError


class StoreError(GammonryError):
    """The user's data cannot be read or written."""


class UnstorableError(GammonryError, ValueError):
    """The database is sound, but has no room for this value."""


def cause_of(error: Exception) -> str:
    """The first line of what the database said. Later ones may quote what was being stored."""
    said = str(getattr(error, "orig", None) or error).strip()
    return said.split("\n")[0]
