import asyncio
import threading
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from itertools import groupby

import pytest

from gammonry.analysis.bulk import engine_for
from gammonry.jobs.background import background_worker
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.jobs.worker import JobHandler, Worker
from gammonry.library import importing
from gammonry.rules import Terms
from gammonry.store import Store, StoreError, data_folder
from gammonry.store.jobs import queue
from gammonry.store.jobs.queue import Job
from gammonry.store.library import listing
from gammonry.store.matches.queries import find_match
from gammonry.store.matches.tables import actions
from gammonry.store.review import findings, scheduling
from gammonry.store.review.progress import Progress, Stage, review_progress
from tests.support.matches import SEATS
from tests.support.reviews import (
    BLUNDER,
    claim,
    do_first_passes,
    play_here,
    short_game,
    short_match,
)

PLIES = 0, 1


class Slow:
    """The real engine, whose searches at one depth wait until they are cancelled or let go."""

    def __init__(self, ply):
        self._ply, self.begun, self.let_go = ply, threading.Event(), threading.Event()

    def __getattr__(self, name):
        return getattr(engine_for(0, 1), name)

    def plays(self, *arguments, cancel=None, **options):
        if cancel and options["ply"] == self._ply:
            self.begun.set()
            while not (cancel.is_set() or self.let_go.wait(0.005)):
                pass
            options["ply"] += cancel.is_set()  # only a search notices a cancel
        return engine_for(0, 1).plays(*arguments, cancel=cancel, **options)


@pytest.fixture
def sqlite():
    with closing(Store.open(data_folder())) as store:
        yield store


async def warm_scheduler(engine=None):
    scheduler = EngineScheduler(lambda: engine or engine_for(0, 1))
    await scheduler.warm_up()
    return scheduler


@asynccontextmanager
async def running(store, scheduler):
    worker = background_worker(store, scheduler, PLIES)
    task = asyncio.create_task(worker.run())
    try:
        async with asyncio.timeout(120):
            yield worker
    finally:
        task.cancel()
        await asyncio.wait([task])


async def until(worker, is_so):
    while not is_so():
        worker.wake()
        await asyncio.sleep(0.02)


def imported(store, transcript):
    return store.run(find_match, importing.add(store, transcript).id)


def stage(store, match):
    return store.run(review_progress, match).stage


def test_every_first_pass_comes_before_any_second(store):
    played = play_here(store, Terms(5), short_game(Terms(5)), SEATS)
    matches = [played, imported(store, short_match(2))]

    async def story():
        worker, seen = background_worker(store, await warm_scheduler(), PLIES), []
        while await worker.step():
            seen.append([stage(store, match).value for match in matches])
        return seen

    assert [stages for stages, _ in groupby(asyncio.run(story()))] == [
        ["deepening", "waiting"],
        ["deepening", "deepening"],
        ["done", "deepening"],
        ["done", "done"],
    ]
    assert store.run(findings.decision, played, BLUNDER).judgement.ply == 1


def next_match(store):
    lease = claim(store, *scheduling.REVIEW_KINDS)
    store.run(queue.release, lease)
    return scheduling.match_id_of(lease.job)


def test_a_watched_review_goes_first_for_a_while_but_never_before_a_first_pass(store, monkeypatch):
    watched, newer = imported(store, short_match()), imported(store, short_match(2))
    store.run(scheduling.watch, watched)
    assert next_match(store) == watched.id
    do_first_passes(store)
    assert next_match(store) == watched.id
    newest = imported(store, short_match(3))
    assert next_match(store) == newest.id
    do_first_passes(store)
    store.run(scheduling.watch, newer)
    assert next_match(store) == newer.id
    monkeypatch.setattr(scheduling, "_WATCHED_FOR", timedelta())
    store.run(scheduling.resume, engine_for(0, 1).network)
    assert next_match(store) == newest.id


def test_watching_a_review_interrupts_the_second_pass_of_another(sqlite):
    old, new = imported(sqlite, short_match()), imported(sqlite, short_match(2))
    do_first_passes(sqlite)
    lease = claim(sqlite, *scheduling.REVIEW_KINDS)
    assert scheduling.match_id_of(lease.job) == new.id
    assert not sqlite.run(queue.has_more_urgent, lease)
    sqlite.run(scheduling.watch, old)
    assert sqlite.run(queue.has_more_urgent, lease)


def test_a_damaged_match_is_marked_and_the_others_go_on(sqlite):
    sound, damaged = imported(sqlite, short_match()), imported(sqlite, short_match(2, 7))
    with sqlite.transaction() as connection:
        this = actions.update().filter_by(match_number=damaged.number, seq=BLUNDER)
        connection.execute(this.values(detail="24/1"))

    async def story():
        async with running(sqlite, await warm_scheduler()) as worker:
            await until(worker, lambda: stage(sqlite, sound) is Stage.DONE)

    asyncio.run(story())
    assert "is damaged" in str(sqlite.run(review_progress, damaged).failure)
    assert [entry.progress.stage for entry in sqlite.run(listing.list_matches).entries] == [
        "failed",
        "done",
    ]


def test_moves_and_hints_interrupt_a_review_and_stopping_gives_it_back(sqlite):
    match, engine = imported(sqlite, short_match()), Slow(PLIES[0])

    async def story():
        scheduler = await warm_scheduler(engine)
        async with running(sqlite, scheduler) as worker:
            for ask in scheduler.move, scheduler.hint:
                await until(worker, engine.begun.is_set)
                assert await ask(lambda *_: engine.begun.clear() or "at once") == "at once"
            await until(worker, engine.begun.is_set)

    asyncio.run(story())
    assert sqlite.run(review_progress, match) == Progress(1)
    assert scheduling.match_id_of(claim(sqlite).job) == match.id


def test_a_second_pass_gives_way_to_a_new_match(sqlite):
    old, engine = imported(sqlite, short_match()), Slow(PLIES[1])
    do_first_passes(sqlite)

    async def story():
        async with running(sqlite, await warm_scheduler(engine)) as worker:
            await until(worker, engine.begun.is_set)
            new = imported(sqlite, short_match(2))
            await until(worker, lambda: stage(sqlite, new) is Stage.DEEPENING)
            assert stage(sqlite, old) is Stage.DEEPENING
            engine.let_go.set()
            await until(worker, lambda: stage(sqlite, old) is Stage.DONE)

    asyncio.run(story())


def test_a_review_outlasts_an_outage_in_its_midst(sqlite, monkeypatch):
    match, engine = imported(sqlite, short_match()), Slow(PLIES[0])
    refusals = []

    def refuse():
        refusals.append(None)
        raise StoreError("the database is not answering")

    async def story():
        async with running(sqlite, await warm_scheduler(engine)) as worker:
            await until(worker, engine.begun.is_set)
            with monkeypatch.context() as outage:
                outage.setattr(sqlite, "transaction", refuse)
                engine.let_go.set()
                await until(worker, lambda: len(refusals) > 4)
            await until(worker, lambda: stage(sqlite, match) is Stage.DONE)

    asyncio.run(story())
    assert sqlite.run(findings.load, match).mistakes()[0].seq == BLUNDER


def test_a_new_kind_of_job_needs_only_a_handler_and_stops_when_cancelled(sqlite):
    events = []

    class Endless(JobHandler):
        kinds = ("rollout",)

        async def run(self, lease):
            events.append(lease.job.subject)
            try:
                await asyncio.Event().wait()
            finally:
                events.append("stopped")

    async def story():
        worker = Worker(sqlite, [Endless()], lambda: "any")
        sqlite.run(queue.enqueue, [Job("rollout 1", "rollout", 0, priority=1)])
        working = asyncio.create_task(worker.step())
        await until(worker, lambda: events)
        sqlite.run(queue.cancel, ["rollout 1"])
        await until(worker, working.done)
        return await working, await worker.step()

    assert asyncio.run(story()) == (True, False)
    assert events == ["rollout 1", "stopped"]
