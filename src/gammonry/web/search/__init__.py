"""Search and progress."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.search import progress, results


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    router.include_router(results.routes(services))
    router.include_router(progress.routes(services))
    return router
