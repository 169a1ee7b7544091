"""The first pass over stored matches, for a command that waits until it is done."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import sleep

from gammonry.analysis import Review
from gammonry.analysis.bulk import Job
from gammonry.store import DamagedMatchError, MatchRecord, Store, StoreError
from gammonry.store.matches.practice import first_attempts
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.records import reading
from gammonry.store.review import findings
from gammonry.store.review import queue as review_queue
from gammonry.store.review.queue import LEASE, Claim, Progress, Queue, Stage

Held = tuple[MatchRecord, Claim]
Reviewing = Callable[[Iterable[tuple[Held, Job]]], Iterable[tuple[Held, Review | None]]]

_PAUSE = 0.25  # seconds between looks at a review that another process is doing


def work_off(
    store: Store, match_ids: Sequence[str], reviewing: Reviewing
) -> Iterator[tuple[str, Progress]]:
    """Each match as its first pass ends or fails, whichever process did it."""
    queue = Queue(store)
    queue.discover()
    waiting = dict.fromkeys(match_ids)

    def settled(ids: Iterable[str]) -> Iterator[tuple[str, Progress]]:
        for match_id in ids:
            match = store.run(find_match, match_id)
            progress = store.run(review_queue.progress, match) if match else Progress()
            if progress.stage is not Stage.WAITING:
                del waiting[match_id]
                yield match_id, progress

    with _holding(queue):
        yield from settled(list(waiting))
        while waiting:
            for (match, claim), review in reviewing(_jobs(store, queue, list(waiting))):
                assert review
                store.run(findings.save, match, claim, claim.games[-1], review.findings)
                queue.release(claim)
                yield from settled([match.id])
            yield from settled(list(waiting))
            if waiting:
                sleep(_PAUSE)
                queue.discover()


def _jobs(store: Store, queue: Queue, match_ids: Iterable[str]) -> Iterator[tuple[Held, Job]]:
    for match_id in match_ids:
        if claim := queue.claim(Stage.WAITING, match_id):
            try:
                if match := store.run(find_match, match_id):
                    attempts = store.run(first_attempts, match)
                    job = Job(match.terms, store.run(load_actions, match), claim.games, attempts)
                    with reading(match_id):
                        job.story()
                    yield (match, claim), job
            except DamagedMatchError as error:
                queue.release(claim, str(error))


@contextmanager
def _holding(queue: Queue) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 5):
            with suppress(StoreError):
                queue.renew()

    renewing = threading.Thread(target=renew, name="leases", daemon=True)
    renewing.start()
    try:
        yield
    finally:
        done.set()
        renewing.join()
        with suppress(StoreError):  # they will lapse by themselves
            queue.release()
