"""Search and progress."""

from fastapi import APIRouter

from gammonry.web.search import progress, results
from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    router.include_router(results.routes(services))
    router.include_router(progress.routes(services))
    return router
