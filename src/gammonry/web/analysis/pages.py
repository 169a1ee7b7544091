"""The analysis board's page."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from gammonry.club import limits
from gammonry.engine.levels import Level
from gammonry.rules import MAX_CUBE, MAX_MATCH_LENGTH, GammonryError, Position, Situation
from gammonry.web.analysis.draft import CheckedDraft, Draft
from gammonry.web.analysis.models import LONGEST_PASTE
from gammonry.web.analysis.positions import find_situation
from gammonry.web.core.access import Anyone
from gammonry.web.core.models import Model
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services
from gammonry.web.core.settings import Settings
from gammonry.web.core.site import site_page

_OPENING = Draft.of(Situation(Position.opening()))


class AnalysisPage(Model):
    checked: CheckedDraft
    opening: Draft = _OPENING
    asked: str = Field(description="The ID in the address.")
    refusal: str | None = Field(description="Why that ID could not be read.")
    settings: Settings


def routes(services: Services) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/analysis", dependencies=rate_limited(limits.POSITIONS))
    def page(person: Anyone, text: Annotated[str, Query(alias="id")] = "") -> HTMLResponse:
        text = text[:LONGEST_PASTE]
        try:
            draft, refusal = Draft.of(find_situation(text)) if text else _OPENING, None
        except GammonryError as error:
            draft, refusal = _OPENING, str(error)
        return site_page(
            services,
            person,
            "analysis/board.html",
            422 if refusal else 200,
            make_start=partial(
                AnalysisPage, checked=CheckedDraft.of(draft), asked=text, refusal=refusal
            ),
            levels=[(level.value, level.label) for level in Level],
            cubes=[2**power for power in range(MAX_CUBE.bit_length())],
            longest_match=MAX_MATCH_LENGTH,
        )

    return router
