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
