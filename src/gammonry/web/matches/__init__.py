"""Starting a match, the page on which it is played, and its socket."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.matches import api, pages


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in pages, api:
        router.include_router(part.routes(services))
    return router
