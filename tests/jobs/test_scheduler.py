"""The queries here stand still until they are cancelled, so that the order of events is sure."""

import asyncio
import threading
import time

import pytest

from gammonry.engine import Engine, SearchCancelled
from gammonry.jobs.scheduler import EngineFailedError, EngineScheduler, EngineStatus


async def warm_scheduler(make_engine=Engine):
    scheduler = EngineScheduler(make_engine)
    await scheduler.warm_up()
    return scheduler


def search_until_cancelled(started, cancel):
    started.set()
    deadline = time.monotonic() + 60
    while not cancel.is_set():
        assert time.monotonic() < deadline, "the search was never cancelled"
        time.sleep(0.001)
    raise SearchCancelled


def test_a_move_interrupts_a_hint_which_then_starts_again():
    started, order = threading.Event(), []

    def hint(_engine, cancel):
        order.append("hint")
        return "advice" if started.is_set() else search_until_cancelled(started, cancel)

    async def scenario():
        scheduler = await warm_scheduler()
        hinting = asyncio.create_task(scheduler.hint(hint))
        await asyncio.to_thread(started.wait)
        await scheduler.move(lambda *_: order.append("move"))
        return await hinting

    assert asyncio.run(scenario()) == "advice"
    assert order == ["hint", "move", "hint"]


def test_giving_up_on_a_hint_stops_its_search():
    started, cancels = threading.Event(), []

    def hint(_engine, cancel):
        cancels.append(cancel)
        search_until_cancelled(started, cancel)

    async def scenario():
        hinting = asyncio.create_task((await warm_scheduler()).hint(hint))
        await asyncio.to_thread(started.wait)
        hinting.cancel()
        await asyncio.wait([hinting])
        assert [cancel.is_set() for cancel in cancels] == [True]

    asyncio.run(scenario())


def test_a_query_waits_for_the_warm_up_and_runs_off_the_event_loop():
    async def scenario():
        scheduler = EngineScheduler(Engine)
        moving = asyncio.create_task(scheduler.move(lambda *_: threading.current_thread()))
        await asyncio.sleep(0)
        assert (scheduler.status, moving.done()) == (EngineStatus.WARMING_UP, False)
        await scheduler.warm_up()
        return await moving

    assert asyncio.run(scenario()) is not threading.current_thread()


def test_an_engine_that_cannot_start_fails_its_queries(tmp_path):
    async def scenario():
        scheduler = await warm_scheduler(lambda: Engine(weights=tmp_path / "lost.safetensors"))
        assert scheduler.status is EngineStatus.FAILED
        with pytest.raises(EngineFailedError, match=r"lost\.safetensors"):
            await scheduler.hint(lambda *_: None)

    asyncio.run(scenario())


def test_a_query_that_breaks_is_reported_until_one_works():
    async def scenario():
        scheduler = await warm_scheduler()
        statuses = scheduler.statuses()
        with pytest.raises(EngineFailedError):
            await scheduler.move(lambda *_: 1 / 0)
        assert await anext(statuses) == (EngineStatus.FAILED, "division by zero")
        await scheduler.move(lambda *_: None)
        assert await anext(statuses) == (EngineStatus.READY, None)

    asyncio.run(scenario())


def until_let_go(started, let_go, answer):
    def query(_engine, cancel):
        started.set()
        assert let_go.wait(60), "it was never let go"
        return "cancelled" if cancel.is_set() else answer

    return query


@pytest.mark.parametrize("kind", ["move", "hint"])
def test_a_quick_move_neither_waits_for_nor_interrupts_the_deep_level(kind):
    started, let_go = threading.Event(), threading.Event()

    async def scenario():
        scheduler = await warm_scheduler()
        query = until_let_go(started, let_go, "deep")
        thinking = asyncio.create_task(getattr(scheduler, kind)(query, is_deep=True))
        await asyncio.to_thread(started.wait)
        await scheduler.move(lambda *_: let_go.set())
        return await thinking

    assert asyncio.run(scenario()) == "deep"


def test_a_deep_move_interrupts_a_job_which_waits_until_it_is_made():
    started, order = threading.Event(), []

    def job(_engine, cancel):
        order.append("job")
        return "verdict" if started.is_set() else search_until_cancelled(started, cancel)

    def move(*_):
        time.sleep(0.05)
        order.append("move")

    async def scenario():
        scheduler = await warm_scheduler()
        working = asyncio.create_task(scheduler.job(job))
        await asyncio.to_thread(started.wait)
        await scheduler.move(move, is_deep=True)
        return await working

    assert asyncio.run(scenario()) == "verdict"
    assert order == ["job", "move", "job"]
