"""The route that a proxy or a monitor asks."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from gammonry.jobs.scheduler import EngineStatus
from gammonry.store.accounts import links
from gammonry.web.core.access import Anyone
from gammonry.web.core.services import Services


class Health(BaseModel):
    database: Literal["ok"] = "ok"
    engine: EngineStatus


def routes(services: Services) -> APIRouter:
    router = APIRouter()

    @router.get("/api/health", responses={503: {"description": "The database is not answering"}})
    def health(_: Anyone) -> Health:
        """Whether this process can read the database, and how its engine is."""
        services.store.run(links.has_administrator)
        return Health(engine=services.scheduler.status)

    return router
