"""The record of who made a link to set a member's password, and when it was used."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

import sqlalchemy as sa

from gammonry.store.accounts.tables import accounts, password_resets


@dataclass(frozen=True, slots=True)
class PasswordReset:
    by: str | None
    """The administrator's name, or None if the server printed the link."""
    made_at: datetime
    used_at: datetime | None
    replaced_hash: str | None = field(repr=False)


def of_account(connection: sa.Connection, account: int) -> list[PasswordReset]:
    """Return the account's resets, the latest first."""
    query = (
        sa.select(password_resets, accounts.c.name)
        .outerjoin(accounts, accounts.c.number == password_resets.c.made_by)
        .where(password_resets.c.account == account)
        .order_by(sa.func.coalesce(password_resets.c.used_at, password_resets.c.made_at).desc())
    )
    rows = connection.execute(query)
    return [PasswordReset(row.name, row.made_at, row.used_at, row.replaced_hash) for row in rows]


def record_link(connection: sa.Connection, link_id: str, account: int, by: int | None) -> None:
    row = {"token_hash": link_id, "account": account, "made_by": by, "made_at": datetime.now(UTC)}
    connection.execute(password_resets.insert().values(row))


def record_use(connection: sa.Connection, link_id: str, account: int) -> None:
    """Note the time and the old password's hash. Call it before the password is changed."""
    old = sa.select(accounts.c.password_hash).filter_by(number=account).scalar_subquery()
    used = password_resets.update().filter_by(token_hash=link_id)
    connection.execute(used.values(used_at=datetime.now(UTC), replaced_hash=old))


def forget_hashes(connection: sa.Connection, before: datetime) -> None:
    old = password_resets.update().where(password_resets.c.used_at < before)
    connection.execute(old.values(replaced_hash=None))
