"""Challenges, ratings and tournaments."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from gammonry.club import challenges, credentials, limits, tournaments
from gammonry.club.accounts import NoSuchAccountError
from gammonry.club.tournaments import TournamentState
from gammonry.store.accounts import accounts
from gammonry.store.club import results
from gammonry.store.club.challenges import Challenge, seen_by
from gammonry.store.club.tournaments import TournamentKind
from gammonry.web.club.models import (
    AwardedMatch,
    ChallengeId,
    ClubMatchId,
    LadderRow,
    NewChallenge,
    NewRating,
    NewTournament,
    TournamentNumber,
)
from gammonry.web.core.access import Member, require_own_match, spend
from gammonry.web.core.parameters import NumberInPath
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services


async def _requester(request: Request, person: Member) -> tournaments.Requester:
    await spend(request, person, limits.TOURNAMENT_CHANGES)
    return tournaments.Requester(person.number, person.is_administrator)


_Requester = Annotated[tournaments.Requester, Depends(_requester)]


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter(prefix="/api/club")

    @router.get("/challenges")
    def list_challenges(person: Member) -> list[Challenge]:
        """List your own challenges, those to you, and the open ones."""
        return store.run(seen_by, person.number)

    @router.post("/challenges", status_code=201, dependencies=rate_limited(limits.CHALLENGES))
    def make_challenge(new: NewChallenge, person: Member) -> ChallengeId:
        opponent = None
        if name := credentials.folded(new.opponent):
            if not (account := store.run(accounts.find_by_name, name)):
                raise NoSuchAccountError
            opponent = account.number
        return ChallengeId(id=challenges.offer(store, person.number, opponent, new.conditions()))

    @router.post(
        "/challenges/{challenge_id}/match",
        status_code=201,
        dependencies=rate_limited(limits.NEW_MATCHES),
    )
    def accept_challenge(challenge_id: str, person: Member) -> ClubMatchId:
        return ClubMatchId(id=challenges.accept(store, person.number, challenge_id))

    @router.delete("/challenges/{challenge_id}", status_code=204)
    def dismiss_challenge(challenge_id: str, person: Member) -> None:
        """Withdraw your own challenge, or decline one to you."""
        challenges.dismiss(store, person.number, challenge_id)

    @router.get("/ladder")
    def read_ladder(_person: Member) -> list[LadderRow]:
        """List every member: the highest rated first, and last those with no rated match."""
        ladder = store.run(results.ladder)
        return [LadderRow.model_validate(each, from_attributes=True) for each in ladder]

    @router.get("/matches/{match_id}/rating")
    def read_new_rating(match_id: str, person: Member) -> NewRating | None:
        """Give your rating after a match of yours, or null unless the match has moved it."""
        match = require_own_match(store, match_id, person)
        found = store.run(results.rating_after, match.number, person.number)
        return NewRating(points=found[0], change=found[1]) if found else None

    @router.post("/tournaments", status_code=201, dependencies=rate_limited(limits.TOURNAMENTS))
    def create_tournament(new: NewTournament, person: Member) -> TournamentNumber:
        """Make a tournament that you direct. To play in it too, join it."""
        kind = TournamentKind(new.kind)
        number = tournaments.create(store, person.number, new.name, kind, new.conditions())
        return TournamentNumber(number=number)

    @router.get("/tournaments/{number}")
    def read_tournament(number: NumberInPath, _person: Member) -> TournamentState:
        return store.run(tournaments.state, number)

    @router.delete("/tournaments/{number}", status_code=204)
    def cancel_tournament(number: NumberInPath, by: _Requester) -> None:
        tournaments.cancel(store, number, by)

    @router.post("/tournaments/{number}/players", status_code=204)
    def join_tournament(number: NumberInPath, by: _Requester) -> None:
        tournaments.join(store, number, by.number)

    @router.delete("/tournaments/{number}/players/{member}", status_code=204)
    def withdraw_player(number: NumberInPath, member: NumberInPath, by: _Requester) -> None:
        """Withdraw yourself or, as the director, another player."""
        tournaments.withdraw(store, number, member, by)

    @router.post("/tournaments/{number}/start", status_code=204)
    def start_tournament(number: NumberInPath, by: _Requester) -> None:
        tournaments.start(store, number, by)

    @router.post("/tournaments/{number}/awards", status_code=204)
    def award_match(number: NumberInPath, awarded: AwardedMatch, by: _Requester) -> None:
        """End a match that a player has not come to, or has left. It changes no rating."""
        tournaments.award(store, number, awarded.match, awarded.winner, by)

    return router
