"""The routes that explain a decision."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter

from gammonry.analysis.why import CubeReasons, PlayReasons, explain
from gammonry.club.fair_play import require_own_decision
from gammonry.engine import Cancel, Engine
from gammonry.formats import parse_id
from gammonry.web.core.access import GuestUsingEngine, Person
from gammonry.web.core.services import Services
from gammonry.web.core.settings import settings_of
from gammonry.web.why.change import change_json
from gammonry.web.why.cube import cube_json
from gammonry.web.why.models import ChangeAnswer, Explanation, WhyRequest
from gammonry.web.why.plays import plays_json

_Answer = TypeVar("_Answer")


def routes(services: Services) -> APIRouter:
    router = APIRouter()

    async def answered(
        asked: WhyRequest, person: Person, answer: Callable[[PlayReasons | CubeReasons], _Answer]
    ) -> _Answer:
        situation = parse_id(asked.id)
        if asked.cubeless:
            situation = situation.without_cube()
        if person.is_guest:
            await asyncio.to_thread(require_own_decision, services.store, person.number, situation)

        def query(engine: Engine, cancel: Cancel) -> _Answer:
            reasons = explain(
                engine,
                situation,
                asked.choice,
                against=asked.against,
                best=asked.best,
                is_clear=asked.is_clear,
                ply=asked.ply,
                cancel=cancel,
            )
            return answer(reasons)

        return await services.scheduler.hint(query)

    @router.post("/api/why")
    async def why(asked: WhyRequest, person: GuestUsingEngine) -> Explanation:
        """The evidence on one decision. Nothing is stored."""

        def explanation(reasons: PlayReasons | CubeReasons) -> Explanation:
            if isinstance(reasons, CubeReasons):
                return cube_json(reasons, with_change=asked.with_change)
            return plays_json(reasons, with_change=asked.with_change)

        answer = await answered(asked, person, explanation)
        settings = await asyncio.to_thread(settings_of, services.store, person.number)
        return answer.model_copy(update={"reads_plain": settings.explanations == "plain"})

    @router.post("/api/why/change")
    async def change(asked: WhyRequest, person: GuestUsingEngine) -> ChangeAnswer:
        """The smallest change alone, which costs more than all the other evidence."""
        return ChangeAnswer(change=await answered(asked, person, change_json))

    return router
