"""Warnings about a file that could be read. They keep their facts, and are worded when shown."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from gammonry.text import Message, PluralMessage, gettext


class FileWarning(NamedTuple):
    cause: Message | str
    game: int = 0
    line: int | None = None

    def __str__(self) -> str:
        cause, game, line = self
        if game and line:
            return gettext(
                "Game %(game)s, line %(line)s: %(cause)s", game=game, line=line, cause=cause
            )
        return gettext("Game %(game)s: %(cause)s", game=game, cause=cause) if game else str(cause)


def warnings_to_json(warnings: Iterable[FileWarning]) -> str:
    return json.dumps(list(warnings), default=_encoded)


def warnings_from_json(text: str) -> tuple[FileWarning, ...]:
    """Older stores hold each warning as its English text, which is shown as it is."""
    stored = json.loads(text, object_hook=_decoded)
    return tuple(
        FileWarning(each) if isinstance(each, str) else FileWarning(*each) for each in stored
    )


def _encoded(value: object) -> object:
    """A message is kept as its source text and its fields, and a play or a roll as its notation."""
    if not isinstance(value, Message):
        return str(value)
    plural = [value.plural, value.num] if isinstance(value, PluralMessage) else []
    return {"message": [value.message, *plural], **value.fields}


def _decoded(fields: dict[str, Any]) -> Message:
    source = fields.pop("message")
    kind = PluralMessage if len(source) > 1 else Message
    return kind(*source, **fields)
