"""The feed."""

from fastapi import APIRouter

from gammonry.web.feed import api, pages
from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    router.include_router(pages.routes(services))
    router.include_router(api.routes(services))
    return router
