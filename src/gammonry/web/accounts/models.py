"""What the routes for accounts take and answer."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from gammonry.club import suspensions
from gammonry.web.core.models import Model, StrictBody

_Text = Annotated[str, Field(max_length=300)]


class SignIn(StrictBody):
    name: _Text
    password: _Text


class SignUp(SignIn):
    link: _Text | None = None


class PasswordChange(StrictBody):
    present: _Text
    password: _Text


class PasswordByLink(StrictBody):
    link: _Text
    password: _Text


class PasswordReset(Model):
    by: str | None
    """The administrator who made the link, or null if the server printed it."""
    made_at: datetime
    used_at: datetime | None


class NewInvitation(StrictBody):
    note: Annotated[str, Field(max_length=60, description="Whom it is for")] = ""


class OneTimeLink(Model):
    path: str


class RightsChange(StrictBody):
    suspended: bool | None = None
    administrator: bool | None = None
    unfinished: suspensions.UnfinishedChoice | None = Field(
        None, description="What a suspension does to their matches and places in tournaments"
    )


class OpenMatch(Model):
    opponent: str
    rated: bool
    has_clock: bool


class UnfinishedPlay(Model):
    matches: list[OpenMatch]
    tournaments: list[str]


class SignUpPolicy(StrictBody):
    open: bool
