"""Why one choice beats another."""

import asyncio
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from gammonry.analysis.why import CubeReasons, explain
from gammonry.analysis.why.searcher import PLY
from gammonry.club.fair_play import require_own_decision
from gammonry.engine import Cancel, Engine
from gammonry.formats import parse_id
from gammonry.web.core.access import Reviewing
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json
from gammonry.web.why.cube import cube_json
from gammonry.web.why.plays import plays_json

_DEEPEST = 4
_Choice = Annotated[str, Field(max_length=100)]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Annotated[str, Field(max_length=200)]
    """An ID of the moment before the choice."""
    choice: _Choice | None = None
    """A play, or no double, double, take, pass or beaver. Left out, the best is explained."""
    against: _Choice | None = None
    """The play to compare with, if not the engine's."""
    ply: Annotated[int, Field(ge=PLY, le=_DEEPEST)] = PLY
    """The depth of the equities, which a page takes from the analysis that it shows."""
    cubeless: bool = False
    """The game has no cube, and the ID does not say so."""


def routes(services: Services) -> APIRouter:
    router = APIRouter()

    @router.post("/api/why")
    async def why(question: Question, person: Reviewing) -> Json:
        """The evidence on one decision. Nothing is stored."""
        situation = parse_id(question.id)
        if question.cubeless:
            situation = situation.without_cube()
        if person.is_guest:
            await asyncio.to_thread(require_own_decision, services.store, person.number, situation)

        def query(engine: Engine, cancel: Cancel) -> Json:
            reasons = explain(
                engine,
                situation,
                question.choice,
                against=question.against,
                ply=question.ply,
                cancel=cancel,
            )
            return cube_json(reasons) if isinstance(reasons, CubeReasons) else plays_json(reasons)

        return await services.scheduler.hint(query)

    return router
