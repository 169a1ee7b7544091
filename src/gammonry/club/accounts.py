"""Joining a club and signing in. `address` is the client's, for the limits and the log."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

from gammonry.club import credentials, limits
from gammonry.club.limits import HOUR
from gammonry.rules import GammonryError
from gammonry.store import LOCAL, Store, StoreError
from gammonry.store.accounts import accounts, links, password_resets
from gammonry.store.accounts.accounts import Account, Membership
from gammonry.store.accounts.links import DeadLinkError, LinkPurpose
from gammonry.store.accounts.rate_limits import forget_whole_allowances
from gammonry.store.accounts.tokens import hashed
from gammonry.text import Message, format_date

INVITATION_LIFE, PASSWORD_LINK_LIFE = timedelta(days=14), timedelta(days=2)
_RESETS_TRIED = 3  # Each costs a hash at every wrong password.

_log = logging.getLogger(__name__)


class NotAllowedError(GammonryError):
    """The person is signed in, and may not do this."""


class NotSignedInError(GammonryError):
    """The person is not signed in."""


class NoSuchAccountError(GammonryError):
    def __init__(self) -> None:
        super().__init__(Message("there is no such account"))


def first_administrators_link(store: Store) -> str:
    """Return the token of a link that makes the first administrator, or sets their password."""
    if store.run(links.has_administrator):
        return store.run(links.create, LinkPurpose.NEW_PASSWORD, PASSWORD_LINK_LIFE, LOCAL)
    return store.run(links.create, LinkPurpose.FIRST_ADMINISTRATOR, PASSWORD_LINK_LIFE)


def admit_guest(store: Store, name: str, address: str) -> tuple[Account, str]:
    limits.GUESTS_FROM_ADDRESS.spend(store, address)
    name = _guest_name(store, name)
    account, token = store.run(accounts.add_guest, name)
    _log.info("Account %d is the guest %r, from %s.", account.number, name, address)
    return account, token


def rename_guest(store: Store, number: int, name: str) -> None:
    """Rename a guest. Even their present name is refused if a member has taken it since."""
    store.run(accounts.rename_guest, number, _guest_name(store, name))


def sign_up(
    store: Store, name: str, password: str, link_token: str | None, guest: int | None, address: str
) -> tuple[Account, str]:
    """Return the new member and their sign-in's token. A guest keeps their matches."""
    link = None if link_token is None else store.run(links.find, link_token)
    if link and link.purpose is LinkPurpose.NEW_PASSWORD:
        raise DeadLinkError
    if not (link or store.run(links.is_open)):
        raise NotAllowedError(
            Message("this club is by invitation: ask an administrator for a link")
        )
    name = credentials.checked_name(name)
    limits.SIGN_UPS_FROM_ADDRESS.spend(store, address)
    membership = Membership(name, credentials.folded(name), credentials.hash_password(password))
    account, token = store.run(accounts.add_member, membership, link, guest)
    _log.info("Account %d is the member %r, from %s.", account.number, name, address)
    return account, token


def sign_in(store: Store, name: str, password: str, address: str) -> tuple[Account, str]:
    limits.SIGN_INS_FROM_ADDRESS.spend(store, address)
    name = credentials.folded(name)
    # Counted beforehand, so that guesses sent together cannot all slip through. The name is hashed
    # because people type their password into the wrong field.
    counts = {
        limits.WRONG_PASSWORDS: hashed(f"{name}\n{address}"),
        limits.WRONG_PASSWORDS_FOR_NAME: hashed(name),
    }
    for limit, who in counts.items():
        limit.spend(store, who)
    account = store.run(accounts.find_by_name, name)
    is_right = credentials.verify_password(password, account.password_hash if account else None)
    if is_right and account:
        for limit, who in counts.items():
            limit.refund(store, who)
        _refuse_suspended(account)
        if token := store.run(accounts.sign_in, account):
            _log.info("Account %d signed in from %s.", account.number, address)
            return account, token
    if account:
        _refuse_replaced_password(store, account, password)
    whose = f"account {account.number}" if account else "an unknown name"
    _log.warning("A wrong password for %s came from %s.", whose, address)
    raise NotSignedInError(Message("the name or the password is wrong"))


def change_password(store: Store, number: int, present: str, new: str) -> str:
    """Sign the member out everywhere, and return the token of a new sign-in."""
    limits.PASSWORD_CHANGES.spend(store, number)
    if not credentials.verify_password(present, account_of(store, number).password_hash):
        raise NotAllowedError(Message("the present password is wrong"))
    token = store.run(accounts.set_password, number, credentials.hash_password(new), None)
    _log.info("Account %d changed its password.", number)
    return token


def set_password_by_link(store: Store, link_token: str, password: str) -> tuple[Account, str]:
    link = store.run(links.find, link_token)
    if link.account is None:
        raise DeadLinkError
    account = account_of(store, link.account)
    _refuse_suspended(account)
    token = store.run(
        accounts.set_password, account.number, credentials.hash_password(password), link
    )
    _log.info("Account %d set its password by a link.", account.number)
    return account, token


def invite(store: Store, by: int, note: str) -> str:
    token = store.run(links.create, LinkPurpose.INVITATION, INVITATION_LIFE, by=by, note=note)
    _log.info("Account %d made an invitation.", by)
    return token


def password_link(store: Store, by: int, number: int) -> str:
    if managed_account(store, by, number).is_guest:
        raise GammonryError(Message("a guest has no password"))
    token = store.run(links.create, LinkPurpose.NEW_PASSWORD, PASSWORD_LINK_LIFE, number, by=by)
    _log.info("Account %d made a link to set the password of account %d.", by, number)
    return token


def set_rights(store: Store, by: int, number: int, **rights: bool) -> None:
    if managed_account(store, by, number).is_guest and rights.get("administrator"):
        raise GammonryError(Message("a guest cannot be an administrator"))
    if rights:
        store.run(accounts.set_rights, number, **rights)
        _log.info("Account %d set %s for account %d.", by, rights, number)


def may_manage(administrator: int, number: int) -> bool:
    """Nobody manages themselves or the first administrator, so a club always keeps one."""
    return number not in (administrator, LOCAL)


def account_of(store: Store, number: int) -> Account:
    if account := store.run(accounts.find, [number]).get(number):
        return account
    raise NoSuchAccountError


async def delete_expired_forever(store: Store) -> None:
    """Delete what has expired, every hour until cancelled."""
    while True:
        with suppress(StoreError):
            await store.run_async(accounts.forget_expired)
            await store.run_async(forget_whole_allowances)
        await asyncio.sleep(HOUR)


def managed_account(store: Store, by: int, number: int) -> Account:
    """Return the account, if this administrator may manage it."""
    if not may_manage(by, number):
        raise NotAllowedError(
            Message("you cannot do that to your own account or the first administrator's")
        )
    return account_of(store, number)


def _guest_name(store: Store, typed: str) -> str:
    name = credentials.checked_name(typed)
    if store.run(accounts.find_by_name, credentials.folded(name)):
        raise GammonryError(
            Message("a member has that name: choose another, or sign in if it is yours")
        )
    return name


def _refuse_replaced_password(store: Store, account: Account, password: str) -> None:
    """Tell a member who gives their old password that a reset has replaced it."""
    resets = store.run(password_resets.of_account, account.number)
    used = [each for each in resets if each.replaced_hash]
    for reset in used[:_RESETS_TRIED]:
        if reset.used_at and credentials.verify_password(password, reset.replaced_hash):
            raise NotSignedInError(_replaced(reset.used_at, reset.by))


def _replaced(when: datetime, by: str | None) -> Message:
    day, time = format_date(when), f"{when:%H:%M}"
    if by:
        return Message(
            "that password was replaced on %(day)s at %(time)s UTC, through a link made by the "
            "administrator %(name)s. If that was not you, someone else has signed in to your "
            "account.",
            day=day,
            time=time,
            name=by,
        )
    return Message(
        "that password was replaced on %(day)s at %(time)s UTC, through a link made by whoever "
        "runs the server. If that was not you, someone else has signed in to your account.",
        day=day,
        time=time,
    )


def _refuse_suspended(account: Account) -> None:
    if account.is_suspended:
        raise NotAllowedError(Message("this account is suspended: ask an administrator"))
