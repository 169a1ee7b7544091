"""Without a club there is no sign-in, so only the account that started the server gets in."""

import asyncio
from dataclasses import dataclass
from typing import Any

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from gammonry.text import Message
from gammonry.web.core import peers

_REFUSAL = Message(
    "This server answers only the account on this computer that started it. "
    "Run gammonry yourself, or share one server with `gammonry serve --club`."
)


@dataclass(slots=True)
class _Peer:
    is_own: bool = False


class PerConnectionProtocol(H11Protocol):
    """Lets a connection's requests share one answer from the system, which takes milliseconds.

    It cannot be kept by the client's port, because another account may be given that port next.
    """

    def __init__(self, *, app_state: dict[str, Any], **others: Any) -> None:
        super().__init__(app_state=app_state | {"peer": _Peer()}, **others)


class OwnerOnly:
    """Refuses the requests and sockets of other accounts. It needs `PerConnectionProtocol`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or await _is_own(scope):
            await self._app(scope, receive, send)
        else:
            await JSONResponse({"detail": str(_REFUSAL)}, 403)(scope, receive, send)


async def _is_own(scope: Scope) -> bool:
    peer: _Peer = scope["state"]["peer"]
    if not peer.is_own and scope["client"] and scope["server"]:
        peer.is_own = await asyncio.to_thread(peers.is_own, scope["client"], scope["server"])
    return peer.is_own
