"""What an administrator can do: invite, reset a password, suspend, and appoint another."""

import math
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from gammonry.club import accounts as club
from gammonry.club import suspensions
from gammonry.club.credentials import folded
from gammonry.store.accounts import accounts, links
from gammonry.web.accounts.models import (
    NewInvitation,
    OneTimeLink,
    OpenMatch,
    RightsChange,
    SignUpPolicy,
    UnfinishedPlay,
)
from gammonry.web.accounts.pages import link_path
from gammonry.web.core.access import Administrator
from gammonry.web.core.parameters import NumberInPath, PageNumber
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page

_PAGE_SIZE = 50


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter()

    @router.get("/admin", include_in_schema=False)
    def administration(
        person: Administrator,
        name: Annotated[str, Query(max_length=100)] = "",
        page: PageNumber = 1,
    ) -> HTMLResponse:
        found, count = store.run(accounts.search, folded(name), _PAGE_SIZE, (page - 1) * _PAGE_SIZE)
        return site_page(
            services,
            person,
            "accounts/admin.html",
            accounts=[(each, club.may_manage(person.number, each.number)) for each in found],
            count=count,
            name=name,
            page=page,
            pages=math.ceil(count / _PAGE_SIZE),
            invitations=store.run(links.invitations),
            is_open=store.run(links.is_open),
            invitation_days=club.INVITATION_LIFE.days,
            password_days=club.PASSWORD_LINK_LIFE.days,
        )

    @router.put("/api/admin/sign-up", status_code=204)
    def set_sign_up_policy(policy: SignUpPolicy, _: Administrator) -> None:
        """Let anyone sign up, or only those with an invitation."""
        store.run(links.set_open, policy.open)

    @router.post("/api/admin/invitations", status_code=201)
    def invite(invitation: NewInvitation, person: Administrator) -> OneTimeLink:
        return OneTimeLink(path=link_path(club.invite(store, person.number, invitation.note)))

    @router.delete("/api/admin/invitations/{invitation_id}", status_code=204)
    def withdraw_invitation(invitation_id: str, _: Administrator) -> None:
        store.run(links.use_up, invitation_id)

    @router.post("/api/admin/accounts/{number}/password-link", status_code=201)
    def reset_password(number: NumberInPath, person: Administrator) -> OneTimeLink:
        """Make a link that sets a new password. The old one works until it is used."""
        return OneTimeLink(path=link_path(club.password_link(store, person.number, number)))

    @router.get("/api/admin/accounts/{number}/unfinished")
    def read_unfinished(number: NumberInPath, person: Administrator) -> UnfinishedPlay:
        """List what a suspension would keep the account from playing."""
        club.managed_account(store, person.number, number)
        left = suspensions.unfinished_of(store, number)
        return UnfinishedPlay(
            matches=[
                OpenMatch(opponent=each.opponent, rated=each.is_rated, has_clock=each.has_clock)
                for each in left.matches
            ],
            tournaments=[each.name for each in left.tournaments],
        )

    @router.patch("/api/admin/accounts/{number}", status_code=204)
    def set_rights(number: NumberInPath, rights: RightsChange, person: Administrator) -> None:
        """Suspending an account signs it out everywhere, and closes its sockets.

        If it has matches or tournaments to play, the answer is 409 unless `unfinished` is given.
        """
        changes = rights.model_dump(exclude_none=True, exclude={"unfinished"})
        if rights.suspended:
            suspensions.suspend(store, person.number, number, rights.unfinished)
            del changes["suspended"]
        club.set_rights(store, person.number, number, **changes)

    return router
