"""The routes that answer with JSON, and the socket."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, WebSocket
from pydantic import BaseModel

from gammonry.club import limits
from gammonry.jobs.scheduler import EngineStatus
from gammonry.live import StaleError, person_at
from gammonry.live.seats import player_for
from gammonry.rules.actions import Move
from gammonry.rules.referee import check_turn
from gammonry.store.online import presence
from gammonry.store.settings.queries import save_settings
from gammonry.web.core.access import Anyone, Guest, Member, is_on_show, require_fair_play
from gammonry.web.core.models import Problem
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services
from gammonry.web.matches import dice
from gammonry.web.matches.match_socket import connect
from gammonry.web.matches.messages import Notation
from gammonry.web.matches.setup import NewMatch
from gammonry.web.matches.view import Json, MatchView, play_json
from gammonry.web.settings.models import Settings, recall, remember_setup

_LISTED = 20  # unfinished matches; each is replayed to draw its board


class StartedMatch(BaseModel):
    id: str


class EngineReport(BaseModel):
    status: EngineStatus
    reason: str | None


def routes(services: Services) -> APIRouter:
    store, lobby, scheduler = services.store, services.lobby, services.scheduler
    problems: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": Problem, "description": "Refused; nothing changed"},
        503: {"model": Problem, "description": "The database failed"},
    }
    router = APIRouter(prefix="/api", responses=problems)
    router.include_router(dice.routes(services))

    @router.post("/matches", status_code=201, dependencies=costing(limits.NEW_MATCHES))
    async def start_match(setup: NewMatch, request: Request, person: Member) -> StartedMatch:
        """Start a match. It is played over `/api/matches/ID/socket`."""
        terms, first = setup.beginning()
        if first or terms.dice_by_hand:  # the computer would answer a position of their choosing
            await require_fair_play(request, person)
        match_id = await lobby.start_match(terms, setup.seats(), person.number, first)
        if not first:
            await asyncio.to_thread(remember_setup, store, setup, person.number)
        return StartedMatch(id=match_id)

    @router.get("/matches")
    async def unfinished_matches(person: Guest) -> list[Json]:
        """The matches to resume, the last played first."""
        listed = []
        for match, played_at in await lobby.unfinished(_LISTED, person.number):
            state, seats = match.state, match.record.seats
            when = played_at.isoformat(timespec="seconds")
            about: Json = {"id": match.record.id, "game": state.game, "played_at": when}
            listed.append(about | MatchView(person_at(seats, state)).overview(state, seats))
        return listed

    @router.delete("/matches/{match_id}", status_code=204)
    async def discard_match(match_id: str, person: Member) -> None:
        """Take a match off the list to resume. Its actions and its statistics stay."""
        await lobby.discard(match_id, person.number)

    @router.post("/matches/{match_id}/notation")
    async def read_notation(match_id: str, typed: Notation, person: Guest) -> Json:
        """The steps of the legal play that the text means. Nothing is played."""
        match = await lobby.look_at(match_id, person.number)
        if typed.seq != match.seq:
            raise StaleError
        state = match.state
        check_turn(state, Move, player_for(match.record, state, person.number))
        assert state.roll
        return play_json(state.position.parse_play(typed.text, state.roll))

    @router.patch("/settings")
    def change_settings(changes: Settings, person: Guest) -> Settings:
        """Change the settings given, and return them all."""
        store.run(save_settings, changes.model_dump(exclude_unset=True), person.number)
        store.run(presence.settings_changed, person.number)
        return recall(store, person.number).settings

    @router.get("/engine")
    async def engine_status(_person: Anyone) -> EngineReport:
        return EngineReport(status=scheduler.status, reason=scheduler.reason)

    @router.websocket("/matches/{match_id}/socket")
    async def match_socket(
        socket: WebSocket,
        match_id: str,
        person: Guest,
        after: Annotated[int, Query(ge=0, le=2**53)] = 0,
    ) -> None:
        to_watch = await is_on_show(services, match_id, person)
        await connect(socket, services, match_id, person, after, to_watch=to_watch)

    return router
