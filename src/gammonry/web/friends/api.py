"""The routes that make and take links."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from gammonry.club import limits
from gammonry.club.accounts import rename_guest
from gammonry.live import NoSuchMatchError
from gammonry.rules import MAX_MATCH_LENGTH
from gammonry.store.accounts import accounts
from gammonry.store.accounts.links import DeadLinkError
from gammonry.store.friends import friend_links
from gammonry.store.matches.queries import find_own_match
from gammonry.store.online.online_matches import LONGEST_DELAY, LONGEST_RESERVE, Clock
from gammonry.web.core.access import Anyone, Guest, Member, spend
from gammonry.web.core.services import Services
from gammonry.web.core.sign_in import admit_guest, remember
from gammonry.web.friends.sharing import Shared, shared
from gammonry.web.matches.messages import Strict


class ChosenClock(Strict):
    """Seconds each turn, and seconds of reserve for each point of the match's length."""

    delay: int = Field(default=Clock().delay, ge=0, le=LONGEST_DELAY)
    reserve: int = Field(default=Clock().reserve, ge=1, le=LONGEST_RESERVE)


class NewLink(Strict):
    length: int = Field(5, ge=1, le=MAX_MATCH_LENGTH)
    clock: ChosenClock | None = ChosenClock()


class Newcomer(Strict):
    name: str = Field("", max_length=200)


class LinkedMatch(BaseModel):
    match_id: str | None
    """Null until a friend has taken the seat."""


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(prefix="/api")

    @router.post("/friend-links", status_code=201)
    async def make_link(chosen: NewLink, request: Request, person: Member) -> Shared:
        """Whoever first follows it plays you. It is given only this once."""
        if not services.is_club:
            raise HTTPException(409, "to play a friend by link, start `gammonry serve --club`")
        await spend(request, person, limits.FRIEND_LINKS)
        clock = Clock(chosen.clock.delay, chosen.clock.reserve) if chosen.clock else None
        token = await store.run_async(friend_links.offer, person.number, chosen.length, clock)
        return shared(request, f"/join/{token}")

    @router.get("/friend-links/{token}")
    def read_link(token: str, _person: Guest) -> LinkedMatch:
        return LinkedMatch(match_id=store.run(friend_links.find, token).match_id)

    @router.post("/friend-links/{token}")
    def follow_link(
        token: str, newcomer: Newcomer, request: Request, response: Response, person: Anyone
    ) -> LinkedMatch:
        """Take the seat. A stranger gives a name and becomes a guest, who may change it."""
        is_taken = store.run(friend_links.find, token).match_id is not None
        if person is None:
            if is_taken:
                raise friend_links.SeatTakenError
            person = admit_guest(request, response, newcomer.name)
        elif person.is_guest and not is_taken:
            rename_guest(store, person.number, newcomer.name or person.name)
        return LinkedMatch(match_id=store.run(friend_links.take, token, person.number))

    @router.delete("/friend-offers/{offer_id}", status_code=204)
    def withdraw_link(offer_id: str, person: Member) -> None:
        """End a link of yours that nobody has taken."""
        store.run(friend_links.withdraw, offer_id, person.number)

    @router.post("/matches/{match_id}/personal-link")
    async def personal_link(match_id: str, request: Request, person: Guest) -> Shared:
        """The way to your seat from another device. A guest's signs them in."""
        match = await store.run_async(find_own_match, match_id, person.number)
        if match is None or not match.is_online:
            raise NoSuchMatchError
        if not person.is_guest:
            return shared(request, f"/matches/{match.id}")
        await spend(request, person, limits.FRIEND_LINKS)
        token = await store.run_async(friend_links.personal_link, person.number, match.id)
        return shared(request, f"/resume/{token}")

    @router.post("/personal-links/{token}")
    def resume(token: str, request: Request, response: Response, _person: Anyone) -> LinkedMatch:
        """Sign in as the guest whose link it is."""
        number, match_id = store.run(friend_links.holder_of, token)
        guest = store.run(accounts.find, [number])[number]
        sign_in = store.run(accounts.sign_in, guest) if guest.is_guest else None
        if sign_in is None:
            raise DeadLinkError
        remember(request, response, sign_in)
        return LinkedMatch(match_id=match_id)

    return router
