"""One-time links that make an account or set its password, and who may join without one."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.store.accounts import password_resets
from gammonry.store.accounts.tables import account_links, accounts, club_settings
from gammonry.store.accounts.tokens import hashed, new_token
from gammonry.store.db.database import insert_or_update
from gammonry.store.db.metadata import LOCAL
from gammonry.text import Message


class LinkPurpose(Enum):
    FIRST_ADMINISTRATOR = "first administrator"
    INVITATION = "invitation"
    NEW_PASSWORD = "new password"


class DeadLinkError(GammonryError):
    def __init__(self) -> None:
        super().__init__(Message("this link has been used, or has expired"))


@dataclass(frozen=True, slots=True)
class Link:
    id: str
    """The token's hash, which opens nothing."""
    purpose: LinkPurpose
    account: int | None
    note: str
    expires_at: datetime


def create(
    connection: sa.Connection,
    purpose: LinkPurpose,
    life: timedelta,
    account: int | None = None,
    *,
    by: int | None = None,
    note: str = "",
) -> str:
    """Return the new link's token. Only its hash is stored, so it cannot be had again."""
    token = new_token()
    new_link = account_links.insert().values(
        token_hash=hashed(token),
        purpose=purpose.value,
        account=account,
        made_by=by,
        note=note,
        expires_at=datetime.now(UTC) + life,
    )
    connection.execute(new_link)
    if account is not None:
        password_resets.record_link(connection, hashed(token), account, by)
    return token


def find(connection: sa.Connection, token: str) -> Link:
    for link in _unexpired(connection, account_links.c.token_hash == hashed(token)):
        if link.purpose is not LinkPurpose.FIRST_ADMINISTRATOR or not has_administrator(connection):
            return link
    raise DeadLinkError


def invitations(connection: sa.Connection) -> list[Link]:
    return _unexpired(connection, account_links.c.purpose == LinkPurpose.INVITATION.value)


def use_up(connection: sa.Connection, link_id: str) -> None:
    """Delete the link. Of two transactions that try this together, one fails."""
    if not connection.execute(account_links.delete().filter_by(token_hash=link_id)).rowcount:
        raise DeadLinkError


def has_administrator(connection: sa.Connection) -> bool:
    return connection.scalar(sa.select(accounts.c.name).filter_by(number=LOCAL)) is not None


def is_open(connection: sa.Connection) -> bool:
    """Return whether anyone may sign up. If not, they need an invitation."""
    query = sa.select(club_settings.c.value).filter_by(name="sign-up")
    return bool(connection.scalar(query) == "open")


def set_open(connection: sa.Connection, opened: bool) -> None:
    value = {"value": "open" if opened else "by invitation"}
    insert_or_update(connection, club_settings, {"name": "sign-up"}, value)


def _unexpired(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Link]:
    expiry = account_links.c.expires_at
    query = sa.select(account_links).where(condition, expiry > datetime.now(UTC))
    return [
        Link(row.token_hash, LinkPurpose(row.purpose), row.account, row.note, row.expires_at)
        for row in connection.execute(query.order_by(expiry.desc()))
    ]
