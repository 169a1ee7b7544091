"""Who may read through all their decisions, and how often."""

from typing import Annotated

from fastapi import Depends, Request

from gammonry.club import limits
from gammonry.web.core.access import Member, Person, spend


async def _searching(request: Request, person: Member) -> Person:
    await spend(request, person, limits.SEARCHES)
    return person


async def _exporting(request: Request, person: Member) -> Person:
    await spend(request, person, limits.SEARCH_EXPORTS)
    return person


Searching = Annotated[Person, Depends(_searching)]
Exporting = Annotated[Person, Depends(_exporting)]
