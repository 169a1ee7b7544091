"""Links to a match between people."""

from fastapi import APIRouter

from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    return APIRouter()
