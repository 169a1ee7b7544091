"""Accounts and their sign-ins."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.store.accounts import links, password_resets
from gammonry.store.accounts.tables import account_links, accounts, sign_ins
from gammonry.store.accounts.tokens import hashed, new_token
from gammonry.store.club.news import NEWS
from gammonry.store.db.case_folding import search_key
from gammonry.store.db.metadata import LOCAL
from gammonry.store.db.wakeups import notify
from gammonry.store.matches.records import in_utc
from gammonry.store.matches.tables import seats
from gammonry.store.store import Store

SIGN_IN_LIFE = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class Account:
    number: int
    name: str
    password_hash: str | None = field(repr=False)
    is_administrator: bool
    is_suspended: bool
    created_at: datetime

    @property
    def is_guest(self) -> bool:
        return self.password_hash is None


@dataclass(frozen=True, slots=True)
class Membership:
    """What a member has and a guest has not."""

    name: str
    folded_name: str
    password_hash: str = field(repr=False)


def topic(number: int) -> str:
    """Woken when the account loses a sign-in, or its rights change."""
    return f"account {number}"


def find(store: Store, numbers: Collection[int]) -> dict[int, Account]:
    found = _read(store, sa.select(accounts).where(accounts.c.number.in_(numbers)))
    return {account.number: account for account in found}


def named(store: Store, folded_name: str) -> Account | None:
    return next(iter(_read(store, sa.select(accounts).filter_by(folded_name=folded_name))), None)


def signed_in(store: Store, token: str) -> Account | None:
    query = (
        sa.select(accounts)
        .join(sign_ins)
        .where(sign_ins.c.token_hash == hashed(token), sign_ins.c.expires_at > datetime.now(UTC))
        .where(~accounts.c.suspended)
    )
    return next(iter(_read(store, query)), None)


def listed(store: Store, part: str, limit: int, offset: int) -> tuple[list[Account], int]:
    """Some of the accounts with this in their names, members first, and how many there are."""
    query = sa.select(accounts.c.folded_name.is_(None), accounts.c.name, accounts.c.number)
    with store.transaction() as connection:
        rows = connection.execute(query).all()
    wanted = search_key(part)
    ordered = sorted((is_guest, search_key(name), number) for is_guest, name, number in rows)
    numbers = [number for _, key, number in ordered if wanted in key]
    shown = numbers[offset : offset + limit]
    found = find(store, shown)
    return [found[number] for number in shown], len(numbers)


def add_guest(store: Store, name: str) -> tuple[Account, str]:
    """The guest, and the token of their sign-in."""
    with store.transaction() as connection:
        account = _insert(connection, name=name)
        return account, _sign_in(connection, account.number)


def rename_guest(store: Store, number: int, name: str) -> None:
    change = accounts.update().filter_by(number=number, password_hash=None).values(name=name)
    with store.transaction() as connection:
        if connection.execute(change).rowcount:
            _rename_seats(connection, number, name)


def add_member(
    store: Store, membership: Membership, link: links.Link | None, guest: int | None
) -> tuple[Account, str]:
    """Use up the link, if any, to make a new member or to make one of a guest."""
    values = asdict(membership)
    try:
        with store.transaction() as connection:
            if link:
                links.use_up(connection, link.id)
            if link and link.purpose is links.Purpose.FIRST_ADMINISTRATOR:
                # With this number they own all that was stored before there were accounts.
                account = _insert(connection, number=LOCAL, administrator=True, **values)
            elif guest is None:
                account = _insert(connection, **values)
            else:
                change = accounts.update().filter_by(number=guest, password_hash=None)
                row = connection.execute(change.values(values).returning(accounts)).first()
                if row is None:
                    raise GammonryError("you are a member already")
                account = _account(row)
                _rename_seats(connection, guest, account.name)
                _sign_out_everywhere(connection, guest)
            return account, _sign_in(connection, account.number)
    except sa.exc.IntegrityError:
        if named(store, membership.folded_name):
            raise GammonryError("that name is taken") from None
        raise links.DeadLinkError from None  # by another first administrator


def sign_in(store: Store, account: Account) -> str | None:
    """A new sign-in's token, unless the password has changed since the account was read."""
    unchanged = accounts.update().filter_by(
        number=account.number, password_hash=account.password_hash, suspended=False
    )
    with store.transaction() as connection:
        if connection.execute(unchanged.values(suspended=False)).rowcount:  # which locks the row
            return _sign_in(connection, account.number)
    return None


def sign_out(store: Store, token: str) -> None:
    ending = sign_ins.delete().filter_by(token_hash=hashed(token)).returning(sign_ins.c.account)
    with store.transaction() as connection:
        for number in connection.scalars(ending).all():
            notify(connection, topic(number))


def set_password(store: Store, number: int, password_hash: str, link: links.Link | None) -> str:
    """End every sign-in and link of the account, and return the token of a new sign-in."""
    change = accounts.update().filter_by(number=number).values(password_hash=password_hash)
    with store.transaction() as connection:
        if link:
            password_resets.record_use(connection, link.id, number)
        connection.execute(change)
        if link:
            links.use_up(connection, link.id)
        _sign_out_everywhere(connection, number)
        return _sign_in(connection, number)


def set_rights(store: Store, number: int, **rights: bool) -> None:
    """Set `suspended` or `administrator`. An administrator's links go with their rights."""
    with store.transaction() as connection:
        connection.execute(accounts.update().filter_by(number=number).values(rights))
        if rights.get("suspended"):
            _sign_out_everywhere(connection, number)
        if rights.get("suspended") or rights.get("administrator") is False:
            connection.execute(account_links.delete().filter_by(made_by=number))
        notify(connection, topic(number))
        notify(connection, NEWS)


def forget_expired(store: Store) -> None:
    with store.transaction() as connection:
        for table in sign_ins, account_links:
            connection.execute(table.delete().where(table.c.expires_at < datetime.now(UTC)))
        password_resets.forget_hashes(connection, datetime.now(UTC) - SIGN_IN_LIFE)


def _insert(connection: sa.Connection, **values: object) -> Account:
    row = {"administrator": False, "suspended": False, "created_at": datetime.now(UTC)} | values
    return _account(connection.execute(accounts.insert().values(row).returning(accounts)).one())


def _rename_seats(connection: sa.Connection, number: int, name: str) -> None:
    connection.execute(seats.update().filter_by(account=number).values(name=name))


def _sign_in(connection: sa.Connection, number: int) -> str:
    token, expiry = new_token(), datetime.now(UTC) + SIGN_IN_LIFE
    connection.execute(
        sign_ins.insert().values(token_hash=hashed(token), account=number, expires_at=expiry)
    )
    return token


def _sign_out_everywhere(connection: sa.Connection, number: int) -> None:
    for table in sign_ins, account_links:
        connection.execute(table.delete().filter_by(account=number))
    notify(connection, topic(number))


def _read(store: Store, query: sa.Executable) -> list[Account]:
    with store.transaction() as connection:
        return [_account(row) for row in connection.execute(query)]


def _account(row: Any) -> Account:
    since = in_utc(row.created_at)
    return Account(row.number, row.name, row.password_hash, row.administrator, row.suspended, since)
