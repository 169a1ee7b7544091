"""Commits the actions of many matches together, so that one write to disk serves them all."""

import asyncio

from gammonry.store import Store
from gammonry.store.matches.writing import MatchChange, NumberTakenError, append_actions

_GATHERING = 0.012  # seconds between commits: one costs much the same for five actions as for one

_Batch = list[tuple[MatchChange, asyncio.Future[None]]]


class BatchWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: _Batch = []
        self._writing: asyncio.Task[None] | None = None

    async def write(self, change: MatchChange) -> None:
        """Commit the change with whatever else is waiting, or raise as `append_actions` does."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        await done

    async def _write_all(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            await self._commit(batch)
            await asyncio.sleep(_GATHERING)

    async def _commit(self, batch: _Batch) -> None:
        try:
            await self._store.run_async(append_actions, *(change for change, _ in batch))
        except Exception as error:
            if isinstance(error, NumberTakenError) and len(batch) > 1:
                for each in batch:  # One stale change must not fail the others.
                    await self._commit([each])
            for _, done in batch:
                if not done.done():
                    done.set_exception(error)
        else:
            for _, done in batch:
                if not done.done():
                    done.set_result(None)
