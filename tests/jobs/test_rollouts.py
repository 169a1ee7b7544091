import asyncio
import threading

import pytest

from gammonry.engine import Engine
from gammonry.jobs import rollouts
from gammonry.rules import GammonryError, Position


class Endless:
    """A rollout that only a cancel ends in a test's lifetime."""

    def __init__(self):
        self.ended = threading.Event()
        self.was_cancelled = False

    def __call__(self, engine, progress, cancel):
        try:
            return engine.rollout(
                Position.parse("6:2", "6:2"),
                cube=None,
                trials=1_000_000,
                progress=progress,
                cancel=cancel,
            )
        finally:
            self.was_cancelled = cancel.is_set()
            self.ended.set()


@pytest.fixture
def runner():
    return rollouts.RolloutRunner(lambda: Engine(threads=1))


def test_a_rollout_stops_when_its_asker_leaves(runner):
    async def leave(job):
        results = runner.results(job)
        assert (await anext(results)).trials < (await anext(results)).trials
        await results.aclose()
        await asyncio.to_thread(job.ended.wait)

    asyncio.run(leave(job := Endless()))
    assert job.was_cancelled


def test_a_rollout_ends_at_the_time_limit_with_its_result_so_far(runner, monkeypatch):
    async def trials():
        return [result.trials async for result in runner.results(Endless())]

    monkeypatch.setattr(rollouts, "LONGEST_SECONDS", -1)
    assert len(asyncio.run(trials())) == 1


def test_too_many_are_refused_until_one_leaves(runner, monkeypatch):
    async def crowd():
        first = runner.results(Endless())
        await anext(first)
        with pytest.raises(GammonryError, match="try again soon"):
            await anext(runner.results(Endless()))
        await first.aclose()
        later = runner.results(job := Endless())
        assert await anext(later)
        await later.aclose()
        await asyncio.to_thread(job.ended.wait)

    monkeypatch.setattr(rollouts, "MOST_AT_ONCE", 1)
    asyncio.run(crowd())
