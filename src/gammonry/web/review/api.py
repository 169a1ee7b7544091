"""One match's review: its page, its figures as they arrive, and a deeper look at a decision."""

import asyncio
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Path, Query
from fastapi.responses import HTMLResponse

from gammonry.club import limits
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.live.seats import has_computer, seat_of
from gammonry.rules import WHITE
from gammonry.rules.actions import Player
from gammonry.store import MatchRecord, Store
from gammonry.store.library import names, transcripts
from gammonry.store.matches.practice import practice_games
from gammonry.store.review import findings
from gammonry.store.review.progress import review_progress
from gammonry.web.core.access import Guest, Person, Reviewing
from gammonry.web.core.json_lines import JsonLines
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.core.view import View
from gammonry.web.matches.view import Json
from gammonry.web.review import summary
from gammonry.web.review.access import own_match
from gammonry.web.review.changes import Changes, changes
from gammonry.web.review.reanalysis import Deeper, deeper
from gammonry.web.review.view import sheet_json

Near = Annotated[int | None, Query(ge=0, le=1, description="The player at the bottom.")]
Revision = Annotated[int, Query(ge=0, le=2**31 - 1, description="As `progress` last gave it.")]


def routes(services: Services) -> APIRouter:
    store, scheduler, router = services.store, services.scheduler, APIRouter()

    def progress_of(record: MatchRecord) -> Json:
        return asdict(summary.status(store.run(review_progress, record), scheduler.status))

    def sheet(record: MatchRecord, transcript: Transcript, near: Player) -> Json:
        # Progress is read first, so that it never claims more than the figures show.
        return {"progress": progress_of(record)} | sheet_json(
            transcript,
            store.run(findings.load, record),
            View(near),
            set() if record.imported else store.run(practice_games, record),
            (lambda seq, state: store.run(findings.unmade, record, seq, state))
            if record.imported
            else None,
        )

    @router.get(
        "/review/{match_id}", include_in_schema=False, dependencies=costing(limits.REVIEWS_READ)
    )
    async def review_page(match_id: str, person: Guest, near: Near = None) -> HTMLResponse:
        def page() -> HTMLResponse:
            record = own_match(store, person, match_id)
            transcript, side = (
                store.run(transcripts.transcript, record, person.number),
                _side(store, record, person, near),
            )
            return site_page(
                services,
                person,
                "review/review.html",
                record=record,
                transcript=summary.named(transcript),
                summary=summary,
                near=side,
                # Someone who has played the computer comes for their own mistakes.
                whose=seat_of(record.seats, person.number) if has_computer(record.seats) else None,
                asks_name=record.imported and not store.run(names.mine, person.number),
                sheet=sheet(record, transcript, side),
            )

        services.worker.wake()
        return await asyncio.to_thread(page)

    @router.get("/api/reviews/{match_id}", dependencies=costing(limits.REVIEWS_READ))
    def read_review(match_id: str, person: Guest, near: Near = None) -> Json:
        """Every move of the match, with as much of its review as is done."""
        record = own_match(store, person, match_id)
        return sheet(
            record,
            store.run(transcripts.transcript, record, person.number),
            _side(store, record, person, near),
        )

    @router.get("/api/reviews/{match_id}/changes", dependencies=costing(limits.REVIEWS_READ))
    def read_changes(match_id: str, person: Guest, after: Revision, near: Near = None) -> Changes:
        """The games whose review has changed since a revision, and the figures of the whole."""
        record = own_match(store, person, match_id)
        view, progress = (
            View(_side(store, record, person, near)),
            store.run(review_progress, record),
        )
        status = summary.status(progress, scheduler.status)
        return changes(store, record, person.number, view, progress, status, after)

    @router.get("/api/reviews/{match_id}/progress")
    def read_progress(match_id: str, person: Guest) -> Json:
        return progress_of(own_match(store, person, match_id))

    @router.post(
        "/api/reviews/{match_id}/decisions/{seq}", response_class=JsonLines, status_code=200
    )
    def look_deeper(
        match_id: str, seq: Annotated[int, Path(ge=1, le=10**9)], asked: Deeper, person: Reviewing
    ) -> JsonLines:
        """One analysis a line. The result is kept, unless a deeper one already is."""
        record = own_match(store, person, match_id)
        return deeper(services, record, seq, asked)

    return router


def _side(store: Store, record: MatchRecord, person: Person, asked: Player | None) -> Player:
    """Unless another is asked for, the person's own seat, or the one with a name of theirs."""
    if asked is not None:
        return asked
    if not record.imported:
        return seat_of(record.seats, person.number)
    mine = store.run(names.mine, person.number)
    return next((player for player, seat in enumerate(record.seats) if seat.name in mine), WHITE)
