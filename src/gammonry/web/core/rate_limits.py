"""A club's limits on a single route, and on all the requests that one process takes."""

import asyncio
from collections import Counter

from fastapi import params
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gammonry import text
from gammonry.club import limits
from gammonry.club.limits import Limit, OverLimitError
from gammonry.web.core.access import Anyone, Person, address_of, services_of


def rate_limited(limit: Limit) -> list[params.Depends]:
    """Return the `dependencies` that put a route under a limit. Strangers count by address."""

    def pay(connection: HTTPConnection, person: Anyone) -> None:
        services = services_of(connection)
        if services.is_club:
            limit.spend(services.store, person.number if person else address_of(connection))

    return [params.Depends(pay)]


class FloodLimitMiddleware:
    """Keeps anyone from flooding the process with requests, sockets or messages."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._pace, self._sockets = limits.ProcessLimit(limits.REQUESTS), Counter[int | str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
            return
        user, is_socket = scope["user"], scope["type"] == "websocket"
        who = user.number if isinstance(user, Person) else address_of(HTTPConnection(scope))
        try:
            self._pace.spend(who)
            if is_socket and self._sockets[who] >= limits.SOCKETS_AT_ONCE:
                raise OverLimitError(text.Message("too many of your pages are open"), 5)
        except OverLimitError as error:
            refusal = JSONResponse({"detail": str(error)}, 429, {"Retry-After": str(error.wait)})
            await refusal(scope, receive, send)
            return
        if is_socket:
            await self._serve_socket(who, scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _serve_socket(
        self, who: int | str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        async def receive_at_pace() -> Message:
            try:
                self._pace.spend(who)
            except OverLimitError as error:  # A message is slowed, and not lost.
                await asyncio.sleep(error.wait)
            return await receive()

        self._sockets[who] += 1
        try:
            await self._app(scope, receive_at_pace, send)
        finally:
            self._sockets[who] -= 1
            if not self._sockets[who]:
                del self._sockets[who]
