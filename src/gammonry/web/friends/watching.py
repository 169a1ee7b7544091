"""The link with which anyone may watch a match between people."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, WebSocket
from fastapi.responses import RedirectResponse, Response

from gammonry.club import limits
from gammonry.live import NoSuchMatchError
from gammonry.live.seats import seat_if_any
from gammonry.store.friends import friend_links
from gammonry.store.matches.queries import find_own_match
from gammonry.web.core.access import STRANGER, Anyone, Guest, spend
from gammonry.web.core.services import Services
from gammonry.web.friends.sharing import Shared, shared
from gammonry.web.matches.match_socket import connect
from gammonry.web.matches.pages import play_page


def routes(services: Services) -> APIRouter:
    store, lobby, router = services.store, services.lobby, APIRouter()

    @router.post("/api/matches/{match_id}/watch-link", status_code=201)
    async def make_watch_link(match_id: str, request: Request, person: Guest) -> Shared:
        """For a player to send. It needs no account, and earlier links go on working."""
        match = await store.run_async(find_own_match, match_id, person.number)
        if match is None or not match.is_online:
            raise NoSuchMatchError
        await spend(request, person, limits.FRIEND_LINKS)
        token = await store.run_async(friend_links.watch_link, match.id)
        return shared(request, f"/watch/{token}")

    @router.get("/watch/{token}", include_in_schema=False)
    async def watch_page(token: str, person: Anyone) -> Response:
        person = person or STRANGER
        match_id = await store.run_async(friend_links.watched_match, token)
        match = await lobby.look_at(match_id, person.number, to_watch=True)
        if seat_if_any(match.record.seats, person.number) is not None:
            return RedirectResponse(f"/matches/{match_id}", 303)
        return await play_page(services, match, person, watch_token=token)

    @router.websocket("/api/watch-links/{token}/socket")
    async def watch_socket(
        socket: WebSocket,
        token: str,
        person: Anyone,
        after: Annotated[int, Query(ge=0, le=2**53)] = 0,
    ) -> None:
        match_id = await store.run_async(friend_links.watched_match, token)
        await connect(socket, services, match_id, person or STRANGER, after, to_watch=True)

    return router
