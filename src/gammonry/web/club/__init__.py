"""The club's lobby, ladder, profiles and tournaments."""

from fastapi import APIRouter

from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    return APIRouter()
