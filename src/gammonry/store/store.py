"""The open database, which lends its connections to the queries."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from gammonry.store.db.database import transaction
from gammonry.store.db.opening import open_database
from gammonry.store.db.wakeups import Wakeups
from gammonry.store.matches.records import DamagedMatchError
from gammonry.store.stats.summaries import rebuild_summaries

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Store:
    """A database that threads and processes can share.

    A query is a function that takes a connection first, and opens no transaction of its own.
    A transaction raises `StoreError` if the database fails.
    """

    def __init__(self, database: sa.Engine) -> None:
        self.database = database
        self.wakeups = Wakeups(database)

    @classmethod
    def open(cls, folder: Path) -> Store:
        database, unsummarised = open_database(folder)
        store = cls(database)
        for match_id in unsummarised:
            with suppress(DamagedMatchError):
                store.run(rebuild_summaries, match_id)
        return store

    def close(self) -> None:
        self.database.dispose()

    def transaction(self) -> AbstractContextManager[sa.Connection]:
        return transaction(self.database)

    def run(
        self,
        query: Callable[Concatenate[sa.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Run one query in a transaction of its own."""
        with self.transaction() as connection:
            return query(connection, *args, **kwargs)

    async def run_async(
        self,
        query: Callable[Concatenate[sa.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Run one query in a transaction of its own, away from the event loop."""
        return await asyncio.to_thread(lambda: self.run(query, *args, **kwargs))
