"""The job of judging a post in the feed again, after the network has changed."""

import asyncio
from contextlib import suppress
from functools import partial

from gammonry.jobs.scheduler import EngineScheduler
from gammonry.jobs.worker import JobHandler
from gammonry.store import LOCAL, Store
from gammonry.store.feed import posts
from gammonry.store.feed.posts import NotInFeedError
from gammonry.store.feed.verdict import Verdict
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import PRIORITIES, JobKind
from gammonry.store.jobs.queue import Job, Lease
from gammonry.study.feed import verdicts

_KIND = JobKind.REDO_POST
_PREFIX = "post "


class PostHandler(JobHandler):
    kinds = (_KIND,)

    def __init__(self, store: Store, scheduler: EngineScheduler) -> None:
        self._store, self._scheduler = store, scheduler

    def start(self, network: str) -> None:
        job = partial(Job, kind=_KIND.value, owner=LOCAL, priority=PRIORITIES[_KIND])
        with self._store.transaction() as connection:
            queue.cancel_kind(connection, _KIND.value)  # They may be for another network.
            numbers = posts.outdated(connection, network)
            wanted = [job(f"{_PREFIX}{each}", rank=each, network=network) for each in numbers]
            queue.enqueue(connection, wanted)

    async def run(self, lease: Lease) -> None:
        number = int(lease.job.subject.removeprefix(_PREFIX))
        with suppress(NotInFeedError):  # The post has been deleted meanwhile.
            situation, earlier = await self._store.run_async(posts.verdict_of, number)
            if earlier.network != lease.holder.network:
                search = partial(verdicts.search, situation=situation, including=earlier.positions)
                verdict = await self._scheduler.job(search)
                await asyncio.to_thread(self._save, lease, number, verdict)
        await self._store.run_async(queue.finish, lease)

    def fail(self, lease: Lease, error: Exception) -> None:
        """The post keeps its old verdict, and is tried again when a worker next starts."""
        self._store.run(queue.finish, lease)

    def _save(self, lease: Lease, number: int, verdict: Verdict) -> None:
        with self._store.transaction() as connection:
            if queue.renew(connection, lease):
                posts.rejudge(connection, number, verdict)
