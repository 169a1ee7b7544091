import asyncio
from contextlib import closing, suppress

import pytest

from gammonry.store import Store, StoreError
from gammonry.store.db.wakeups import notify


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 60))


def tell(store, *topics, fail=False):
    with suppress(KeyError), store.transaction() as connection:
        for topic in topics:
            notify(connection, topic)
        if fail:
            raise KeyError


def test_only_a_commit_wakes_and_only_its_topic(store):
    async def scenario():
        wakeups = store.wakeups
        with wakeups.subscribe("last") as last:
            tell(store, "last")
            await last()  # by now we are listening
            with wakeups.subscribe("a") as a, wakeups.subscribe("b") as b:
                waiting = asyncio.create_task(a())
                tell(store, "a", fail=True)
                await asyncio.to_thread(tell, store, "b")
                await b()
                assert not waiting.done()
                tell(store, "a")
                await waiting

    run(scenario())


def test_another_store_is_woken_and_again_after_an_outage(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("GAMMONRY_DATABASE", postgres.new_database())

    async def scenario(ours, theirs):
        with ours.wakeups.subscribe("match") as woken:
            await woken()  # on connecting
            tell(theirs, "match")
            await woken()
            postgres.stop()
            try:
                with pytest.raises(StoreError, match="not answering"):
                    tell(theirs, "match")
            finally:
                postgres.start()
            await woken()  # though nothing was notified
            tell(theirs, "match")
            await woken()

    with closing(Store.open(tmp_path)) as ours, closing(Store.open(tmp_path)) as theirs:
        run(scenario(ours, theirs))
