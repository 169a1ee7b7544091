"""The list of a person's opponents, and a page for each."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from gammonry.club import limits
from gammonry.formats.transcripts.recorder import MAX_NAME
from gammonry.store.library import listing, names, spellings
from gammonry.store.library.choices import MOST_OFFERED
from gammonry.store.library.filters import MatchFilter
from gammonry.store.library.opponents import OpponentSort, alike, opponents, ordered
from gammonry.store.search.filters import CUBE_ERROR_WORDS
from gammonry.store.sparring.tendencies import tendencies
from gammonry.study.sparring.wording import habit_lines
from gammonry.text import gettext
from gammonry.web.core.access import Member
from gammonry.web.core.parameters import PageNumber, paginate
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.core.templates import render
from gammonry.web.review import wording
from gammonry.web.review.progress import progress_json

_Name = Annotated[str, Query(max_length=MAX_NAME)]
_PAGE_SIZE, _LATEST = 50, 10


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter(include_in_schema=False, dependencies=rate_limited(limits.REVIEWS_READ))

    @router.get("/opponents")
    def list_page(
        person: Member, q: _Name = "", sort: OpponentSort = "matches", page: PageNumber = 1
    ) -> HTMLResponse:
        players = store.run(opponents, person.number).values()
        found = ordered((each for each in players if not each.is_me), q, sort)
        shown, paging = paginate(found, page, _PAGE_SIZE)
        return site_page(
            services,
            person,
            "library/opponents.html",
            200,
            players=shown,
            total=len(found),
            own_names=sorted(each.name for each in players if each.is_me),
            likely=store.run(names.likely_mine, person.number),
            q=q,
            sort=sort,
            wording=wording,
            **paging,
        )

    @router.get("/opponent")
    def opponent_page(person: Member, name: _Name) -> Response:
        merges = store.run(spellings.merged, person.number)
        met = store.run(opponents, person.number, name)
        if (player := met.get(name)) is None:
            if (shown := spellings.resolved(merges, name)) != name:
                return RedirectResponse(f"/opponent?{urlencode({'name': shown})}", 303)
            raise HTTPException(404, gettext("none of your matches has that player"))
        theirs = MatchFilter(player=name, sort="date")
        mine, known = (store.run(query, person.number) for query in (names.mine, names.in_imports))
        return site_page(
            services,
            person,
            "library/opponent.html",
            player=player,
            latest=store.run(listing.list_matches, person.number, 1, _LATEST, theirs),
            spellings=sorted(each for each, into in merges.items() if into == name),
            alike=alike(name, known, met),
            known_names=known[:MOST_OFFERED],
            mine=mine,
            other_claims=names.without(mine, name),
            likely=store.run(names.likely_mine, person.number),
            wording=wording,
            progress_of=progress_json,
        )

    @router.get("/opponent/habits")
    def habits_part(person: Member, name: _Name) -> HTMLResponse:
        """It weighs thousands of cube decisions, so the player's page does not wait for it."""
        return render(
            "library/habits.html",
            name=name,
            measured=store.run(tendencies, person.number, name),
            habit_lines=habit_lines,
            cube_errors=CUBE_ERROR_WORDS,
            wording=wording,
        )

    return router
