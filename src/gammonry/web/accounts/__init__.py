"""Signing in, and the administrator's page. Without a club there are none of these routes."""

from fastapi import APIRouter

from gammonry.web.accounts import administration, api, pages
from gammonry.web.core.services import Services


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    if services.is_club:
        for part in pages, api, administration:
            router.include_router(part.routes(services))
    return router
