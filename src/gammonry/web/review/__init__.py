"""The list of matches, import, export and the review."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, FastAPI

from gammonry.jobs.background import WorkerProcess, background_worker
from gammonry.web.core.services import Services
from gammonry.web.review import downloads, matches, reviewing


def routes(services: Services) -> APIRouter:
    worker = (
        WorkerProcess()
        if services.is_club
        else background_worker(services.store, services.scheduler)
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        working = asyncio.create_task(worker.run())
        yield
        working.cancel()
        with suppress(asyncio.CancelledError):
            await working

    router = APIRouter(lifespan=lifespan)
    router.include_router(matches.routes(services, worker.wake))
    router.include_router(reviewing.routes(services, worker.wake))
    router.include_router(downloads.routes(services))
    return router
