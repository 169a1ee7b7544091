"""One thing that is worth saying about a decision, before it is put into words."""

from typing import Any


class Fact:
    """`kind` names its sentence in `sentences`, and `fields` holds the values that fill it."""

    def __init__(self, kind: str, /, **fields: Any) -> None:
        self.kind, self.fields = kind, fields

    def __repr__(self) -> str:
        return f"Fact({self.kind!r}, **{self.fields!r})"
