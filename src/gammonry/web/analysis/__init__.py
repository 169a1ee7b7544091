"""The analysis board."""

from fastapi import APIRouter

from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    return APIRouter()
