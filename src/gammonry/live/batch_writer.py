"""What all of one server's matches between people share: the time, and the way to the store."""

import asyncio
import secrets
import time

from gammonry.store import Store
from gammonry.store.matches.writing import MatchChange, NumberTakenError, append_actions
from gammonry.store.online import playing_time, presence
from gammonry.store.online.playing_time import Uptime
from gammonry.store.online.presence import Visitors

BEAT = 0.5  # seconds
_GATHERING = 0.012  # seconds between commits: one costs much the same for five actions as for one

# The silences that count as an outage. A server that is just starting has reason to suspect one.
_SILENCE, _SILENCE_BEFORE_START = 3 * BEAT, 1.4 * BEAT


class Steward:
    def __init__(self, store: Store) -> None:
        self.server = secrets.token_hex(8)
        self._store = store
        self._beat: Uptime | None = None
        self._beating = asyncio.Lock()
        self._waiting: list[tuple[MatchChange, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._present: dict[int, Visitors] = {}
        self._unreported: set[int] = set()

    async def now(self) -> float:
        """Playing time. After a silence the store is asked whether it was an outage."""
        if self._is_silent():
            async with self._beating:
                if self._is_silent():
                    await self._make_beat()
        assert self._beat
        return time.time() - self._beat.lost

    def last_known_time(self) -> float:
        """As `now`, for showing. It stands still in a silence."""
        if self._beat is None:
            return 0.0
        return min(time.time(), self._beat.at + _SILENCE) - self._beat.lost

    async def beat(self) -> Uptime:
        """Keep playing time going, and tell the other servers who has come and gone."""
        async with self._beating:
            beat = await self._make_beat()
        if numbers := self._unreported:
            self._unreported = set()
            news = {number: self.present(number) for number in numbers}
            try:
                await self._store.run_async(presence.report_visitors, self.server, news)
            except BaseException:
                self._unreported |= numbers
                raise
        return beat

    def present(self, match_number: int) -> Visitors:
        """On this server."""
        return self._present.get(match_number, Visitors())

    def count(self, match_number: int, change: Visitors) -> None:
        self._present[match_number] = self.present(match_number).plus(change)
        if not any(self._present[match_number]):
            del self._present[match_number]
        self._unreported.add(match_number)

    async def write(self, change: MatchChange) -> bool:
        """Commit it, with whatever else is waiting: one write to disk serves them all."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return bool(await done)

    async def _write_all(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            changes = [change for change, _ in batch]
            try:
                stored = await asyncio.to_thread(self._commit, changes)
            except Exception as error:
                for _, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for (_, done), is_stored in zip(batch, stored, strict=True):
                    if not done.cancelled():
                        done.set_result(is_stored)
            await asyncio.sleep(_GATHERING)

    def _commit(self, changes: list[MatchChange]) -> list[bool]:
        try:
            self._store.run(append_actions, *changes)
        except NumberTakenError:
            return [False] if len(changes) == 1 else [self._commit([each])[0] for each in changes]
        return [True] * len(changes)

    def _is_silent(self) -> bool:
        return self._beat is None or time.time() - self._beat.at > _SILENCE

    async def _make_beat(self) -> Uptime:
        silence = _SILENCE if self._beat else _SILENCE_BEFORE_START
        self._beat = await self._store.run_async(
            playing_time.record_heartbeat, self.server, silence
        )
        if self._beat.was_forgotten:
            self._unreported.update(self._present)
        return self._beat
