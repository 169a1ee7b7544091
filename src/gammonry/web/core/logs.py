"""The server's log: one line an event on standard error, with no secret in it."""

import logging
import time

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gammonry.rules.errors import escaped
from gammonry.store.db.errors import cause_of
from gammonry.text import speaking
from gammonry.text.languages import ENGLISH
from gammonry.web.core.access import Person, address_of

_log = logging.getLogger(__name__)


class _LineFormatter(logging.Formatter):
    """Whatever a message quotes, only the log itself can begin a line or steer a terminal."""

    converter = staticmethod(time.gmtime)

    @speaking(ENGLISH)
    def format(self, record: logging.LogRecord) -> str:
        when = self.formatTime(record, "%Y-%m-%dT%H:%M:%SZ")
        lines = [f"{when} [{record.process}] {record.levelname} {record.getMessage().rstrip()}"]
        if record.exc_info:
            lines += (f"  | {line}" for line in self.formatException(record.exc_info).split("\n"))
        return "\n".join(map(escaped, lines))


def start_logging(is_club: bool) -> None:
    """A club logs what happens. Anyone else is told only what goes wrong."""
    handler = logging.StreamHandler()
    handler.setFormatter(_LineFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("gammonry").setLevel(logging.INFO if is_club else logging.WARNING)


class RequestLog:
    """Logs each request by its route and not its path, because a link's path is its secret."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "websocket.accept":
                _record(scope, 101, began)
            elif message["type"].endswith("http.response.start"):
                _record(scope, message["status"], began)
            await send(message)

        await self._app(scope, receive, send_and_log)


@speaking(ENGLISH)
def _record(scope: Scope, status: int, began: float) -> None:
    if status < 400 and scope["path"].startswith(("/static/", "/api/health")):
        return
    route = getattr(scope.get("route"), "path", "(no route)")
    user, address = scope.get("user"), address_of(HTTPConnection(scope))
    who = f"account {user.number} at {address}" if isinstance(user, Person) else address
    line = f"{scope.get('method', 'SOCKET')} {route} {status}"
    line += f" in {(time.monotonic() - began) * 1000:.0f} ms for {who}"
    if failure := scope.get("failure"):
        line += f": {cause_of(failure.__cause__ or failure)}"
    _log.log(logging.ERROR if status >= 500 else logging.INFO, "%s", line)
