"""Runs the engine away from the event loop, with moves before hints and hints before jobs."""

import asyncio
import gc
import logging
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum
from functools import cached_property
from typing import TypeVar

from gammonry.engine import Cancel, Engine, SearchCancelled
from gammonry.engine.stand_in import StandIn, stand_in_for
from gammonry.rules import GammonryError, Position
from gammonry.text import Message

T = TypeVar("T")
Query = Callable[[Engine, Cancel], T]

_log = logging.getLogger(__name__)


class EngineStatus(Enum):
    WARMING_UP = "warming up"
    READY = "ready"
    FAILED = "failed"


class EngineFailedError(GammonryError):
    """The engine could not start, or broke in the middle of a query."""


class EngineScheduler:
    """One engine for all matches. Cancelling a task that awaits a query stops its search."""

    def __init__(self, make_engine: Callable[[], Engine]) -> None:
        self.status = EngineStatus.WARMING_UP
        self.reason: str | None = None
        self._make_engine = make_engine
        self._engine: Engine | None = None
        self._stand_in: Future[StandIn | None] = _running()
        self._status_changed = asyncio.Event()
        self._one_move, self._one_hint = asyncio.Lock(), asyncio.Lock()
        self._one_deep_move = asyncio.Lock()
        self._running_hint, self._running_job = Cancel(), Cancel()

    @cached_property
    def network(self) -> str:
        """The network's fingerprint, which needs no warm-up. The first time, this blocks."""
        return self._make_engine().network

    async def warm_up(self) -> None:
        """Get ready for a match's first play, then for searches, and last for rollouts."""
        searching: Future[Engine] = _running()
        finished: Future[None] = _running()

        def work() -> None:
            try:
                engine = self._make_engine()
                self._stand_in.set_result(stand_in := stand_in_for(engine))
                if stand_in:  # No hint should wait while the rollouts are compiled.
                    engine.cube(Position.opening(), ply=0)
                    searching.set_result(engine)
                engine.warm_up()
                # The compiler leaves so many objects that visiting them is a 0.1 s pause.
                gc.collect()
                gc.freeze()
                if not searching.done():
                    searching.set_result(engine)
                finished.set_result(None)
            except Exception as error:
                if not self._stand_in.done():
                    self._stand_in.set_result(None)
                (finished if searching.done() else searching).set_exception(error)

        # Compiling cannot be interrupted, and Ctrl-C must not wait for it: hence a daemon.
        threading.Thread(target=work, name="warm-up", daemon=True).start()
        try:
            self._engine = await asyncio.wrap_future(searching)
            self._report(EngineStatus.READY)
            await asyncio.wrap_future(finished)
        except Exception as error:
            self._fail(error)

    async def stand_in(self) -> StandIn | None:
        """What can make a first play while the search is being compiled, or else None."""
        stand_in = await asyncio.wrap_future(self._stand_in)
        return stand_in if self.status is EngineStatus.WARMING_UP else None

    async def statuses(self) -> AsyncIterator[tuple[EngineStatus, str | None]]:
        """Yield the status now and whenever it changes, with the reason for a failure."""
        while True:
            changed = self._status_changed
            yield self.status, self.reason
            await changed.wait()

    async def move(self, query: Query[T], *, is_deep: bool = False) -> T:
        """Answer a query for the computer's turn, interrupting any hint.

        One at the deep level can take seconds, so the others do not wait for it.
        """
        async with self._one_deep_move if is_deep else self._one_move:
            self._running_hint.set()
            self._running_job.set()
            return await self._run(query, Cancel())

    async def hint(self, query: Query[T], *, is_deep: bool = False) -> T:
        """Answer a query once no move is waiting, and start again if one interrupts.

        One at the deep level runs on beside the moves, or in a busy club it would never end.
        It gives the engine's threads only short tasks, so no move waits long for them.
        """
        async with self._one_hint:
            self._running_job.set()
            while True:
                async with self._one_deep_move, self._one_move:
                    cancel = Cancel()
                    if not is_deep:
                        self._running_hint = cancel
                with suppress(SearchCancelled):
                    return await self._run(query, cancel)

    async def job(self, query: Query[T]) -> T:
        """Answer a query once no move or hint is waiting, and start again if one interrupts."""

        def guarded(engine: Engine, cancel: Cancel) -> T:
            try:
                return query(engine, cancel)
            except GammonryError:
                raise
            except Exception as error:  # One odd job is no reason to call the engine broken.
                raise GammonryError(repr(error)) from error

        while True:
            async with self._one_hint, self._one_deep_move, self._one_move:
                cancel = self._running_job = Cancel()
            with suppress(SearchCancelled):
                return await self._run(guarded, cancel)

    async def _run(self, query: Query[T], cancel: Cancel) -> T:
        while self.status is EngineStatus.WARMING_UP:
            await self._status_changed.wait()
        if self._engine is None:
            raise self._failure()
        try:
            answer = await asyncio.to_thread(query, self._engine, cancel)
        except (SearchCancelled, GammonryError):
            raise
        except Exception as error:
            self._fail(error)
            raise self._failure() from error
        finally:
            cancel.set()  # If our caller was cancelled, the thread is still searching.
        self._report(EngineStatus.READY)
        return answer

    def _failure(self) -> EngineFailedError:
        return EngineFailedError(Message("the engine failed: %(reason)s", reason=self.reason))

    def _fail(self, error: Exception) -> None:
        _log.error("The engine failed.", exc_info=error)
        self._report(EngineStatus.FAILED, str(error).strip().split("\n")[0] or type(error).__name__)

    def _report(self, status: EngineStatus, reason: str | None = None) -> None:
        if (status, reason) != (self.status, self.reason):
            self.status, self.reason = status, reason
            self._status_changed.set()
            self._status_changed = asyncio.Event()


def _running() -> Future[T]:
    """Return a future that goes on when a task that awaits it is cancelled."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()
    return future
