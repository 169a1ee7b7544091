"""Puts a route under one of the club's limits: `@router.get(path, dependencies=costing(limit))`."""

from fastapi import params
from starlette.requests import HTTPConnection

from gammonry.club.limits import Limit
from gammonry.web.core.access import Anyone, address_of, services_of


def costing(limit: Limit) -> list[params.Depends]:
    """A stranger is counted by address."""

    def pay(connection: HTTPConnection, person: Anyone) -> None:
        services = services_of(connection)
        if services.is_club:
            limit.spend(services.store, person.number if person else address_of(connection))

    return [params.Depends(pay)]
