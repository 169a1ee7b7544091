"""The list of tournaments, each one's page, and what its players and its director can do."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from gammonry.club import draws, limits
from gammonry.club import tournaments as club
from gammonry.club.draws import StandingsRow
from gammonry.store import Store
from gammonry.store.club import results, tournaments
from gammonry.store.club.tournaments import (
    Entrant,
    Pairing,
    Tournament,
    TournamentKind,
    TournamentStage,
)
from gammonry.web.club.frame import Number, Offer, club_page
from gammonry.web.core.access import Member
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services
from gammonry.web.matches.messages import Strict

_A_PAGE = 24


class NewTournament(Offer):
    name: Annotated[str, Field(max_length=club.LONGEST_NAME)]
    kind: Literal["knockout", "round robin"] = "knockout"


class Created(BaseModel):
    number: int


class Award(Strict):
    match: Annotated[str, Field(max_length=100)]
    winner: Annotated[int, Field(ge=0, lt=2**31)]


@dataclass(frozen=True, slots=True)
class Progress:
    tournament: Tournament
    entrants: list[Entrant]
    rounds: list[list[Pairing]]
    standings: list[StandingsRow]
    """Of a round robin."""

    @classmethod
    def read(cls, store: Store, number: int) -> "Progress":
        with store.transaction() as connection:
            tournament = club.find(connection, number)
            entrants = tournaments.entrants_of(connection, number)
            made = tournaments.pairings_of(connection, tournament)
        if tournament.stage is TournamentStage.OPEN:
            return cls(tournament, entrants, [], [])
        seeds = [each.account for each in entrants]
        gone = {each.account for each in entrants if each.is_withdrawn}
        table = (
            draws.standings(seeds, made, gone)
            if tournament.kind is TournamentKind.ROUND_ROBIN
            else []
        )
        return cls(tournament, entrants, draws.rounds(tournament.kind, seeds, made), table)


def routes(services: Services) -> APIRouter:
    store = services.store
    router = APIRouter()

    def changer(person: Member) -> club.Requester:
        limits.TOURNAMENT_CHANGES.spend(store, person.number)
        return club.Requester(person.number, person.is_administrator)

    asker: club.Requester = Depends(changer)

    @router.get("/club/tournaments", include_in_schema=False)
    def list_page(person: Member, page: Annotated[int, Query(ge=1, le=10**6)] = 1) -> HTMLResponse:
        with store.transaction() as connection:
            current = tournaments.at_stage(
                connection, TournamentStage.OPEN, TournamentStage.RUNNING
            )
            finished = tournaments.at_stage(connection, TournamentStage.FINISHED)
            shown = finished[(page - 1) * _A_PAGE :][:_A_PAGE]
            winners = {each.winner for each in shown if each.winner is not None}
            players = results.competitors(connection, winners)
        return club_page(
            services,
            person,
            "tournaments",
            current=current,
            finished=shown,
            players=players,
            longest_name=club.LONGEST_NAME,
            page=page,
            pages=math.ceil(len(finished) / _A_PAGE),
        )

    @router.get("/club/tournaments/{number}", include_in_schema=False)
    def tournament_page(number: Number, person: Member) -> HTMLResponse:
        progress = Progress.read(store, number)
        tournament, entrants = progress.tournament, {e.account: e for e in progress.entrants}
        pairings = [pairing for each in progress.rounds for pairing in each]
        in_hand = [each for each in pairings if each.match_id and not each.is_decided]
        with store.transaction() as connection:
            players = results.competitors(connection, [*entrants, tournament.director])
            scores = results.scores(connection, [str(each.match_id) for each in in_hand])
        return club_page(
            services,
            person,
            "tournament",
            tournament=tournament,
            entrants=entrants,
            rounds=progress.rounds,
            standings=progress.standings,
            meetings={each.players[::way]: each for each in pairings for way in (1, -1)},
            in_hand=in_hand,
            players=players,
            scores=scores,
            asker=club.Requester(person.number, person.is_administrator),
            room=club.MOST_PLAYERS[tournament.kind],
        )

    @router.post("/api/club/tournaments", status_code=201, dependencies=costing(limits.TOURNAMENTS))
    def create_tournament(new: NewTournament, person: Member) -> Created:
        """You direct it. To play in it too, join it."""
        number = club.create(
            store, person.number, new.name, TournamentKind(new.kind), new.conditions()
        )
        return Created(number=number)

    @router.get("/api/club/tournaments/{number}")
    def read_tournament(number: Number, _: Member) -> Progress:
        return Progress.read(store, number)

    @router.delete("/api/club/tournaments/{number}", status_code=204)
    def cancel_tournament(number: Number, by: club.Requester = asker) -> None:
        club.cancel(store, number, by)

    @router.post("/api/club/tournaments/{number}/players", status_code=204)
    def join_tournament(number: Number, by: club.Requester = asker) -> None:
        club.join(store, number, by.number)

    @router.delete("/api/club/tournaments/{number}/players/{member}", status_code=204)
    def withdraw_player(number: Number, member: Number, by: club.Requester = asker) -> None:
        """Yourself, or as the director another."""
        club.withdraw(store, number, member, by)

    @router.post("/api/club/tournaments/{number}/start", status_code=204)
    def start_tournament(number: Number, by: club.Requester = asker) -> None:
        club.start(store, number, by)

    @router.post("/api/club/tournaments/{number}/awards", status_code=204)
    def award_match(number: Number, award: Award, by: club.Requester = asker) -> None:
        """End a match that a player has not come to, or has left. It changes no rating."""
        club.award(store, number, award.match, award.winner, by)

    return router
