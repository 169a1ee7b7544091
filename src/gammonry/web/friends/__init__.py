"""Links to an online match, and the list of one's own online matches."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.friends import api, pages, watching


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in api, pages, watching:
        router.include_router(part.routes(services))
    return router
