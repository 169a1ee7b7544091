"""The pages for signing up and in, and for one's own account."""

import re

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from gammonry.club.accounts import account_of
from gammonry.club.credentials import LONGEST_PASSWORD, SHORTEST_PASSWORD
from gammonry.live import LONGEST_NAME
from gammonry.store.accounts import links, password_resets
from gammonry.web.core.access import Anyone, Guest, Person
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page

# Browsers read a backslash as a slash and skip tabs, so /\host and /<tab>/host lead elsewhere.
_OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x1f\x7f]{0,2000}")
_LENGTHS = {"name": LONGEST_NAME, "password": (SHORTEST_PASSWORD, LONGEST_PASSWORD)}


def link_path(token: str) -> str:
    return f"/welcome/{token}"


def routes(services: Services) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/sign-in")
    def sign_in(person: Anyone, next: str = "/") -> Response:
        if person and not person.is_guest:
            return RedirectResponse(_own_path(next), 303)
        is_founded = services.store.run(links.has_administrator)
        return _page(services, person, "sign-in", next, is_founded=is_founded)

    @router.get("/sign-up")
    def sign_up(person: Anyone, next: str = "/") -> Response:
        if person and not person.is_guest:
            return RedirectResponse(_own_path(next), 303)
        return _page(services, person, "sign-up", next)

    @router.get(link_path("{token}"))
    def follow_link(person: Anyone, token: str) -> Response:
        """This does not use the link up, since chat programs fetch a link to preview it."""
        link = services.store.run(links.find, token)
        if link.account is not None:
            name = account_of(services.store, link.account).name
            return _page(services, person, "new-password", token=token, name=name)
        is_first = link.purpose is links.LinkPurpose.FIRST_ADMINISTRATOR
        wanted = "/admin" if is_first else "/"
        return _page(services, person, "sign-up", wanted, token=token, is_first=is_first)

    @router.get("/account")
    def account(person: Guest) -> Response:
        own = account_of(services.store, person.number)
        resets = services.store.run(password_resets.of_account, person.number)
        return _page(services, person, "account", account=own, resets=resets)

    return router


def _page(
    services: Services, person: Person | None, page: str, wanted: str = "/", **values: object
) -> HTMLResponse:
    values |= {"next": _own_path(wanted), "lengths": _LENGTHS}
    is_open = services.store.run(links.is_open)
    return site_page(services, person, f"accounts/{page}.html", 200, is_open=is_open, **values)


def _own_path(wanted: str) -> str:
    return wanted if _OWN_PATH.fullmatch(wanted) else "/"
