"""A club's reviews, in a process of their own: in the server they would hold up every action.

The server writes to the process's standard input to wake it, and it leaves when that closes.
"""

import asyncio
import logging
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from gammonry.engine import MAX_THREADS, Engine
from gammonry.jobs.reviewer import Reviewer
from gammonry.jobs.scheduler import EngineScheduler, Query
from gammonry.store import Store, StoreError, data_folder

T = TypeVar("T")

_PAUSE = 2.0  # seconds between looks at the process
_NICENESS = 10

_log = logging.getLogger(__name__)


class WorkerProcess:
    """Stands in for a `Reviewer` of the store that the environment names."""

    def __init__(self) -> None:
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Until cancelled. A process that dies is replaced."""
        while True:
            command = [sys.executable, "-P", "-m", __name__]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0)
            try:
                await self._pass_on_wakeups(process)
            finally:
                process.kill()  # a review resumes from its last game
                process.communicate()
            _log.warning("The reviews' process ended with status %s.", process.returncode)
            await asyncio.sleep(_PAUSE)

    async def _pass_on_wakeups(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        while process.poll() is None:
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(_PAUSE):
                    await self._woken.wait()
                self._woken.clear()
                await asyncio.to_thread(process.stdin.write, b".")


def _give_way() -> None:
    """On Linux this holds for the calling thread, and for those that it starts."""
    if sys.platform != "win32":
        os.nice(_NICENESS)


class _LazyScheduler(EngineScheduler):
    """Loads the engine only once there is something to review."""

    _warming_up: asyncio.Task[None] | None = None
    # Only the searches give way. A thread that did so with the write lock would stall the players.
    _meek = ThreadPoolExecutor(1, initializer=_give_way)

    async def spare(self, query: Query[T]) -> T:
        self._warming_up = self._warming_up or asyncio.create_task(self.warm_up())
        return await super().spare(lambda *asked: self._meek.submit(query, *asked).result())


async def _review() -> None:
    spare_cores = min(max((os.cpu_count() or 1) - 1, 1), MAX_THREADS)
    reviewer = Reviewer(Store.open(data_folder()), _LazyScheduler(lambda: Engine(2, spare_cores)))
    loop = asyncio.get_running_loop()

    def listen() -> None:
        while os.read(sys.stdin.fileno(), 4096):
            loop.call_soon_threadsafe(reviewer.wake)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    await reviewer.run()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    try:
        asyncio.run(_review())
    except StoreError as error:
        sys.exit(f"gammonry: reviews are waiting: {error}")
