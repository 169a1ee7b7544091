"""The list of a person's matches, and the routes that add to it and take from it."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from gammonry.draw.picture import picture
from gammonry.formats import walking
from gammonry.formats.reading import MAX_FILE_BYTES, MEGABYTE
from gammonry.library import importing
from gammonry.rules import WHITE, replay
from gammonry.store import Store
from gammonry.store.library import transcripts
from gammonry.store.library.listing import MatchPage, list_matches
from gammonry.store.matches.queries import load_actions
from gammonry.store.matches.records import DamagedMatchError, reading
from gammonry.study.wording import task
from gammonry.web.core.access import Member, Person, Uploading, require_fair_play
from gammonry.web.core.json_lines import JsonLines
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.matches.view import Json
from gammonry.web.review import summary
from gammonry.web.review.access import NO_SUCH_MATCH, own_match

LARGEST_UPLOAD = 64 * MEGABYTE

_LIMITS = (
    f"A match file may be {MAX_FILE_BYTES // MEGABYTE} MB. A zip archive may be "
    f"{LARGEST_UPLOAD // MEGABYTE} MB, hold {walking.MAX_MEMBERS:,} files, unpack to "
    f"{walking.MAX_UNPACKED_BYTES // MEGABYTE:,} MB and lie {walking.MAX_NESTING} archives deep."
)


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter()

    @router.get("/review", include_in_schema=False)
    def list_page(person: Member, page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> HTMLResponse:
        listing = store.run(list_matches, person.number, page)
        if page > listing.pages > 0:  # as after deleting the last match of the last page
            page = listing.pages
            listing = store.run(list_matches, person.number, page)
        return site_page(
            services,
            person,
            "library/list.html",
            listing=listing,
            page=page,
            positions=_positions(store, person, listing),
            summary=summary,
            largest=LARGEST_UPLOAD,
            limits=_LIMITS,
        )

    @router.post(
        "/api/imports", response_class=JsonLines, status_code=200, max_body_size=LARGEST_UPLOAD
    )
    async def import_file(
        request: Request, person: Uploading, name: Annotated[str, Query(max_length=250)] = ""
    ) -> JsonLines:
        """The body is one match file or zip archive. The answer has a line for each match in it."""
        await require_fair_play(request, person)  # the engine reviews whatever is imported
        outcomes = _outcomes(store, person, await request.body(), name)

        async def told() -> AsyncGenerator[Json]:
            while outcome := await asyncio.to_thread(next, outcomes, None):
                yield outcome
            services.worker.wake()

        return JsonLines(told())

    @router.delete("/api/reviews/{match_id}", status_code=204)
    def delete_match(match_id: str, person: Member) -> None:
        """Deletes an imported match and its review."""
        if not own_match(store, person, match_id).imported:
            raise HTTPException(409, "a match that was played here is kept")
        if not importing.delete(store, match_id, person.number):
            raise HTTPException(404, str(NO_SUCH_MATCH))

    return router


def _positions(store: Store, person: Person, listing: MatchPage) -> dict[str, Json]:
    """Saved positions have no names or score to tell them apart, so their boards are shown."""
    found: dict[str, Json] = {}
    for entry in listing.entries:
        if entry.is_position and (record := store.run(transcripts.find, entry.id, person.number)):
            with suppress(DamagedMatchError), reading(record.id):
                if situation := replay(record.terms, store.run(load_actions, record)).situation(
                    WHITE
                ):
                    board = picture(situation, mover_at_bottom=situation.bottom_on_roll)
                    found[entry.id] = {"board": Markup(board), "task": task(situation)}
    return found


def _outcomes(store: Store, person: Person, data: bytes, name: str) -> Iterator[Json]:
    for source, transcript, error in walking.read_upload(data, name):
        if transcript is None:
            yield {"name": source, "error": str(error)}
            continue
        added = importing.add(store, transcript, person.number, source)
        yield {
            "name": source,
            "id": added.id,
            "is_new": added.is_new,
            "outcome": added.outcome,
            "title": summary.title(transcript.players, transcript.is_position),
            "notice": transcript.code_page and transcript.code_page.notice,
            "warnings": transcript.warnings,
        }
