"""Quizzes, cards and collections."""

from fastapi import APIRouter

from gammonry.web.core.services import Services
from gammonry.web.study import api, collections, pages


def routes(services: Services) -> APIRouter:
    router = APIRouter()
    for part in pages, api, collections:
        router.include_router(part.routes(services))
    return router
