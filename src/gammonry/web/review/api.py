"""A review's figures as they arrive, and a deeper look at one decision."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from gammonry.club import limits
from gammonry.store.library import transcripts
from gammonry.store.review.progress import review_progress
from gammonry.web.analysis.models import Analysis
from gammonry.web.core.access import Guest, GuestUsingEngine
from gammonry.web.core.json_lines import JsonLines, lines_of
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services
from gammonry.web.review.access import own_match, view_of
from gammonry.web.review.loading import load_changes, load_review
from gammonry.web.review.models import (
    MatchReview,
    Near,
    ReanalysisRequest,
    ReviewChanges,
    ReviewProgress,
)
from gammonry.web.review.progress import progress_json
from gammonry.web.review.reanalysis import reanalyse

Revision = Annotated[int, Query(ge=0, le=2**31 - 1, description="As `progress` last gave it.")]


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(prefix="/api/reviews/{match_id}")

    @router.get("", dependencies=rate_limited(limits.REVIEWS_READ))
    def read_review(match_id: str, person: Guest, near: Near = None) -> MatchReview:
        """Every move of the match, with as much of its review as is done."""
        record = own_match(store, person, match_id)
        transcript = store.run(transcripts.transcript, record, person.number)
        return load_review(services, record, transcript, view_of(store, record, person, near))

    @router.get("/changes", dependencies=rate_limited(limits.REVIEWS_READ))
    def read_changes(
        match_id: str, person: Guest, after: Revision, near: Near = None
    ) -> ReviewChanges:
        """The games whose review has changed since a revision, and the figures of the whole."""
        record = own_match(store, person, match_id)
        view = view_of(store, record, person, near)
        return load_changes(services, record, person.number, view, after)

    @router.get("/progress")
    def read_progress(match_id: str, person: Guest) -> ReviewProgress:
        progress = store.run(review_progress, own_match(store, person, match_id))
        return progress_json(progress, services.scheduler.status)

    @router.post("/decisions/{seq}", **lines_of(Analysis))
    def look_deeper(
        match_id: str,
        seq: Annotated[int, Path(ge=1, le=10**9)],
        asked: ReanalysisRequest,
        person: GuestUsingEngine,
    ) -> JsonLines:
        """One analysis a line. The result is kept, unless a deeper one already is."""
        return reanalyse(services, own_match(store, person, match_id), seq, asked)

    return router
