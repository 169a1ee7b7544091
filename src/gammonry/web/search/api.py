"""A search's export, saved searches, and a member's own names."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import StreamingResponse

from gammonry.club import limits
from gammonry.library.search import all_hits
from gammonry.library.spreadsheet import as_csv
from gammonry.store.library import names
from gammonry.store.search import saved
from gammonry.store.search.filters import Filter
from gammonry.text import gettext
from gammonry.web.core.access import Member
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services
from gammonry.web.search.models import LONGEST_NAME, NewSavedSearch, OwnNames


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(prefix="/api")
    searching = rate_limited(limits.SEARCHES)

    @router.get(
        "/search.csv",
        response_class=StreamingResponse,
        responses={200: {"content": {"text/csv": {}}}},
        dependencies=rate_limited(limits.SEARCH_EXPORTS),
    )
    def export_search(request: Request, person: Member) -> StreamingResponse:
        """Give every hit. The filters are those in the address of the search page."""
        found = all_hits(store, person.number, Filter.parse(request.query_params.multi_items()))
        return StreamingResponse(
            as_csv(found, str(request.base_url).rstrip("/")),
            headers={"Content-Disposition": 'attachment; filename="decisions.csv"'},
            media_type="text/csv",
        )

    @router.post("/searches", status_code=204, dependencies=searching)
    def save_search(new: NewSavedSearch, person: Member) -> None:
        store.run(saved.save, person.number, new.name, Filter.parse(new.query))

    @router.delete("/searches", status_code=204)
    def forget_search(name: Annotated[str, Query(max_length=LONGEST_NAME)], person: Member) -> None:
        if not store.run(saved.delete, person.number, name):
            raise HTTPException(404, gettext("you have no saved search of that name"))

    @router.put("/names", status_code=204, max_body_size=64_000, dependencies=searching)
    def claim_names(own: OwnNames, person: Member) -> None:
        """Say which players are you, in imports and in games at one device, now and later."""
        store.run(names.claim, person.number, own.names)

    return router
