"""Making, entering and directing a tournament, and pairing its players as they come free."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from gammonry.club import draws
from gammonry.club.accounts import NotAllowedError
from gammonry.club.locking import locked_transaction
from gammonry.rules import GammonryError
from gammonry.rules.actions import ForfeitCause
from gammonry.store import Store
from gammonry.store.club import results, tournaments
from gammonry.store.club.results import Conditions
from gammonry.store.club.tournaments import (
    Entrant,
    Pairing,
    Tournament,
    TournamentKind,
    TournamentStage,
)
from gammonry.store.online.forfeits import award_match
from gammonry.text import Message, PluralMessage

LONGEST_NAME, MOST_DIRECTED = 60, 5
MOST_PLAYERS = {TournamentKind.KNOCKOUT: 128, TournamentKind.ROUND_ROBIN: 16}

_NO_TOURNAMENT = Message("there is no such tournament")


class NoSuchTournamentError(GammonryError):
    def __init__(self, cause: Message = _NO_TOURNAMENT) -> None:
        super().__init__(cause)


@dataclass(frozen=True, slots=True)
class Requester:
    """Whoever asks for a change to a tournament."""

    number: int
    is_administrator: bool = False

    def directs(self, tournament: Tournament) -> bool:
        return self.is_administrator or self.number == tournament.director

    def may_award(self, tournament: Tournament, winner: int) -> bool:
        return self.is_administrator or (self.directs(tournament) and winner != self.number)

    def may_remove(self, tournament: Tournament, entrants: Collection[Entrant]) -> bool:
        """A director who is in the draw cannot take a rival out of it."""
        is_drawn = any(each.account == self.number and each.seed for each in entrants)
        return self.is_administrator or (self.directs(tournament) and not is_drawn)


@dataclass(frozen=True, slots=True)
class TournamentState:
    tournament: Tournament
    entrants: list[Entrant]
    rounds: list[list[Pairing]]
    standings: list[draws.StandingsRow]
    """Only a round robin has standings."""


def state(connection: sa.Connection, number: int) -> TournamentState:
    tournament, entrants = find(connection, number), tournaments.entrants_of(connection, number)
    if tournament.stage is TournamentStage.OPEN:
        return TournamentState(tournament, entrants, [], [])
    made = tournaments.pairings_of(connection, tournament)
    seeds = [each.account for each in entrants]
    gone = {each.account for each in entrants if each.is_withdrawn}
    is_round_robin = tournament.kind is TournamentKind.ROUND_ROBIN
    standings = draws.standings(seeds, made, gone) if is_round_robin else []
    rounds = draws.rounds(tournament.kind, seeds, made)
    return TournamentState(tournament, entrants, rounds, standings)


def find(connection: sa.Connection, number: int) -> Tournament:
    if tournament := tournaments.find(connection, number):
        return tournament
    raise NoSuchTournamentError


def create(
    store: Store, director: int, name: str, kind: TournamentKind, conditions: Conditions
) -> int:
    name = " ".join(name.split())
    if not any(character.isalnum() for character in name):
        raise GammonryError(Message("a tournament's name needs a letter or a digit"))
    with locked_transaction(store) as connection:
        unfinished = tournaments.at_stage(connection, TournamentStage.OPEN, TournamentStage.RUNNING)
        if sum(each.director == director for each in unfinished) >= MOST_DIRECTED:
            raise GammonryError(
                PluralMessage(
                    "you direct %(num)s tournament: finish or cancel one",
                    "you direct %(num)s tournaments: finish or cancel one",
                    MOST_DIRECTED,
                )
            )
        return tournaments.add(connection, name, kind, director, conditions)


def join(store: Store, number: int, member: int) -> None:
    with locked_transaction(store) as connection:
        tournament = _still_open(find(connection, number))
        if any(each.account == member for each in tournaments.entrants_of(connection, number)):
            return
        if tournament.size >= MOST_PLAYERS[tournament.kind]:
            raise GammonryError(
                PluralMessage(
                    "the tournament is full, with %(num)s player",
                    "the tournament is full, with %(num)s players",
                    tournament.size,
                )
            )
        tournaments.add_entrant(connection, number, member)


def withdraw(store: Store, number: int, member: int, by: Requester) -> None:
    """Once play has begun, the member loses the match under way and all that were to come."""
    with locked_transaction(store) as connection:
        tournament = find(connection, number)
        made = tournaments.pairings_of(connection, tournament)
        if by.number != member:
            _require_director(tournament, by)
            if not by.may_remove(tournament, tournaments.entrants_of(connection, number)):
                raise NotAllowedError(Message("you are playing, so an administrator must do that"))
        if tournament.stage is TournamentStage.OPEN:
            tournaments.remove_entrant(connection, number, member)
        elif tournament.stage is TournamentStage.RUNNING:
            tournaments.withdraw(connection, number, member, removed=by.number != member)
            if by.number != member:
                _leave_unrated(connection, made, member)
        else:
            raise GammonryError(Message("the tournament is over"))


def start(store: Store, number: int, by: Requester) -> None:
    """Seed the players by rating, and by lot where ratings are equal."""
    with locked_transaction(store) as connection:
        tournament = find(connection, number)
        _require_director(tournament, by)
        _still_open(tournament)
        entered = [each.account for each in tournaments.entrants_of(connection, number)]
        players = list(results.competitors(connection, entered).values())
        if len(players) < 2:
            raise GammonryError(Message("a tournament needs at least 2 players"))
        players.sort(key=lambda player: (-player.rating.points, secrets.randbits(32)))
        tournaments.set_seeds(connection, number, [player.number for player in players])
        tournaments.set_stage(connection, number, TournamentStage.RUNNING)
        advance(connection, tournament)


def cancel(store: Store, number: int, by: Requester) -> None:
    """Cancel it. After the start only an administrator may, and begun matches go on."""
    with locked_transaction(store) as connection:
        tournament = find(connection, number)
        _require_director(tournament, by)
        if tournament.stage is not TournamentStage.OPEN and not by.is_administrator:
            raise NotAllowedError(Message("it has begun, so only an administrator can cancel it"))
        tournaments.set_stage(connection, number, TournamentStage.CANCELLED)


def award(store: Store, number: int, match_id: str, winner: int, by: Requester) -> None:
    """End a match that a player has not come to, or has left. It changes no rating."""
    with locked_transaction(store) as connection:
        tournament = find(connection, number)
        _require_director(tournament, by)
        if not by.may_award(tournament, winner):
            raise NotAllowedError(Message("only an administrator can award you a match"))
        made = tournaments.pairings_of(connection, tournament)
        pairing = next(
            (each for each in _undecided(made, winner) if each.match_id == match_id), None
        )
        if pairing is None:
            raise NoSuchTournamentError(Message("the player has no such match in hand"))
        _leave_unrated(connection, [pairing], winner)
    (loser,) = (each for each in pairing.players if each not in (winner, None))
    assert loser is not None
    store.run(award_match, match_id, loser, ForfeitCause.AWARD)


def advance(
    connection: sa.Connection, tournament: Tournament
) -> list[tuple[str, int, ForfeitCause]]:
    """Make the pairings that are due, or name the winner.

    Return the undecided matches that a player has withdrawn from, each with that player and why.
    """
    number, kind = tournament.number, tournament.kind
    entrants = tournaments.entrants_of(connection, number)
    seeds = [each.account for each in entrants]
    gone = {
        each.account: ForfeitCause.REMOVAL if each.is_removed else ForfeitCause.WITHDRAWAL
        for each in entrants
        if each.is_withdrawn
    }
    made = tournaments.pairings_of(connection, tournament)
    while due := list(draws.due(kind, seeds, made)):
        for pairing in due:
            present = [each for each in pairing.players if each is not None and each not in gone]
            if len(present) == 2:
                match = results.begin(connection, present[0], present[1], tournament.conditions)
                tournaments.add_pairing(connection, number, pairing, match.number)
            else:
                tournaments.add_pairing(
                    connection, number, pairing, unopposed=next(iter(present), None)
                )
        made = tournaments.pairings_of(connection, tournament)
    if all(pairing.is_decided for pairing in made):
        leader = draws.standings(seeds, made, gone)[0].account
        best = made[-1].winner if kind is TournamentKind.KNOCKOUT else leader
        tournaments.set_stage(
            connection, number, TournamentStage.FINISHED, None if best in gone else best
        )
    return [
        (pairing.match_id, player, cause)
        for player, cause in gone.items()
        for pairing in _undecided(made, player)
        if pairing.match_id
    ]


def _undecided(made: Collection[Pairing], player: int) -> list[Pairing]:
    return [each for each in made if not each.is_decided and player in each.players]


def _leave_unrated(connection: sa.Connection, made: Collection[Pairing], player: int) -> None:
    for pairing in _undecided(made, player):
        if pairing.match_number is not None:
            results.leave_unrated(connection, pairing.match_number)


def _require_director(tournament: Tournament, by: Requester) -> None:
    if not by.directs(tournament):
        raise NotAllowedError(Message("that is for the tournament's director"))


def _still_open(tournament: Tournament) -> Tournament:
    if tournament.stage is not TournamentStage.OPEN:
        raise GammonryError(Message("the tournament has begun"))
    return tournament
