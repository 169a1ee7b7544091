"""The routes that read a position and write it out. None of them needs the engine."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel, Field

from gammonry.club import limits
from gammonry.draw.picture import picture
from gammonry.draw.plain_text import forum_text
from gammonry.formats import parse_id
from gammonry.web.analysis.position_view import position_json
from gammonry.web.core.access import Anyone
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json

LONGEST_PASTE = 20_000
PASTE_BYTES = 6 * LONGEST_PASTE + 100  # a character can take six bytes in JSON

Id = Annotated[str, Field(max_length=LONGEST_PASTE)]
IdInAddress = Annotated[str, Query(alias="id", max_length=1000)]  # an address has less room
ChoiceText = Annotated[str, Field(max_length=100)]


class Named(BaseModel, extra="forbid"):
    id: Id


def routes(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/position")

    @router.post("", max_body_size=PASTE_BYTES, dependencies=costing(limits.POSITIONS))
    def read_position(named: Named, _person: Anyone) -> Json:
        """The board for an ID, or for text that holds one. Nothing is stored."""
        return position_json(parse_id(named.id))

    @router.get("/text", response_class=PlainTextResponse)
    def as_text(text: IdInAddress, _person: Anyone) -> str:
        """The board in letters, with both IDs, to paste into a forum."""
        return forum_text(parse_id(text))

    @router.get("/picture", response_class=Response)
    def as_picture(text: IdInAddress, _person: Anyone) -> Response:
        """The board as an SVG file."""
        situation = parse_id(text)
        drawn = picture(situation, mover_at_bottom=situation.bottom_on_roll)
        headers = {"Content-Disposition": 'attachment; filename="position.svg"'}
        return Response(drawn, headers=headers, media_type="image/svg+xml")

    return router
