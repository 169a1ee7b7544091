"""One match's review: its page, its figures as they arrive, and a deeper look at a decision."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from gammonry.analysis import Decision, Judgement, judge
from gammonry.analysis.judge import rolled_out
from gammonry.club import limits
from gammonry.engine import Cancel, Engine, Rollout, panel
from gammonry.formats.transcript import Transcript
from gammonry.live.reviewer import Reviewer
from gammonry.live.seats import seat_of
from gammonry.rules import GammonryError
from gammonry.rules.actions import Player
from gammonry.store import MatchRecord, library, reviews
from gammonry.store.practice import practice_games
from gammonry.web.access import Guest, Person, Thinking
from gammonry.web.allowances import costing
from gammonry.web.analysis.thinking import rollout_response
from gammonry.web.hints import judgement_json
from gammonry.web.lines import JsonLines
from gammonry.web.review import summary
from gammonry.web.review.matches import own_match
from gammonry.web.review.sheet import sheet_json
from gammonry.web.services import Services
from gammonry.web.site import site_page
from gammonry.web.view import Json, View

Near = Annotated[int | None, Query(ge=0, le=1, description="The player at the bottom.")]


class Deeper(BaseModel, extra="forbid"):
    depth: Literal[2, 3, 4, "rollout"]


def routes(services: Services, reviewer: Reviewer) -> APIRouter:
    store, thinker, router = services.store, services.thinker, APIRouter()

    def progress_of(record: MatchRecord) -> Json:
        return asdict(summary.status(reviews.progress(store, record), thinker.status))

    def sheet(record: MatchRecord, transcript: Transcript, near: Player) -> Json:
        # Progress is read first, so that it never claims more than the figures show.
        return {"progress": progress_of(record)} | sheet_json(
            transcript,
            reviews.load(store, record),
            View(near),
            set() if record.imported else practice_games(store, record),
            is_imported=record.imported,
        )

    @router.get(
        "/review/{match_id}", include_in_schema=False, dependencies=costing(limits.REVIEWS_READ)
    )
    async def review_page(match_id: str, person: Guest, near: Near = None) -> HTMLResponse:
        def page() -> HTMLResponse:
            record = own_match(store, person, match_id)
            transcript, side = (
                library.transcript(store, record, person.number),
                _side(record, person, near),
            )
            return site_page(
                services,
                person,
                "review/review.html",
                record=record,
                transcript=transcript,
                summary=summary,
                near=side,
                sheet=sheet(record, transcript, side),
            )

        reviewer.wake()
        return await asyncio.to_thread(page)

    @router.get("/api/reviews/{match_id}", dependencies=costing(limits.REVIEWS_READ))
    def read_review(match_id: str, person: Guest, near: Near = None) -> Json:
        """Every move of the match, with as much of its review as is done."""
        record = own_match(store, person, match_id)
        return sheet(
            record, library.transcript(store, record, person.number), _side(record, person, near)
        )

    @router.get("/api/reviews/{match_id}/progress")
    def read_progress(match_id: str, person: Guest) -> Json:
        return progress_of(own_match(store, person, match_id))

    @router.post(
        "/api/reviews/{match_id}/decisions/{seq}", response_class=JsonLines, status_code=200
    )
    def look_deeper(
        match_id: str, seq: Annotated[int, Path(ge=1, le=10**9)], asked: Deeper, person: Thinking
    ) -> JsonLines:
        """One analysis a line. The result is kept, unless a deeper one already is."""
        record = own_match(store, person, match_id)
        decision = reviews.decision(store, record, seq)
        if decision is None:
            raise HTTPException(404, "the review has no such decision")
        return _deeper(services, record, decision, asked.depth)

    return router


def _deeper(
    services: Services, record: MatchRecord, decision: Decision, depth: int | Literal["rollout"]
) -> JsonLines:
    first = decision.judgement

    async def keep(judgement: Judgement) -> None:
        await asyncio.to_thread(reviews.keep, services.store, record, decision.rejudged(judgement))

    async def keep_rollout(rollout: Rollout) -> None:
        await keep(rolled_out(first, rollout))

    if depth == "rollout":
        if len(first.options) < 2:
            raise GammonryError("there is nothing to roll out: the player had no choice")
        return rollout_response(
            services, first.situation, first.played, cubeless=first.cubeless, keep=keep_rollout
        )

    def search(engine: Engine, cancel: Cancel) -> Judgement:
        return judge(
            engine,
            first.situation,
            first.played,
            ply=depth,
            breadth=panel.BREADTH,
            cubeless=first.cubeless,
            cancel=cancel,
        )

    async def answers() -> AsyncGenerator[Json]:
        judgement = await services.thinker.hint(search)
        await keep(judgement)
        yield judgement_json(judgement)

    return JsonLines(answers())


def _side(record: MatchRecord, person: Person, asked: Player | None) -> Player:
    """Unless another is asked for, the person's own seat."""
    return seat_of(record.seats, person.number) if asked is None else asked
