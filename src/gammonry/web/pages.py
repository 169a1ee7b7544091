"""The routes that answer with a page."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

import jinja2
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

import gammonry
from gammonry.engine.levels import Level
from gammonry.live import LONGEST_NAME, LiveMatch, person_at
from gammonry.rules import MAX_MATCH_LENGTH, MatchState
from gammonry.study import repetition
from gammonry.web.access import Anyone, Guest, Person
from gammonry.web.connection import require_standard_rules
from gammonry.web.services import Services
from gammonry.web.settings import recall
from gammonry.web.view import View

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)


def render(
    template: str, status: int = 200, headers: Mapping[str, str] | None = None, **values: object
) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), status, headers)


def routes(services: Services) -> APIRouter:
    store, lobby, thinker = services.store, services.lobby, services.thinker
    router = APIRouter(default_response_class=HTMLResponse, include_in_schema=False)
    version = gammonry.__version__

    async def play_page(match: LiveMatch | None, person: Person) -> HTMLResponse:
        remembered = await asyncio.to_thread(recall, store, person.number)
        if remembered.faults:  # so that each notice is given once
            await asyncio.to_thread(store.forget_settings, list(remembered.faults), person.number)
        setup = remembered.setup
        state = match.state if match else MatchState(setup.terms())
        view = View(person_at(match.record.seats if match else setup.seats(), state))
        start = {
            "match_id": match.record.id if match else None,
            "table": view.table(state),
            "colours": view.colours(),
            "settings": remembered.settings.model_dump(),
            "setup": setup.model_dump(),
            "levels": [{"level": each.value, "cube": each.uses_cube_by_default} for each in Level],
            "longest_name": LONGEST_NAME,
            "longest_match": MAX_MATCH_LENGTH,
            "notices": list(remembered.faults.values()),
            "engine": thinker.status.value,
            "version": version,
        }
        day = await asyncio.to_thread(repetition.today, store, person.number)
        return render("play.html", start=start, cards_due=day.due, is_club=services.is_club)

    @router.get("/")
    async def last_match(person: Anyone, new: str | None = None) -> HTMLResponse:
        if person is None:
            return render("welcome.html", is_club=True)
        unfinished = await lobby.unfinished(1, person.number) if new is None else []
        return await play_page(unfinished[0][0] if unfinished else None, person)

    @router.get("/matches/{match_id}")
    async def that_match(match_id: str, person: Guest) -> HTMLResponse:
        match = await lobby.look_at(match_id, person.number)
        require_standard_rules(match)
        return await play_page(match, person)

    return router
