"""A match as a file to take away."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import Response

from gammonry.club import limits
from gammonry.formats.matches.mat import write_mat
from gammonry.formats.matches.sgf import write_sgf
from gammonry.store.library import transcripts
from gammonry.store.review import findings
from gammonry.web.core.access import Guest
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services
from gammonry.web.library.export import file_stem, review_html
from gammonry.web.review.access import own_match


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter()

    @router.get(
        "/api/reviews/{match_id}/export.{suffix}",
        response_class=Response,
        dependencies=costing(limits.MATCH_EXPORTS),
    )
    def export(match_id: str, suffix: Literal["mat", "sgf", "html"], person: Guest) -> Response:
        """The match, or with `html` its review as one file that needs nothing else."""
        record = own_match(store, person, match_id)
        transcript = store.run(transcripts.transcript, record, person.number)
        if suffix == "html":
            text, kind = review_html(transcript, store.run(findings.load, record)), "text/html"
        else:
            text, kind = (write_mat if suffix == "mat" else write_sgf)(transcript), "text/plain"
        name = quote(f"{file_stem(transcript)}.{suffix}")
        disposition = f"attachment; filename=\"match.{suffix}\"; filename*=UTF-8''{name}"
        return Response(text, headers={"Content-Disposition": disposition}, media_type=kind)

    return router
