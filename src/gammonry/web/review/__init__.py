"""The list of matches, import, export and the review."""

from fastapi import APIRouter

from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    return APIRouter()
