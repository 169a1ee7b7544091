"""Puts the application together, and turns its errors into answers."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import gammonry
from gammonry.engine import Engine
from gammonry.live import DiceSource, Lobby, NoSuchMatchError, Thinker
from gammonry.rules import GammonryError
from gammonry.store import Store, StoreError
from gammonry.web import (
    accounts,
    analysis,
    api,
    club,
    feed,
    friends,
    guide,
    pages,
    review,
    search,
    stats,
    study,
    why,
)
from gammonry.web.guard import Guard
from gammonry.web.messages import LARGEST_MESSAGE, first_fault
from gammonry.web.services import Services
from gammonry.web.settings import recall

# Python asks the Windows registry for these, where scripts are often listed as plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PARTS = (
    pages,
    api,
    stats,
    guide,
    accounts,
    analysis,
    club,
    feed,
    friends,
    review,
    search,
    study,
    why,
)


def create_app(store: Store, make_engine: Callable[[], Engine], dice: DiceSource) -> FastAPI:
    thinker = Thinker(make_engine)
    lobby = Lobby(store, thinker, dice, lambda: recall(store).settings.assists())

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
    services = Services(store, thinker, lobby, make_engine)
    for part in _PARTS:
        app.include_router(part.routes(services))
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app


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
    return pages.render("error.html", status, headers, message=detail[:1].upper() + detail[1:])
