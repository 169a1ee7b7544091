"""The schema as it is now. A change here needs a migration, and a test compares the two."""

from gammonry.store.tables import accounts, club, duels, feed, library, play, searches, study
from gammonry.store.tables.base import LOCAL, metadata

__all__ = [
    "LOCAL",
    "accounts",
    "club",
    "duels",
    "feed",
    "library",
    "metadata",
    "play",
    "searches",
    "study",
]
