"""The feed."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.feed import api, pages


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    router.include_router(pages.routes(services))
    router.include_router(api.routes(services))
    return router
