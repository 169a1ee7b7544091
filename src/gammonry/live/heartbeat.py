"""A server's regular write to the store, which keeps playing time going and its visitors listed."""

import asyncio
import time

from gammonry.live.room import Presence
from gammonry.store import Store, StoreError
from gammonry.store.online.playing_time import Uptime, record_heartbeat

INTERVAL = 0.5  # seconds

# The silences that count as an outage. A server that is just starting has reason to suspect one.
_SILENCE, _SILENCE_BEFORE_START = 3 * INTERVAL, 1.4 * INTERVAL


class Heartbeat:
    def __init__(self, store: Store, presence: Presence) -> None:
        self.is_stalled = False
        """The database is not answering, so no time passes."""
        self._store, self._presence = store, presence
        self._uptime: Uptime | None = None
        self._lock = asyncio.Lock()

    async def now(self) -> float:
        """Return the playing time. After a silence, ask the store whether it was an outage."""
        if self._is_silent():
            async with self._lock:
                if self._is_silent():
                    await self._record()
        assert self._uptime
        return time.time() - self._uptime.lost

    def last_known_time(self) -> float:
        """Return the playing time without asking the store. It stands still in a silence."""
        if self._uptime is None:
            return 0.0
        return min(time.time(), self._uptime.at + _SILENCE) - self._uptime.lost

    async def beat(self) -> Uptime | None:
        """Record that this server is up, and who is on it. Return None if the store fails."""
        try:
            async with self._lock:
                uptime = await self._record()
            await self._presence.report()
        except StoreError:
            self.is_stalled = True
            return None
        return uptime

    def _is_silent(self) -> bool:
        return self._uptime is None or time.time() - self._uptime.at > _SILENCE

    async def _record(self) -> Uptime:
        silence = _SILENCE if self._uptime else _SILENCE_BEFORE_START
        self._uptime = await self._store.run_async(record_heartbeat, self._presence.server, silence)
        self.is_stalled = False
        if self._uptime.was_forgotten:
            self._presence.mark_all_unreported()
        return self._uptime
