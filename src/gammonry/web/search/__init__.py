"""Search and progress."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.search import api, pages


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in pages, api:
        router.include_router(part.routes(services))
    return router
