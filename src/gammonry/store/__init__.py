"""Tables, migrations and queries. All SQL is here. Private."""

from gammonry.store.database import StoreError, data_folder
from gammonry.store.records import MatchRecord, Seat, SeatKind
from gammonry.store.store import Store

__all__ = ["MatchRecord", "Seat", "SeatKind", "Store", "StoreError", "data_folder"]
