"""Tables, migrations and queries. All SQL is here. Private."""

from gammonry.store.database import StoreError, data_folder
from gammonry.store.records import DamagedMatchError, MatchRecord, Seat, SeatKind, Seats
from gammonry.store.store import Store
from gammonry.store.summaries import Topic
from gammonry.store.tables import LOCAL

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
