"""Signing up, in and out. The routes are plain functions, so argon2 runs off the event loop."""

from fastapi import APIRouter, Request, Response

from gammonry.club import accounts as club
from gammonry.store.accounts import accounts, password_resets
from gammonry.store.accounts.accounts import Account
from gammonry.web.accounts.models import (
    PasswordByLink,
    PasswordChange,
    PasswordReset,
    SignIn,
    SignUp,
)
from gammonry.web.core.access import Anyone, Guest, Member, Person, address_of
from gammonry.web.core.services import Services
from gammonry.web.core.sign_in import COOKIE, set_sign_in_cookie


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter(prefix="/api")

    def signed_in(request: Request, response: Response, account: Account, token: str) -> Person:
        set_sign_in_cookie(request, response, token)
        return Person.of(account)

    @router.post("/sign-up", status_code=201)
    def sign_up(form: SignUp, request: Request, response: Response, person: Anyone) -> Person:
        """Become a member. `link` is an invitation's token. A guest keeps their matches."""
        guest = person.number if person and person.is_guest else None
        made = club.sign_up(store, form.name, form.password, form.link, guest, address_of(request))
        return signed_in(request, response, *made)

    @router.post("/sign-in")
    def sign_in(form: SignIn, request: Request, response: Response, _: Anyone) -> Person:
        """Sign in. The answer sets the cookie that the other routes ask for."""
        found = club.sign_in(store, form.name, form.password, address_of(request))
        return signed_in(request, response, *found)

    @router.post("/sign-out", status_code=204)
    def sign_out(request: Request, response: Response, _: Anyone) -> None:
        store.run(accounts.sign_out, request.cookies.get(COOKIE, ""))
        set_sign_in_cookie(request, response, None)

    @router.get("/account")
    async def who_am_i(person: Guest) -> Person:
        return person

    @router.put("/account/password", status_code=204)
    def change_password(
        form: PasswordChange, request: Request, response: Response, person: Member
    ) -> None:
        """Change your password. Every other device is signed out."""
        token = club.change_password(store, person.number, form.present, form.password)
        set_sign_in_cookie(request, response, token)

    @router.get("/account/password-resets")
    def list_password_resets(person: Member) -> list[PasswordReset]:
        """List every link that was made to set your password, the latest first."""
        return [
            PasswordReset(by=each.by, made_at=each.made_at, used_at=each.used_at)
            for each in store.run(password_resets.of_account, person.number)
        ]

    @router.post("/new-password")
    def set_password_by_link(
        form: PasswordByLink, request: Request, response: Response, _: Anyone
    ) -> Person:
        """Set a password with the token of an administrator's link, and sign in."""
        found = club.set_password_by_link(store, form.link, form.password)
        return signed_in(request, response, *found)

    return router
