"""The routes."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any

import jinja2
from fastapi import APIRouter, FastAPI, Query, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException

import gammonry
from gammonry.engine import Engine
from gammonry.live import DiceSource, EngineStatus, LiveMatch, Lobby, NoSuchMatchError, Thinker
from gammonry.rules import GammonryError, MatchState, Terms
from gammonry.store import Store, StoreError
from gammonry.web.connection import connect
from gammonry.web.guard import Guard
from gammonry.web.messages import DEFAULT_LENGTH, LARGEST_MESSAGE, NewMatch, Settings, first_fault
from gammonry.web.view import View

_FOLDER = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER / "templates"), autoescape=True
)
# Python asks the Windows registry for these, where scripts are often listed as plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

_log = logging.getLogger(__name__)


class Problem(BaseModel):
    detail: str


class StartedMatch(BaseModel):
    id: str


class EngineReport(BaseModel):
    status: EngineStatus
    reason: str | None


def create_app(store: Store, make_engine: Callable[[], Engine], dice: DiceSource) -> FastAPI:
    thinker = Thinker(make_engine)
    lobby = Lobby(store, thinker, dice)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        warming_up = asyncio.create_task(thinker.warm_up())
        yield
        warming_up.cancel()

    app = FastAPI(
        title="gammonry",
        version=gammonry.__version__,
        lifespan=lifespan,
        max_body_size=LARGEST_MESSAGE,
        docs_url=None,  # both of these pages would load from another host
        redoc_url=None,
    )
    app.add_middleware(Guard)
    for kind in (GammonryError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _problem)
    app.include_router(_pages(store, lobby, thinker))
    app.include_router(_api(store, lobby, thinker))
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_FOLDER / "static"))
    return app


def _pages(store: Store, lobby: Lobby, thinker: Thinker) -> APIRouter:
    router = APIRouter(default_response_class=HTMLResponse, include_in_schema=False)
    version = gammonry.__version__

    async def page(match: LiveMatch | None) -> HTMLResponse:
        view = View(match.person if match else 0)
        start = {
            "match_id": match.record.id if match else None,
            "table": view.table(match.state if match else MatchState(Terms(DEFAULT_LENGTH))),
            "settings": Settings.from_stored(await asyncio.to_thread(store.settings)).model_dump(),
            "engine": thinker.status.value,
            "version": version,
        }
        return HTMLResponse(_TEMPLATES.get_template("play.html").render(start=start))

    @router.get("/")
    async def newest_match() -> HTMLResponse:
        if match_id := await asyncio.to_thread(store.newest_unfinished):
            try:
                return await page(await lobby.look_at(match_id))
            except StoreError as error:  # one damaged match must not bar the way to a new one
                _log.warning("%s", error)
        return await page(None)

    @router.get("/matches/{match_id}")
    async def that_match(match_id: str) -> HTMLResponse:
        return await page(await lobby.look_at(match_id))

    return router


def _api(store: Store, lobby: Lobby, thinker: Thinker) -> APIRouter:
    problems: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": Problem, "description": "Refused; nothing changed"},
        503: {"model": Problem, "description": "The database failed"},
    }
    router = APIRouter(prefix="/api", responses=problems)

    @router.post("/matches", status_code=201)
    async def start_match(request: NewMatch) -> StartedMatch:
        """Start a match against the computer. It is played over `/api/matches/ID/socket`."""
        return StartedMatch(id=await lobby.start_match(request.terms()))

    @router.patch("/settings")
    def change_settings(changes: Settings) -> Settings:
        """Change the settings given, and return them all."""
        store.save_settings(changes.model_dump(exclude_unset=True))
        return Settings.from_stored(store.settings())

    @router.get("/engine")
    async def engine_status() -> EngineReport:
        return EngineReport(status=thinker.status, reason=thinker.reason)

    @router.websocket("/matches/{match_id}/socket")
    async def match_socket(
        socket: WebSocket, match_id: str, after: Annotated[int, Query(ge=0, le=2**53)] = 0
    ) -> None:
        await connect(socket, lobby, thinker, match_id, after)

    return router


async def _problem(request: Request, error: Exception) -> Response:
    """An error as JSON for the API, and as a page for a person."""
    headers = None
    match error:
        case RequestValidationError():
            status, detail = 422, first_fault(error.errors())
        case HTTPException():
            status, detail, headers = error.status_code, error.detail, error.headers
        case NoSuchMatchError():
            status, detail = 404, str(error)
        case _:
            status, detail = 503 if isinstance(error, StoreError) else 422, str(error)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": detail}, status, headers)
    message = detail[:1].upper() + detail[1:]
    return HTMLResponse(
        _TEMPLATES.get_template("error.html").render(message=message), status, headers
    )
