"""One match's review."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.review import api, pages


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in (pages, api):
        router.include_router(part.routes(services))
    return router
