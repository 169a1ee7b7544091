"""The analysis board, and the routes behind every page's analysis panel and position menu."""

from fastapi import APIRouter

from gammonry.web.analysis import board, positions, thinking
from gammonry.web.core.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in (board, positions, thinking):
        router.include_router(part.routes(services))
    return router
