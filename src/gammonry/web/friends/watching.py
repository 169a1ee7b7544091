"""The page and the socket of a spectator who has come by a link."""

from typing import Annotated

from fastapi import APIRouter, Query, WebSocket
from fastapi.responses import RedirectResponse, Response

from gammonry.live.seats import seat_if_any
from gammonry.store.friends import friend_links
from gammonry.web.core.access import STRANGER, Anyone
from gammonry.web.core.services import Services
from gammonry.web.matches.match_socket import connect
from gammonry.web.matches.models import Number
from gammonry.web.matches.pages import play_page


def routes(services: Services) -> APIRouter:
    store, lobby, router = services.store, services.lobby, APIRouter()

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
        socket: WebSocket, token: str, person: Anyone, after: Annotated[Number, Query()] = 0
    ) -> None:
        match_id = await store.run_async(friend_links.watched_match, token)
        await connect(socket, services, match_id, person or STRANGER, after, to_watch=True)

    return router
