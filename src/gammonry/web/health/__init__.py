"""The routes that say how the server is, for a proxy, a monitor or the playing page."""

from typing import Literal

from fastapi import APIRouter

from gammonry.jobs.scheduler import EngineStatus
from gammonry.store.accounts import links
from gammonry.web.core.access import Anyone
from gammonry.web.core.models import Model
from gammonry.web.core.services import Services


class Health(Model):
    database: Literal["ok"] = "ok"
    engine: EngineStatus


class EngineReport(Model):
    """`reason` says why the engine has failed."""

    status: EngineStatus
    reason: str | None


def routes(services: Services) -> APIRouter:
    scheduler, router = services.scheduler, APIRouter(prefix="/api")

    @router.get("/health")
    def health(_: Anyone) -> Health:
        """Say whether this process can read the database, and how its engine is."""
        services.store.run(links.has_administrator)
        return Health(engine=scheduler.status)

    @router.get("/engine")
    async def engine_status(_: Anyone) -> EngineReport:
        return EngineReport(status=scheduler.status, reason=scheduler.reason)

    return router
