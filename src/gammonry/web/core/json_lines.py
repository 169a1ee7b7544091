"""An answer that comes in instalments: JSON, one value a line."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from pydantic_core import to_jsonable_python
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from gammonry.rules import GammonryError


class JsonLines(StreamingResponse):
    """The work stops when the client leaves. An error on the way is a last line, with `detail`."""

    media_type = "application/x-ndjson"

    def __init__(self, values: AsyncGenerator[object]) -> None:
        super().__init__(_lines(values), headers={"X-Accel-Buffering": "no"})
        self._values = values

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette may notice a departure only at the next line, which can be a long search away.
        async with aclosing(self._values), asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(self.stream_response(send))
            listening = tasks.create_task(self.listen_for_disconnect(receive))
            telling.add_done_callback(lambda _: listening.cancel())
            listening.add_done_callback(lambda _: telling.cancel())


async def _lines(values: AsyncIterator[object]) -> AsyncIterator[str]:
    try:
        async for value in values:
            yield json.dumps(value, default=to_jsonable_python) + "\n"
    except GammonryError as error:
        yield json.dumps({"detail": str(error)}) + "\n"
