"""The analysis board, and the routes behind every page's analysis panel and position menu."""

from fastapi import APIRouter

from gammonry.web.analysis import positions, thinking
from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in (positions, thinking):
        router.include_router(part.routes(services))
    return router
