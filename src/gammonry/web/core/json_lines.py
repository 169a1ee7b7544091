"""An answer that comes in instalments: JSON, one value a line."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Any

from pydantic_core import to_jsonable_python
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from gammonry.rules import GammonryError
from gammonry.web.core.models import Problem


class JsonLines(StreamingResponse):
    """The work stops when the client leaves. An error on the way is a last line, with `detail`."""

    media_type = "application/x-ndjson"

    def __init__(self, values: AsyncGenerator[object]) -> None:
        super().__init__(_lines(values), headers={"X-Accel-Buffering": "no"})
        self._values = values

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette may notice a departure only at the next line, which can be a long search away.
        async with aclosing(self._values), asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(self.stream_response(send))
            listening = tasks.create_task(self.listen_for_disconnect(receive))
            sending.add_done_callback(lambda _: listening.cancel())
            listening.add_done_callback(lambda _: sending.cancel())


def lines_of(line: Any) -> dict[str, Any]:
    """Return the options of a route that answers with `JsonLines`, for this model of a line."""
    answer = {
        "model": line | Problem,
        "description": "One such value on each line.",
        "content": {JsonLines.media_type: {"schema": {"type": "object"}}},  # FastAPI says "string".
    }
    return {"response_class": JsonLines, "status_code": 200, "responses": {200: answer}}


async def _lines(values: AsyncIterator[object]) -> AsyncIterator[str]:
    try:
        async for value in values:
            yield json.dumps(value, default=to_jsonable_python) + "\n"
    except GammonryError as error:
        yield json.dumps({"detail": str(error)}) + "\n"
