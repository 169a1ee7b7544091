"""The list of one's online matches, and the pages to which links lead."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from gammonry.club.limits import DAY
from gammonry.live import LONGEST_NAME
from gammonry.live.clocks import ABANDONED_AFTER
from gammonry.store.accounts import accounts
from gammonry.store.friends import friend_links
from gammonry.store.matches.queries import find_own_match
from gammonry.store.online import online_matches
from gammonry.web.core.access import Anyone, Guest
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.friends.sharing import shared

_MOST_LISTED = 200
_LAST_FINISHED = 10
_CLAIM_DAYS = ABANDONED_AFTER // DAY


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter(include_in_schema=False)

    @router.get("/friends")
    def own_matches(person: Guest) -> HTMLResponse:
        playing = store.run(online_matches.in_progress, _MOST_LISTED, person.number)
        return site_page(
            services,
            person,
            "friends/matches.html",
            playing=sorted(playing, key=lambda match: not match.waits_for(person.number)),
            finished=store.run(online_matches.finished, _LAST_FINISHED, person.number),
            offers=store.run(friend_links.open_offers, person.number),
            clocks=online_matches.CLOCKS,
            claim_days=_CLAIM_DAYS,
        )

    @router.get("/join/{token}")
    def link(token: str, request: Request, person: Anyone) -> Response:
        offer = store.run(friend_links.find, token)
        if person and offer.match_id and store.run(find_own_match, offer.match_id, person.number):
            return RedirectResponse(f"/matches/{offer.match_id}", 303)
        is_own = person is not None and person.number == offer.host
        return site_page(
            services,
            person,
            "friends/waiting.html" if is_own else "friends/join.html",
            offer=offer,
            token=token,
            link=shared(request, f"/join/{token}") if is_own else None,
            longest_name=LONGEST_NAME,
            claim_days=_CLAIM_DAYS,
        )

    @router.get("/resume/{token}")
    def personal_link(token: str, person: Anyone) -> Response:
        number, match_id = store.run(friend_links.holder_of, token)
        if person and person.number == number:
            return RedirectResponse(f"/matches/{match_id}", 303)
        guest = store.run(accounts.find, [number])[number]
        return site_page(
            services, person, "friends/resume.html", guest=guest, token=token, match_id=match_id
        )

    return router
