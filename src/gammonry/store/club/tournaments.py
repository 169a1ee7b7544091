"""Tournaments, their entrants and their pairings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum
from typing import Any

import sqlalchemy as sa

from gammonry.rules.actions import ForfeitCause
from gammonry.store.club.changes import NEWS, publish
from gammonry.store.club.results import Conditions, scores
from gammonry.store.club.tables import entrants, pairings, results, tournaments
from gammonry.store.db.wakeups import notify
from gammonry.store.matches.tables import matches
from gammonry.store.online.forfeits import forfeit_causes


class TournamentKind(Enum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round robin"


class TournamentStage(Enum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Tournament:
    number: int
    name: str
    kind: TournamentKind
    director: int
    conditions: Conditions
    stage: TournamentStage
    winner: int | None
    created_at: datetime
    size: int


@dataclass(frozen=True, slots=True)
class Entrant:
    account: int
    seed: int | None
    is_withdrawn: bool
    is_removed: bool = False
    """Someone else withdrew them."""


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    """Rounds and places count from 0."""
    place: int
    players: tuple[int | None, int | None]
    is_decided: bool = False
    winner: int | None = None
    """A decided pairing has none if neither player was left."""
    score: tuple[int, int] = (0, 0)
    """The points that were won at the board."""
    match_number: int | None = None
    match_id: str | None = None
    forfeit: ForfeitCause | None = None
    """Why its match was not played to the end."""
    credit: int = 0
    """The points that the winner did not have to play for, which count in the standings."""


def find(connection: sa.Connection, number: int) -> Tournament | None:
    row = connection.execute(_tournaments().where(tournaments.c.number == number)).first()
    return _tournament(row) if row and row.stage != TournamentStage.CANCELLED.value else None


def of_match(connection: sa.Connection, match_number: int) -> int | None:
    """Return the number of the tournament that made the match."""
    query = sa.select(pairings.c.tournament).filter_by(match_number=match_number)
    number: int | None = connection.scalar(query)
    return number


def at_stage(connection: sa.Connection, *stages: TournamentStage) -> list[Tournament]:
    """Return the tournaments at these stages, the latest first."""
    query = _tournaments().where(tournaments.c.stage.in_([stage.value for stage in stages]))
    rows = connection.execute(query.order_by(tournaments.c.number.desc()))
    return [_tournament(row) for row in rows]


def add(
    connection: sa.Connection,
    name: str,
    kind: TournamentKind,
    director: int,
    conditions: Conditions,
) -> int:
    row = {
        "name": name,
        "kind": kind.value,
        "director": director,
        "stage": TournamentStage.OPEN.value,
    }
    new = tournaments.insert().values(**row, **conditions.columns(), created_at=datetime.now(UTC))
    notify(connection, NEWS)
    return int(connection.execute(new.returning(tournaments.c.number)).scalar_one())


def set_stage(
    connection: sa.Connection, number: int, stage: TournamentStage, winner: int | None = None
) -> None:
    change = tournaments.update().filter_by(number=number)
    publish(connection, change.values(stage=stage.value, winner=winner))


def entrants_of(connection: sa.Connection, number: int) -> list[Entrant]:
    """Return the entrants, in the order of their seeds once the draw is made."""
    query = sa.select(entrants).filter_by(tournament=number).order_by("seed", "account")
    return [
        Entrant(row.account, row.seed, row.withdrawn, row.removed)
        for row in connection.execute(query)
    ]


def add_entrant(connection: sa.Connection, number: int, account: int) -> None:
    row = {"tournament": number, "account": account, "withdrawn": False}
    publish(connection, entrants.insert().values(row))


def remove_entrant(connection: sa.Connection, number: int, account: int) -> None:
    publish(connection, entrants.delete().filter_by(tournament=number, account=account))


def withdraw(connection: sa.Connection, number: int, account: int, *, removed: bool) -> None:
    change = entrants.update().filter_by(tournament=number, account=account)
    publish(connection, change.values(withdrawn=True, removed=removed))


def set_seeds(connection: sa.Connection, number: int, seeds: Sequence[int]) -> None:
    for seed, account in enumerate(seeds, 1):
        change = entrants.update().filter_by(tournament=number, account=account)
        connection.execute(change.values(seed=seed))


def pairings_of(connection: sa.Connection, tournament: Tournament) -> list[Pairing]:
    first, second = results.alias(), results.alias()
    of_match = pairings.c.match_number
    query = (
        sa.select(pairings, matches.c.id, first.c.won, first.c.points)
        .add_columns(second.c.points.label("against"))
        .outerjoin_from(pairings, matches)
        .outerjoin(
            first, (first.c.match_number == of_match) & (first.c.account == pairings.c.first)
        )
        .outerjoin(
            second, (second.c.match_number == of_match) & (second.c.account == pairings.c.second)
        )
        .where(pairings.c.tournament == tournament.number)
        .order_by(pairings.c.round, pairings.c.place)
    )
    made = [_pairing(row, tournament.conditions.length) for row in connection.execute(query)]
    decided = [each.match_number for each in made if each.is_decided and each.match_number]
    causes = forfeit_causes(connection, decided)
    won = scores(connection, [str(each.match_id) for each in made if each.match_number in causes])
    return [
        _forfeited(each, causes[each.match_number], won.get(str(each.match_id), {}))
        if each.match_number in causes
        else each
        for each in made
    ]


def add_pairing(
    connection: sa.Connection,
    number: int,
    pairing: Pairing,
    match_number: int | None = None,
    unopposed: int | None = None,
) -> None:
    key = {"tournament": number, "round": pairing.round, "place": pairing.place}
    players = dict(zip(("first", "second"), pairing.players, strict=True))
    made = pairings.insert().values(
        **key, **players, match_number=match_number, unopposed=unopposed
    )
    publish(connection, made)


def _tournaments() -> sa.Select[Any]:
    size = sa.select(sa.func.count()).where(entrants.c.tournament == tournaments.c.number)
    return sa.select(tournaments, size.scalar_subquery().label("size"))


def _tournament(row: Any) -> Tournament:
    return Tournament(
        row.number,
        row.name,
        TournamentKind(row.kind),
        row.director,
        Conditions.of(row),
        TournamentStage(row.stage),
        row.winner,
        row.created_at,
        row.size,
    )


def _pairing(row: Any, length: int) -> Pairing:
    where = row.round, row.place, (row.first, row.second)
    if row.match_number is None:
        return Pairing(*where, True, row.unopposed, credit=0 if row.unopposed is None else length)
    if row.won is None:
        return Pairing(*where, match_number=row.match_number, match_id=row.id)
    winner = row.first if row.won else row.second
    return Pairing(*where, True, winner, (row.points, row.against), row.match_number, row.id)


def _forfeited(pairing: Pairing, cause: ForfeitCause, won: dict[int, int]) -> Pairing:
    first, second = (0 if each is None else won.get(each, 0) for each in pairing.players)
    score = min(first, pairing.score[0]), min(second, pairing.score[1])
    return replace(pairing, score=score, forfeit=cause, credit=sum(pairing.score) - sum(score))
