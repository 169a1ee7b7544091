"""The club's lobby, ladder, profiles and tournaments."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from gammonry.club.results import count_results_forever
from gammonry.web.club import lobby, members, tournaments
from gammonry.web.core.services import Services


def routes(services: Services) -> APIRouter:
    if not services.is_club:
        return APIRouter()

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        keeping = asyncio.create_task(count_results_forever(services.store))
        yield
        keeping.cancel()

    router = APIRouter(lifespan=lifespan, responses={"4XX": {"description": "Refused"}})
    for part in lobby, members, tournaments:
        router.include_router(part.routes(services))
    return router
