"""Who is asking. A route says whom it serves by the type of a parameter."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from gammonry.store import LOCAL


@dataclass(frozen=True, slots=True)
class Person:
    number: int
    """The `owner` of their private rows."""
    name: str
    is_guest: bool = False
    is_administrator: bool = False


async def _at_this_machine() -> Person:
    return Person(LOCAL, "You", is_administrator=True)


Anyone = Annotated[Person | None, Depends(_at_this_machine)]
"""None for a stranger."""
Guest = Annotated[Person, Depends(_at_this_machine)]
"""A guest or a member."""
Member = Annotated[Person, Depends(_at_this_machine)]
Thinking = Annotated[Person, Depends(_at_this_machine)]
"""A member who is about to make the engine work, and is within the limits on that."""
Uploading = Annotated[Person, Depends(_at_this_machine)]
"""A member who is within the limit on uploads."""
Administrator = Annotated[Person, Depends(_at_this_machine)]
