"""The socket that keeps the club's pages up to date, and feeds the other pages' banner."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from gammonry.store import Store, StoreError
from gammonry.store.club import challenges, results
from gammonry.store.club.changes import NEWS
from gammonry.store.friends.news import waiting_for
from gammonry.web.club.models import ClubNews
from gammonry.web.core.access import Guest
from gammonry.web.core.parameters import Number
from gammonry.web.core.services import Services

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 10  # seconds; turns and scores change without a wake-up


def routes(services: Services) -> APIRouter:
    router = APIRouter()

    @router.websocket("/api/club/socket")
    async def news(socket: WebSocket, person: Guest, after: Number = 0) -> None:
        await socket.accept()
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(_send_news(socket, services.store, person.number, after))
            while (await socket.receive())["type"] == "websocket.receive":
                pass  # A page has nothing to say.
            sending.cancel()

    return router


async def _send_news(socket: WebSocket, store: Store, member: int, after: int) -> None:
    """`after` is the number of the last match that the page knows of."""
    with store.wakeups.subscribe(NEWS) as woken, suppress(WebSocketDisconnect):
        while True:
            with suppress(StoreError):
                after, news = await store.run_async(_read_news, member, after)
                await socket.send_text(news.model_dump_json())
            await asyncio.sleep(_SHORTEST_PAUSE)
            with suppress(TimeoutError):
                await asyncio.wait_for(woken(), _LONGEST_PAUSE)


def _read_news(connection: sa.Connection, member: int, after: int) -> tuple[int, ClubNews]:
    after, match_id = results.newest_match(connection, member, after) or (after, None)
    return after, ClubNews(
        match=match_id,
        challenges=challenges.incoming(connection, member),
        friends=waiting_for(connection, member),
    )
