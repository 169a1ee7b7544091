"""The analysis board, and the routes behind every page's analysis panel and position menu."""

from fastapi import APIRouter

from gammonry.web.analysis import api, pages
from gammonry.web.core.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in (pages, api):
        router.include_router(part.routes(services))
    return router
