"""The jobs of running one owner's rollouts, a turn at a time, and of passing on a verdict."""

import asyncio
import time

from gammonry.engine import Cancel, Engine, Rollout, SearchCancelled
from gammonry.engine.cancel import stopped_with
from gammonry.engine.rollout import DEEPER_PLY
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.jobs.worker import JobHandler
from gammonry.store import Store
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.jobs.queue import Lease
from gammonry.store.rollouts import changes, queueing, results, updates
from gammonry.store.rollouts.records import KeptRollout

TURN_SECONDS = 10.0
"""A turn ends with the first result after this long."""

_SAVE_SECONDS = 0.5
_REST = 3  # times as long as the update of one match took


class RolloutHandler(JobHandler):
    kinds = JobKind.ROLLOUT, JobKind.BACKGROUND_ROLLOUT

    def __init__(self, store: Store, scheduler: EngineScheduler) -> None:
        self._store, self._scheduler = store, scheduler
        self._number: int | None = None

    def start(self, network: str) -> None:
        self._store.run(queueing.restore_jobs)

    async def run(self, lease: Lease) -> None:
        store, owner = self._store, lease.job.owner
        self._number = number = await store.run_async(queueing.next_number, owner)
        if number and (kept := await store.run_async(results.find, owner, number)):
            await self._take_turn(lease, kept)
        await store.run_async(queueing.end_turn, owner)

    def fail(self, lease: Lease, error: Exception) -> None:
        if self._number is None:
            self._store.run(queue.finish, lease)
        else:
            self._store.run(changes.fail, lease.job.owner, self._number)

    async def _take_turn(self, lease: Lease, kept: KeptRollout) -> None:
        """Save as the trials mount up, and stop once the owner has another rollout to run first."""
        store, turn = self._store, _Turn(kept, lease.holder.network)
        saved, running = turn.latest, asyncio.create_task(self._scheduler.job(turn.run))
        try:
            while True:
                has_ended, _ = await asyncio.wait([running], timeout=_SAVE_SECONDS)
                if (latest := turn.latest) is not saved and latest:
                    await store.run_async(changes.save, lease, kept.number, *(saved := latest))
                if has_ended:
                    return running.result()
                if await store.run_async(queueing.next_number, kept.owner) != kept.number:
                    return None
        finally:
            running.cancel()


class RolloutUpdateHandler(JobHandler):
    kinds = (JobKind.ROLLOUT_UPDATE,)

    def __init__(self, store: Store) -> None:
        self._store = store

    def start(self, network: str) -> None:
        self._store.run(updates.restore_jobs)

    async def run(self, lease: Lease) -> None:
        for match_id, seqs in await self._store.run_async(updates.remaining, lease):
            started = time.monotonic()
            await self._store.run_async(updates.advance, lease, match_id, seqs)
            # SQLite's writers do not queue: they retry, and need the lock to be mostly free.
            await asyncio.sleep(_REST * (time.monotonic() - started))
        await self._store.run_async(updates.finish, lease)

    def fail(self, lease: Lease, error: Exception) -> None:
        """It is tried again when a worker next starts."""
        self._store.run(queue.finish, lease)


class _Turn:
    """Some of a rollout's trials. After a move or a hint it goes on from its latest result."""

    def __init__(self, kept: KeptRollout, network: str) -> None:
        self._plan, self._spent = kept.plan, 0.0
        self.latest: tuple[Rollout, float] | None = None
        """The result so far, and the seconds that all its trials took."""
        if kept.result and kept.network == network:  # Two networks' trials are never mixed.
            self.latest = kept.result, kept.seconds

    def run(self, engine: Engine, cancel: Cancel) -> None:
        situation, settings = self._plan.situation, self._plan.settings
        earlier, before = self.latest or (None, 0.0)
        ply = settings.ply
        if earlier and settings.begins_again(earlier):
            earlier, before, ply = None, 0.0, DEEPER_PLY
        started, spent, has_ended = time.monotonic(), self._spent, False

        def note(result: Rollout) -> None:
            nonlocal has_ended
            took = time.monotonic() - started
            self.latest, self._spent = (result, before + took), spent + took
            is_over = settings.is_finished(result) or settings.begins_again(result)
            if has_ended := is_over or self._spent >= TURN_SECONDS:
                stop.set()

        with stopped_with(cancel) as stop:
            result = engine.rollout(
                situation.position,
                situation.roll,
                cube=situation.cube_in_play,
                score=situation.score,
                trials=settings.trials,
                truncate=settings.truncate,
                ply=ply,
                plays=self._plan.plays,
                seed=settings.seed,
                stop_early=False,
                resume=earlier.sums if earlier else None,
                progress=note,
                cancel=stop,
            )
        if cancel.is_set() and not has_ended:
            raise SearchCancelled("the rollout was interrupted")
        if not has_ended:  # It had all its trials already, and is saved again as finished.
            note(result)
