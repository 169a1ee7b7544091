"""The routes that read a position and write it out. None of them needs the engine."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from gammonry.formats import parse_id
from gammonry.web.access import Anyone
from gammonry.web.positions import position_json
from gammonry.web.services import Services
from gammonry.web.view import Json

LONGEST_PASTE = 8000

Id = Annotated[str, Field(max_length=LONGEST_PASTE)]
ChoiceText = Annotated[str, Field(max_length=100)]


class Named(BaseModel, extra="forbid"):
    id: Id


def routes(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/position")

    @router.post("")
    def read_position(named: Named, _person: Anyone) -> Json:
        """The board for an ID, or for text that holds one. Nothing is stored."""
        return position_json(parse_id(named.id))

    return router
