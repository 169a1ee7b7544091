"""The first pass over some stored matches, for a command that waits until it is done."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack

from gammonry.analysis import Review, bulk
from gammonry.analysis.bulk import ReviewRequest
from gammonry.engine import Cancel, Engine
from gammonry.engine.cluster import workers
from gammonry.jobs.scheduler import EngineFailedError
from gammonry.jobs.worker import JobHandler, Worker
from gammonry.rules import GammonryError
from gammonry.store import MatchRecord, Store
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.jobs.queue import Lease
from gammonry.store.matches.practice import first_attempts
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.records import reading
from gammonry.store.review import findings, scheduling
from gammonry.store.review.progress import Progress, Stage, review_progress

_PAUSE = 0.5  # seconds between looks at a review that another process is doing


def run_first_passes(
    store: Store,
    match_ids: Sequence[str],
    on_ended: Callable[[str, Progress], None],
    *,
    ply: int,
    threads: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> None:
    """Call `on_ended` as each match's first pass ends or fails, whichever process did it.

    `scheduler` is the address of a Dask cluster. Without one, `on_progress` is told how much of the
    present match is done.
    """
    # The cluster is closed before the pool, which ends the threads that wait for it.
    with ExitStack() as pools, workers(scheduler, 1) as cluster:

        def review(request: ReviewRequest, cancel: Cancel) -> Review:
            if scheduler is not None:
                return bulk.review_on(cluster, request, ply)
            return bulk.review_here(request, ply, False, threads, on_progress, cancel)

        count = 1 if scheduler is None else cluster.capacity  # Here, one match uses all threads.
        handler = _WholeMatchHandler(store, review, pools.enter_context(ThreadPoolExecutor(count)))
        network = Engine().network
        team = [Worker(store, [handler], lambda: network) for _ in range(count)]
        asyncio.run(_work_through(store, team, match_ids, on_ended))


async def _work_through(
    store: Store,
    team: Sequence[Worker],
    match_ids: Iterable[str],
    on_ended: Callable[[str, Progress], None],
) -> None:
    waiting = dict.fromkeys(match_ids)

    async def work(worker: Worker, shared: Iterator[str]) -> None:
        for match_id in shared:
            await worker.step(scheduling.subject_of(match_id))
            progress = await asyncio.to_thread(_progress, store, match_id)
            if progress.stage is not Stage.WAITING:
                del waiting[match_id]
                on_ended(match_id, progress)

    while waiting:
        await store.run_async(scheduling.discover)
        shared = iter(list(waiting))
        await asyncio.gather(*(work(worker, shared) for worker in team))
        if waiting:
            await asyncio.sleep(_PAUSE)


def _progress(store: Store, match_id: str) -> Progress:
    with store.transaction() as connection:
        match = find_match(connection, match_id)
        return review_progress(connection, match) if match else Progress()


class _WholeMatchHandler(JobHandler):
    """Searches and saves a match in one piece, which is quicker than a game at a time."""

    kinds = (JobKind.FIRST_PASS,)

    def __init__(
        self, store: Store, review: Callable[[ReviewRequest, Cancel], Review], pool: Executor
    ) -> None:
        self._store, self._review, self._pool = store, review, pool

    async def run(self, lease: Lease) -> None:
        store, games = self._store, lease.job.steps_left
        match = await store.run_async(find_match, scheduling.match_id_of(lease.job))
        if match is None:
            await store.run_async(queue.finish, lease)
            return
        request, cancel = await asyncio.to_thread(self._request, match, games), Cancel()
        try:
            review = await asyncio.wrap_future(self._pool.submit(self._review, request, cancel))
        except GammonryError as error:  # A cluster that gives up is no fault of the match.
            raise EngineFailedError(error.reason) from error
        finally:
            cancel.set()
        await store.run_async(findings.save, match, lease, games[-1], review.findings)

    def fail(self, lease: Lease, error: Exception) -> None:
        self._store.run(scheduling.fail, lease, error)

    def _request(self, match: MatchRecord, games: range) -> ReviewRequest:
        with self._store.transaction() as connection:
            actions, attempts = load_actions(connection, match), first_attempts(connection, match)
        request = ReviewRequest(match.terms, actions, games, attempts)
        with reading(match.id):
            request.story()  # Damage must show here, and not on the cluster.
        return request
