"""The routes that answer with a page."""

import asyncio
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse, Response

import gammonry
from gammonry.draw.picture import picture
from gammonry.engine.levels import Level
from gammonry.live import LONGEST_NAME, LiveMatch, person_at
from gammonry.live.room import LONGEST_LINE
from gammonry.rules import MAX_MATCH_LENGTH, WHITE, MatchState, Position, Roll, Score, Situation
from gammonry.store.accounts import accounts, links
from gammonry.store.club import results, tournaments
from gammonry.store.online import online_matches
from gammonry.store.settings.queries import forget_settings
from gammonry.study import repetition
from gammonry.web.core.access import STRANGER, Anyone, Guest, Person, is_on_show
from gammonry.web.core.services import Services
from gammonry.web.core.site import club_news
from gammonry.web.core.templates import render
from gammonry.web.matches.match_socket import require_standard_rules
from gammonry.web.matches.view import MatchView
from gammonry.web.settings.models import recall

_MOST_COUNTED = 200  # matches between people, for the number in which it is one's turn
_FRONT_BOARD = picture(
    Situation(Position.opening(), roll=Roll(3, 1), score=Score((7, 7))),
    Position.opening().parse_play("8/5 6/5", "31"),
)


def _among_people(
    services: Services, match: LiveMatch | None, view: MatchView, person: Person
) -> dict[str, Any]:
    """What the playing page says of this match between people, or else of those that wait."""
    if match and view.is_online:
        numbers = [seat.account for seat in match.record.seats if seat.account is not None]
        found = services.store.run(accounts.find, numbers)
        guests = view.pair(WHITE, *(found[number].is_guest for number in numbers))
        with services.store.transaction() as connection:
            return {
                "guests": guests,
                "longest_line": LONGEST_LINE,
                "is_rated": results.counts_for_rating(connection, match.record.number),
                "tournament": tournaments.of_match(connection, match.record.number),
            }
    playing = services.store.run(online_matches.in_progress, _MOST_COUNTED, person.number)
    return {"turns": sum(each.waits_for(person.number) for each in playing)}


async def play_page(
    services: Services, match: LiveMatch | None, person: Person, watch_token: str | None = None
) -> HTMLResponse:
    store = services.store
    remembered = await asyncio.to_thread(recall, store, person.number)
    if remembered.faults:  # so that each notice is given once
        await store.run_async(forget_settings, list(remembered.faults), person.number)
    setup = remembered.setup
    state = match.state if match else MatchState(setup.terms())
    view = (
        MatchView.of(match.record, state, person.number)
        if match
        else MatchView(person_at(setup.seats(), state))
    )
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
        "engine": services.scheduler.status.value,
        "version": gammonry.__version__,
        "apart": view.is_online,
        "watching": view.is_watching,
        "watch_token": watch_token,
    }
    day = await asyncio.to_thread(repetition.today, store, person.number)
    people = await asyncio.to_thread(_among_people, services, match, view, person)
    news = await asyncio.to_thread(club_news, services, person)
    return render(
        "matches/play.html",
        start=start,
        person=person,
        has_account=person is not STRANGER,
        cards_due=day.due,
        is_club=services.is_club,
        **people,
        **news,
    )


def routes(services: Services) -> APIRouter:
    store, lobby = services.store, services.lobby
    router = APIRouter(default_response_class=HTMLResponse, include_in_schema=False)

    @router.get("/")
    async def last_match(person: Anyone, new: str | None = None) -> Response:
        if person is None:
            is_open = await store.run_async(links.is_open)
            return render("matches/welcome.html", is_club=True, is_open=is_open, board=_FRONT_BOARD)
        if person.is_guest:
            return RedirectResponse("/friends", 303)
        unfinished = await lobby.unfinished(1, person.number) if new is None else []
        return await play_page(services, unfinished[0][0] if unfinished else None, person)

    @router.get("/matches/{match_id}")
    async def that_match(match_id: str, person: Guest) -> HTMLResponse:
        to_watch = await is_on_show(services, match_id, person)
        match = await lobby.look_at(match_id, person.number, to_watch=to_watch)
        require_standard_rules(match)
        return await play_page(services, match, person)

    return router
