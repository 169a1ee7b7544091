"""Runs rollouts on an engine of their own, so that no hint or move waits behind one."""

import asyncio
import os
import sys
import threading
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from gammonry.engine import Cancel, Engine, Rollout
from gammonry.rules import GammonryError
from gammonry.text import PluralMessage

MOST_TRIALS = 5184
LONGEST_SECONDS = 300
MOST_AT_ONCE = 6
"""One runs, and the others wait their turn."""

_NICENESS = 5

RolloutQuery = Callable[[Engine, Callable[[Rollout], None], Cancel], Rollout]
"""A call of `Engine.rollout` with this `progress` and this `cancel`."""


class RolloutRunner:
    def __init__(self, make_engine: Callable[[], Engine]) -> None:
        self._make_engine = make_engine
        self._engine: Engine | None = None
        self._thread = ThreadPoolExecutor(1, "gammonry-rollout", _lower_priority)
        self._under_way = 0

    async def results(self, query: RolloutQuery) -> AsyncGenerator[Rollout]:
        """Yield each result on the way. Closing the generator stops the rollout."""
        if self._under_way >= MOST_AT_ONCE:
            raise GammonryError(
                PluralMessage(
                    "%(num)s rollout is under way: try again soon",
                    "%(num)s rollouts are under way or waiting: try again soon",
                    MOST_AT_ONCE,
                )
            )
        loop, cancel = asyncio.get_running_loop(), Cancel()
        reports: asyncio.Queue[Rollout | None] = asyncio.Queue()

        def work() -> None:
            deadline = time.monotonic() + LONGEST_SECONDS

            def progress(result: Rollout) -> None:
                loop.call_soon_threadsafe(reports.put_nowait, result)
                if time.monotonic() > deadline:
                    cancel.set()

            self._engine = self._engine or self._make_engine()
            query(self._engine, progress, cancel)

        self._under_way += 1
        running = loop.run_in_executor(self._thread, work)
        running.add_done_callback(lambda _: reports.put_nowait(None))
        try:
            while result := await reports.get():
                yield result
            await running
        finally:
            self._under_way -= 1
            cancel.set()
            running.cancel()


def _lower_priority() -> None:
    """On Linux a thread has its own priority, and hands it to the threads that it starts."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
