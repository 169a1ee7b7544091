"""Tables, migrations and queries. All SQL is here. Private."""

from gammonry.store.db.database import data_folder
from gammonry.store.db.errors import StoreError
from gammonry.store.db.metadata import LOCAL
from gammonry.store.matches.records import DamagedMatchError, MatchRecord, Seat, SeatKind, Seats
from gammonry.store.stats.summaries import Topic
from gammonry.store.store import Store

__all__ = [
    "LOCAL",
    "DamagedMatchError",
    "MatchRecord",
    "Seat",
    "SeatKind",
    "Seats",
    "Store",
    "StoreError",
    "Topic",
    "data_folder",
]
