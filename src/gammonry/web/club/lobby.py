"""The lobby, its challenges, and the socket that keeps the club's pages up to date."""

import asyncio
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from gammonry.club import challenges as club
from gammonry.club import credentials, limits
from gammonry.club.accounts import NoSuchAccountError
from gammonry.store import Store, StoreError
from gammonry.store.accounts import accounts
from gammonry.store.club import challenges, results, tournaments
from gammonry.store.club.challenges import Challenge
from gammonry.store.club.changes import NEWS
from gammonry.store.club.tournaments import TournamentStage
from gammonry.store.friends import news as friend_news
from gammonry.store.online import online_matches
from gammonry.web.club.frame import Offer, club_page
from gammonry.web.core.access import Guest, Member
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services

_MOST_OWN, _MOST_TO_WATCH = 100, 12
_BETWEEN_NEWS, _BETWEEN_LOOKS = 0.25, 10  # seconds; turns and scores change without any news


class NewChallenge(Offer):
    opponent: Annotated[str, Field(max_length=100, description="A name, or empty for anyone")] = ""


class Made(BaseModel):
    id: str


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter()

    @router.get("/club", include_in_schema=False)
    def lobby(person: Member) -> HTMLResponse:
        me = person.number
        own = store.run(online_matches.in_progress, _MOST_OWN, me)
        with store.transaction() as connection:
            ladder = results.ladder(connection)
            seen = challenges.seen_by(connection, me)
            live = results.being_played(connection, _MOST_TO_WATCH, not_by=me)
            scores = results.scores(connection, [*live, *(match.id for match in own)])
            events = tournaments.at_stage(connection, TournamentStage.OPEN, TournamentStage.RUNNING)
        players = {each.number: each for each in ladder}
        return club_page(
            services,
            person,
            "lobby",
            ladder=ladder,
            players=players,
            challenges=[
                each for each in seen if {each.challenger, each.opponent} <= {*players, None}
            ],
            own=sorted(own, key=lambda match: not match.waits_for(me)),
            live={id_: length for id_, length in live.items() if {*scores[id_]} <= {*players}},
            scores=scores,
            tournaments=events,
        )

    @router.get("/api/club/challenges")
    def list_challenges(person: Member) -> list[Challenge]:
        """Your own, those to you, and the open ones."""
        with store.transaction() as connection:
            return challenges.seen_by(connection, person.number)

    @router.post("/api/club/challenges", status_code=201, dependencies=costing(limits.CHALLENGES))
    def make_challenge(challenge: NewChallenge, person: Member) -> Made:
        opponent = None
        if name := credentials.folded(challenge.opponent):
            if not (account := store.run(accounts.find_by_name, name)):
                raise NoSuchAccountError
            opponent = account.number
        return Made(id=club.offer(store, person.number, opponent, challenge.conditions()))

    @router.post(
        "/api/club/challenges/{challenge_id}/match",
        status_code=201,
        dependencies=costing(limits.NEW_MATCHES),
    )
    def accept_challenge(challenge_id: str, person: Member) -> Made:
        """The match, which is played at /matches/ID."""
        return Made(id=club.accept(store, person.number, challenge_id))

    @router.delete("/api/club/challenges/{challenge_id}", status_code=204)
    def dismiss_challenge(challenge_id: str, person: Member) -> None:
        """Withdraw your own, or decline one to you."""
        club.dismiss(store, person.number, challenge_id)

    @router.websocket("/api/club/socket")
    async def news(
        socket: WebSocket, person: Guest, after: Annotated[int, Query(ge=0, lt=2**31)] = 0
    ) -> None:
        await socket.accept()
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(_tell(socket, store, person.number, after))
            while (await socket.receive())["type"] == "websocket.receive":
                pass  # a page has nothing to say
            telling.cancel()

    return router


async def _tell(socket: WebSocket, store: Store, member: int, after: int) -> None:
    """Tell the page to look again, of challengers and friends, and of a match since `after`."""

    def look() -> tuple[tuple[int, str] | None, dict[str, object]]:
        with store.transaction() as connection:
            waiting = challenges.challengers(connection, member)
            return results.newest_match(connection, member, after), {
                "challenges": [
                    {"id": challenge_id, "name": name} for challenge_id, name in waiting
                ],
                "friends": [asdict(each) for each in friend_news.waiting_for(connection, member)],
            }

    with store.wakeups.subscribe(NEWS) as woken, suppress(WebSocketDisconnect):
        while True:
            with suppress(StoreError):
                newest, waiting = await asyncio.to_thread(look)
                after, match_id = newest or (after, None)
                await socket.send_json({"match": match_id, **waiting})
            await asyncio.sleep(_BETWEEN_NEWS)
            with suppress(TimeoutError):
                await asyncio.wait_for(woken(), _BETWEEN_LOOKS)
