"""The search page, its export, and saved searches."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import RedirectResponse, Response, StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from gammonry.library.search import all_hits
from gammonry.library.spreadsheet import as_csv
from gammonry.store.library import names
from gammonry.store.search import hits, saved
from gammonry.store.search.filters import MAX_QUERY, Filter, FilterError, words_of
from gammonry.web.core.access import Member
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.search import wording
from gammonry.web.search.access import Exporting, Searching

LONGEST_NAME = 80


class SavedSearch(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    query: str = Field(max_length=MAX_QUERY, description="As in the address of the search page.")


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter()

    @router.get("/search", include_in_schema=False)
    def search_page(
        request: Request, person: Searching, page: Annotated[int, Query(ge=1, le=10**6)] = 1
    ) -> Response:
        pairs = [pair for pair in request.query_params.multi_items() if pair[0] != "page"]
        words, owner = words_of(pairs), person.number
        if len(words) < len(pairs):  # a form sends its empty fields, which make a poor link
            return RedirectResponse(f"/search?{urlencode(words, safe=',:')}".rstrip("?"), 303)
        asked = found = fault = None
        try:
            asked = Filter.parse(words)
            found = store.run(hits.page, owner, asked, page)
        except FilterError as error:
            fault = error
        return site_page(
            services,
            person,
            "search/search.html",
            422 if fault else 200,
            words=dict(words),
            asked=asked,
            found=found,
            fault=fault,
            saved=store.run(saved.listing, owner),
            players=store.run(names.offered, owner),
            waiting=store.run(hits.unreviewed, owner),
            wording=wording,
            longest_name=LONGEST_NAME,
        )

    @router.get("/api/search.csv", response_class=StreamingResponse)
    def export_search(request: Request, person: Exporting) -> StreamingResponse:
        """Every hit. The filters are those in the address of the search page."""
        found = all_hits(store, person.number, Filter.parse(request.query_params.multi_items()))
        return StreamingResponse(
            as_csv(found, str(request.base_url).rstrip("/")),
            headers={"Content-Disposition": 'attachment; filename="decisions.csv"'},
            media_type="text/csv",
        )

    @router.post("/api/searches", status_code=204)
    def save_search(body: SavedSearch, person: Searching) -> None:
        store.run(saved.save, person.number, body.name, Filter.parse(body.query))

    @router.delete("/api/searches", status_code=204)
    def forget_search(name: Annotated[str, Query(max_length=LONGEST_NAME)], person: Member) -> None:
        if not store.run(saved.delete, person.number, name):
            raise HTTPException(404, "you have no saved search of that name")

    return router
