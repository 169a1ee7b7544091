"""Finds a loopback port and serves the application on it."""

import socket

import uvicorn
from fastapi import FastAPI

from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.web.guard import is_loopback

_NEIGHBOURS = 10  # ports tried in turn, so that a restart tends to find the same one
_LARGEST_FRAME = 2**20


def listen(host: str, port: int) -> socket.socket:
    """A listening socket on that port, or on a free one if it is taken."""
    if not is_loopback(host):
        raise GammonryError(
            f"cannot listen on {quoted(host)}: the server has no sign-in, "
            "so it takes only a loopback address such as 127.0.0.1"
        )
    address = "127.0.0.1" if host.lower() == "localhost" else host
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for candidate in (*range(port, min(port + _NEIGHBOURS, 2**16)), 0):
        try:
            return socket.create_server((address, candidate), family=family)
        except OSError as error:
            failure = error
    raise GammonryError(f"cannot listen on {address}: {failure.strerror}")


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws_max_size=_LARGEST_FRAME,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run(sockets=[listener])
