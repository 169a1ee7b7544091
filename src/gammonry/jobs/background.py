"""A server's background work: on its own event loop or, for a club, in a process of its own.

In a club's server, jobs would hold up every player's action. The server wakes the process by
writing to its standard input, and the process leaves when that closes.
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

from gammonry.analysis.passes import FIRST_PLY, QUICK_SECOND_PLY, SECOND_PLY
from gammonry.engine import MAX_THREADS, Engine
from gammonry.engine.threads import lower_priority
from gammonry.jobs.labels import LabelHandler
from gammonry.jobs.posts import PostHandler
from gammonry.jobs.reviews import ReviewHandler
from gammonry.jobs.rollouts import RolloutHandler, RolloutUpdateHandler
from gammonry.jobs.scheduler import EngineScheduler, Query
from gammonry.jobs.worker import Worker
from gammonry.rules import GammonryError
from gammonry.store import Store, StoreError, data_folder
from gammonry.text import Message

T = TypeVar("T")

SECOND_PASS_VARIABLE = "GAMMONRY_SECOND_PASS"

_SECOND_PLIES = {"deep": SECOND_PLY, "3-ply": QUICK_SECOND_PLY}
_PAUSE = 2.0  # seconds between looks at the process

_log = logging.getLogger(__name__)


def chosen_plies() -> tuple[int, int]:
    """Return the depths of a review's two passes, as the environment has them."""
    name = os.environ.get(SECOND_PASS_VARIABLE) or "deep"
    if name not in _SECOND_PLIES:
        raise GammonryError(
            Message("GAMMONRY_SECOND_PASS is deep or 3-ply, not %(name)s", name=repr(name))
        )
    return FIRST_PLY, _SECOND_PLIES[name]


def background_worker(
    store: Store, scheduler: EngineScheduler, plies: tuple[int, int] | None = None
) -> Worker:
    """Return a worker that does every kind of job."""
    handlers = (
        ReviewHandler(store, scheduler, plies or chosen_plies()),
        PostHandler(store, scheduler),
        LabelHandler(store, scheduler),
        RolloutHandler(store, scheduler),
        RolloutUpdateHandler(store),
    )
    return Worker(store, handlers, lambda: scheduler.network)


class WorkerProcess:
    """Runs `background_worker` in a child process, on the store that the environment names."""

    def __init__(self) -> None:
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Run until cancelled, and replace a process that dies."""
        while True:
            command = [sys.executable, "-P", "-m", __name__]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0)
            try:
                await self._pass_on_wakeups(process)
            finally:
                process.kill()  # A job resumes from what it last saved.
                process.communicate()
            _log.warning("The worker process ended with status %s.", process.returncode)
            await asyncio.sleep(_PAUSE)

    async def _pass_on_wakeups(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        while process.poll() is None:
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(_PAUSE):
                    await self._woken.wait()
                self._woken.clear()
                await asyncio.to_thread(process.stdin.write, b".")


class _LazyScheduler(EngineScheduler):
    """Loads the engine only once there is a job for it."""

    _warming_up: asyncio.Task[None] | None = None
    # Only searches have a low priority: a slow thread with the write lock would stall the players.
    _searches = ThreadPoolExecutor(1, initializer=lower_priority)

    async def job(self, query: Query[T]) -> T:
        self._warming_up = self._warming_up or asyncio.create_task(self.warm_up())
        return await super().job(lambda *asked: self._searches.submit(query, *asked).result())


async def _work() -> None:
    spare_cores = min(max((os.cpu_count() or 1) - 1, 1), MAX_THREADS)
    worker = background_worker(
        Store.open(data_folder()), _LazyScheduler(lambda: Engine(2, spare_cores))
    )
    loop = asyncio.get_running_loop()

    def listen() -> None:
        while os.read(sys.stdin.fileno(), 4096):
            loop.call_soon_threadsafe(worker.wake)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    await worker.run()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server answers Ctrl-C.
    try:
        asyncio.run(_work())
    except StoreError as error:
        _log.error("Reviews are waiting: %s", error)
        sys.exit(1)
