"""The ladder, and each member's profile. They show only what happened in the club's matches."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from gammonry.club.accounts import NoSuchAccountError
from gammonry.live import NoSuchMatchError
from gammonry.store.club import results, tournaments
from gammonry.store.club.results import ClubRating
from gammonry.store.club.tournaments import TournamentStage
from gammonry.store.matches.queries import find_own_match
from gammonry.web.club.frame import Number, club_page
from gammonry.web.core.access import Member
from gammonry.web.core.services import Services

_RUNGS_A_PAGE, _MATCHES_A_PAGE = 100, 20
_MOST_POINTS = 400  # on a chart

_Page = Annotated[int, Query(ge=1, le=10**6)]


class Rung(BaseModel):
    number: int
    name: str
    rating: ClubRating


class NewRating(BaseModel):
    points: float
    change: float


@dataclass(frozen=True, slots=True)
class Chart:
    """Places are percentages from the top left."""

    points: list[tuple[float, float]]
    levels: dict[int, float]

    @classmethod
    def of(cls, ratings: Sequence[float]) -> "Chart":
        span = max(ratings) - min(ratings)
        step = next((each for each in (10, 20, 50, 100, 200) if span <= 4 * each), 500)
        low = math.floor(min(ratings) / step) * step
        high = max(math.ceil(max(ratings) / step) * step, low + step)

        def depth(rating: float) -> float:
            return round(100 * (high - rating) / (high - low), 2)

        last = len(ratings) - 1
        shown = [*range(0, last, math.ceil(last / _MOST_POINTS)), last]
        return cls(
            [(round(100 * index / last, 2), depth(ratings[index])) for index in shown],
            {level: depth(level) for level in range(low, high + 1, step)},
        )


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter()

    @router.get("/api/club/ladder")
    def read_ladder(_: Member) -> list[Rung]:
        """Every member: the highest rated first, and last those with no rated match."""
        with store.transaction() as connection:
            ladder = results.ladder(connection)
        return [Rung(number=each.number, name=each.name, rating=each.rating) for each in ladder]

    @router.get("/api/club/matches/{match_id}/rating")
    def read_new_rating(match_id: str, person: Member) -> NewRating | None:
        """Your rating after a match of yours. It is null unless the match has moved it."""
        match = store.run(find_own_match, match_id, person.number)
        if match is None:
            raise NoSuchMatchError
        with store.transaction() as connection:
            found = results.rating_after(connection, match.number, person.number)
        return NewRating(points=found[0], change=found[1]) if found else None

    @router.get("/club/ladder", include_in_schema=False)
    def ladder_page(person: Member, page: _Page = 1) -> HTMLResponse:
        with store.transaction() as connection:
            ladder = list(enumerate(results.ladder(connection), 1))
        pages = math.ceil(len(ladder) / _RUNGS_A_PAGE)
        rungs = ladder[(page - 1) * _RUNGS_A_PAGE :][:_RUNGS_A_PAGE]
        return club_page(services, person, "ladder", rungs=rungs, page=page, pages=pages)

    @router.get("/club/members/{number}", include_in_schema=False)
    def profile(number: Number, person: Member, page: _Page = 1) -> HTMLResponse:
        with store.transaction() as connection:
            member = results.competitors(connection, [number]).get(number)
            if not (member and member.is_member):
                raise NoSuchAccountError
            played, history = (
                results.played(connection, number),
                results.history(connection, number),
            )
            shown = played[(page - 1) * _MATCHES_A_PAGE :][:_MATCHES_A_PAGE]
            players = results.competitors(connection, {each.opponent for each in shown})
            ranked = [each.number for each in results.ladder(connection) if each.rating.experience]
            finished = tournaments.at_stage(connection, TournamentStage.FINISHED)
        ratings = [ClubRating().points, *(rating for _, rating in history)]
        rated = [each for each in played if each.change is not None]
        return club_page(
            services,
            person,
            "profile",
            member=member,
            rank=ranked.index(number) + 1 if number in ranked else None,
            met=[each for each in rated if each.opponent == person.number],
            has_unrated=len(rated) < len(played),
            shown=shown,
            players=players,
            history=history,
            chart=history and Chart.of(ratings),
            highest=max(ratings),
            titles=[each for each in finished if each.winner == number],
            page=page,
            pages=math.ceil(len(played) / _MATCHES_A_PAGE),
        )

    return router
