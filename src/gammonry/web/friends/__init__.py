"""Links to a match between people, and the list of one's own such matches."""

from fastapi import APIRouter

from gammonry.web.friends import api, pages
from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    router.include_router(api.routes(services))
    router.include_router(pages.routes(services))
    return router
