"""The review's page."""

import asyncio
from functools import partial

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from gammonry.club import limits
from gammonry.live.seats import has_computer, seat_of
from gammonry.store.library import names, transcripts
from gammonry.web.core.access import Guest
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.review import wording
from gammonry.web.review.access import own_match, view_of
from gammonry.web.review.loading import load_review
from gammonry.web.review.models import Near, ReviewPage


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(include_in_schema=False)

    def render(match_id: str, person: Guest, near: Near) -> HTMLResponse:
        record = own_match(store, person, match_id)
        transcript = wording.named(store.run(transcripts.transcript, record, person.number))
        view = view_of(store, record, person, near)
        start = partial(
            ReviewPage,
            id=record.id,
            near=view.near,
            you=seat_of(record.seats, person.number) if has_computer(record.seats) else None,
            review=load_review(services, record, person.number, transcript, view),
            cubeless=not record.terms.cube,
        )
        return site_page(
            services,
            person,
            "review/review.html",
            record=record,
            transcript=transcript,
            wording=wording,
            asks_name=record.imported and not store.run(names.mine, person.number),
            make_start=start,
        )

    @router.get("/review/{match_id}", dependencies=rate_limited(limits.REVIEWS_READ))
    async def page(match_id: str, person: Guest, near: Near = None) -> HTMLResponse:
        drawn = await asyncio.to_thread(render, match_id, person, near)
        services.worker.wake()  # This must be called on the event loop.
        return drawn

    return router
