"""Keeps other websites away from a server that has no sign-in.

A foreign page can make the browser send us requests, which its Origin gives away, or point its
own name at 127.0.0.1, which its Host gives away.
"""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:]+)\]|(?P<name>[a-z0-9.]+))(?::[0-9]{1,5})?")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Refuses foreign requests and sockets, and tells the browser what our pages may do."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if reason := _objection(host, headers.get("origin")):
            is_http = scope["type"] == "http"
            refusal = JSONResponse({"detail": reason}, 403) if is_http else WebSocketClose()
            await refusal(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_policy(host))
            await send(message)

        await self._app(scope, receive, send_with_policy)


def _objection(host: str, origin: str | None) -> str | None:
    found = _HOST.fullmatch(host)
    if not found or not is_loopback(found["v6"] or found["name"]):
        return "this server answers only to localhost and loopback addresses"
    if origin is not None and origin.lower() != f"http://{host}":
        return "this server answers only to its own pages"
    return None


def _policy(host: str) -> dict[str, str]:
    # Older Safari does not count a WebSocket as 'self', and a policy cannot name an IPv6 address.
    own_socket = "" if host.startswith("[") else f" ws://{host}"
    return {
        "Content-Security-Policy": (
            f"default-src 'self'; connect-src 'self'{own_socket}; img-src 'self' data:; "
            "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        # Always revalidate, so that an upgrade never meets yesterday's scripts.
        "Cache-Control": "no-cache",
    }
