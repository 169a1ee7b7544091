import asyncio
from contextlib import closing

from gammonry.jobs.background import WorkerProcess
from gammonry.library import importing
from gammonry.store import Store, data_folder
from gammonry.store.library import listing
from gammonry.store.review.progress import Stage
from tests.support.reviews import short_match


def test_a_worker_process_reviews_what_the_store_holds():
    async def story(store):
        worker = WorkerProcess()
        running = asyncio.create_task(worker.run())
        try:
            async with asyncio.timeout(300):
                while store.run(listing.list_matches).entries[0].progress.stage is Stage.WAITING:
                    worker.wake()
                    await asyncio.sleep(0.1)
        finally:
            running.cancel()
            await asyncio.wait([running])

    with closing(Store.open(data_folder())) as store:
        importing.add(store, short_match())
        asyncio.run(story(store))
        assert store.run(listing.list_matches).entries[0].progress.first == 1
