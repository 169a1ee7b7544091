"""What a post's question and a comment may be, as types for Pydantic models."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from gammonry.study.collections import InvalidTextError
from gammonry.text import Message

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _tidied(text: str) -> str:
    """Drop control characters, and leave no more than one blank line in a row."""
    return re.sub(r"\n\s*\n", "\n\n", _CONTROLS.sub("", text)).strip()


def _required(text: str) -> str:
    if not (text := _tidied(text)):
        raise InvalidTextError(Message("write something first"))
    return text


QuestionText = Annotated[str, Field(max_length=1000), AfterValidator(_tidied)]
CommentText = Annotated[str, Field(max_length=4000), AfterValidator(_required)]
