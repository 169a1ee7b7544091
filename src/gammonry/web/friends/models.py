"""What the routes for links take and answer."""

from pydantic import Field

from gammonry.rules import MAX_MATCH_LENGTH
from gammonry.store.online.online_matches import LONGEST_DELAY, LONGEST_RESERVE, Clock
from gammonry.web.core.models import Model, StrictBody


class ChosenClock(StrictBody):
    """Seconds each turn, and seconds of reserve for each point of the match's length."""

    delay: int = Field(default=Clock().delay, ge=0, le=LONGEST_DELAY)
    reserve: int = Field(default=Clock().reserve, ge=1, le=LONGEST_RESERVE)


class NewFriendLink(StrictBody):
    length: int = Field(5, ge=1, le=MAX_MATCH_LENGTH)
    clock: ChosenClock | None = ChosenClock()


class GuestName(StrictBody):
    name: str = Field("", max_length=200)


class LinkedMatch(Model):
    match_id: str | None
    """It is null until a friend has taken the seat."""


class SharedLink(Model):
    url: str
    qr: str
    """Its QR code, as the data URL of an SVG."""
    is_local: bool
    """The server was reached by an address that only its own machine has."""
