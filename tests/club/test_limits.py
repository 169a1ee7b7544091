import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from gammonry.club.limits import (
    HOUR,
    THINKING_AT_ONCE,
    THINKING_IN_LINE,
    EngineShares,
    Limit,
    OverLimitError,
)
from gammonry.store.accounts import rate_limits


def test_an_allowance_runs_out_and_comes_back_evenly(store, monkeypatch):
    now = 1.8e9
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: now))
    posts = Limit("posts", 7, 70, "too many posts")
    for _ in range(7):
        posts.spend(store, 1)
    with pytest.raises(OverLimitError, match=r"too many posts: try again in 1[01] s"):
        posts.spend(store, 1)
    posts.spend(store, 2)
    Limit("other things", 1, 70, "").spend(store, 1)
    now += 20
    store.run(rate_limits.forget_whole_allowances)
    with pytest.raises(OverLimitError):
        posts.spend(store, 1, 3)
    posts.spend(store, 1, 2)
    now += HOUR  # which saves up no more than the whole
    posts.spend(store, 1, 7)
    with pytest.raises(OverLimitError):
        posts.spend(store, 1)


def test_requests_that_race_get_no_more_than_the_limit(store):
    with ThreadPoolExecutor(8) as pool:
        tries = [pool.submit(Limit("posts", 5, HOUR, "").spend, store, 1) for _ in range(16)]
    assert sorted(type(each.exception()).__name__ for each in tries) == (
        ["NoneType"] * 5 + ["OverLimitError"] * 11
    )


def test_a_members_backlog_does_not_hold_up_another():
    shares, thinking, release = EngineShares(), [], asyncio.Event()

    async def think(member):
        async with shares.turn(member):
            thinking.append(member)
            await release.wait()

    async def scenario():
        tasks = [asyncio.create_task(think(member)) for member in [1] * THINKING_IN_LINE + [2]]
        await asyncio.sleep(0)
        assert thinking == [1] * THINKING_AT_ONCE + [2]
        with pytest.raises(OverLimitError, match="your other requests"):
            await think(1)
        tasks.pop(5).cancel()
        release.set()
        await asyncio.gather(*tasks, think(1))
        assert thinking.count(1) == THINKING_IN_LINE

    asyncio.run(scenario())
