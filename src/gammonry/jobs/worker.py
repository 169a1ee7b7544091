"""The one loop that takes jobs from the queue and has them done."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property

from gammonry.jobs.scheduler import EngineFailedError
from gammonry.store import DamagedMatchError, Store, StoreError
from gammonry.store.jobs import queue
from gammonry.store.jobs.queue import Claimant, Lease

_POLL = 2.0  # seconds between looks at the queue, and between renewals of a lease

_log = logging.getLogger(__name__)


class JobHandler:
    """Does the jobs of some kinds. All but `run` block, and are called away from the event loop."""

    kinds: Collection[str]

    def start(self, network: str) -> None:
        """Add the jobs that are due when a worker starts with this network."""

    def discover(self) -> None:
        """Add the jobs that have become due, and that nobody else adds."""

    async def run(self, lease: Lease) -> None:
        """Do some or all of the job, and record that in the queue. It may be cancelled."""
        raise NotImplementedError

    def fail(self, lease: Lease, error: Exception) -> None:
        """Take the job out of the queue, since `run` raised this error."""
        raise NotImplementedError


class Worker:
    """Does one job at a time. Any number may run, in any processes.

    `network` returns the fingerprint of the network that the handlers judge with, and may block.
    """

    def __init__(
        self, store: Store, handlers: Sequence[JobHandler], network: Callable[[], str]
    ) -> None:
        self._store, self._handlers, self._network = store, handlers, network
        self._by_kind = {kind: handler for handler in handlers for kind in handler.kinds}
        self._woken = asyncio.Event()

    def wake(self) -> None:
        """Look for work now. Call this on the event loop."""
        self._woken.set()

    async def run(self) -> None:
        """Work until cancelled, and wait out any outage of the store or the engine."""
        is_down = False
        while True:
            try:
                while await self.step():
                    is_down = False
                is_down = False
            except Exception as error:
                if not is_down:
                    _log.warning("Reviews are waiting: %s", error, exc_info=not _is_outage(error))
                is_down = True
            await self._rest()

    async def step(self, subject: str | None = None) -> bool:
        """Work on the most urgent job, or else on this subject's. Return False if none is free."""
        lease = await asyncio.to_thread(self._claim, subject)
        if lease is None:
            return False
        handler = self._by_kind[lease.job.kind]
        try:
            await _first_of(handler.run(lease), self._hold(lease))
        except Exception as error:
            if _is_outage(error):
                raise
            # Damage is no fault in the program, and its owner is told of it.
            level = logging.INFO if isinstance(error, DamagedMatchError) else logging.ERROR
            _log.log(level, "The job for %s failed.", lease.job.subject, exc_info=error)
            await asyncio.to_thread(handler.fail, lease, error)
        finally:
            with suppress(StoreError):  # The lease will lapse by itself.
                await self._store.run_async(queue.release, lease)
        return True

    @cached_property
    def _claimant(self) -> Claimant:
        """Start the handlers first. After an error, the next use tries again."""
        network = self._network()
        for handler in self._handlers:
            handler.start(network)
        return Claimant(tuple(self._by_kind), network)

    def _claim(self, subject: str | None) -> Lease | None:
        claimant = self._claimant
        self._discover()
        return self._store.run(queue.claim, claimant, subject)

    def _discover(self) -> None:
        for handler in self._handlers:
            handler.discover()

    async def _hold(self, lease: Lease) -> None:
        """Renew the lease until it is lost, or until a more urgent job is waiting."""
        while True:
            await self._rest()
            if not await self._store.run_async(queue.renew, lease):
                return
            await asyncio.to_thread(self._discover)
            if await self._store.run_async(queue.has_more_urgent, lease):
                return

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL):
                await self._woken.wait()
        self._woken.clear()


def _is_outage(error: Exception) -> bool:
    """Return whether the fault is the store's or the engine's, and not the job's."""
    is_damage = isinstance(error, DamagedMatchError)
    return isinstance(error, StoreError | EngineFailedError) and not is_damage


async def _first_of(*awaitables: Awaitable[None]) -> None:
    """Run them until one ends, and raise what it raised."""
    tasks = [asyncio.ensure_future(each) for each in awaitables]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
