"""Signing in, and the administrator's pages."""

from fastapi import APIRouter

from gammonry.web.services import Services


def routes(services: Services) -> APIRouter:
    return APIRouter()
