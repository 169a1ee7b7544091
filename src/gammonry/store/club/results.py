"""The club's matches, their results, and the ratings that follow from them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from gammonry.rules.actions import ForfeitCause
from gammonry.store.accounts.tables import accounts
from gammonry.store.club.changes import NEWS, publish
from gammonry.store.club.tables import ratings, results
from gammonry.store.db.database import insert_or_update
from gammonry.store.db.wakeups import notify
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import games, matches, seats
from gammonry.store.online.forfeits import forfeit_causes
from gammonry.store.online.online_matches import Clock, clock_columns, create_online_match


@dataclass(frozen=True, slots=True)
class Conditions:
    """What a challenge or a tournament offers to play."""

    length: int
    clock: Clock | None
    rated: bool

    @classmethod
    def of(cls, row: Any) -> Conditions:
        return cls(row.length, Clock.of(row.delay, row.reserve), row.rated)

    def columns(self) -> dict[str, object]:
        return {"length": self.length, "rated": self.rated, **clock_columns(self.clock)}


@dataclass(frozen=True, slots=True)
class ClubRating:
    points: float = 1500
    experience: int = 0
    """The lengths of their rated matches, added up."""
    wins: int = 0
    losses: int = 0


@dataclass(frozen=True, slots=True)
class Competitor:
    """All that other members may know of an account."""

    number: int
    name: str
    rating: ClubRating
    is_member: bool
    is_suspended: bool
    since: datetime


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    """A finished match, as one player saw it."""

    match_id: str
    at: datetime
    length: int
    opponent: int
    won: bool
    score: tuple[int, int]
    """The points that were won at the board."""
    change: float | None
    forfeit: ForfeitCause | None


def competitors(connection: sa.Connection, numbers: Collection[int]) -> dict[int, Competitor]:
    rows = connection.execute(_competitors().where(accounts.c.number.in_(numbers)))
    return {row.number: _competitor(row) for row in rows}


def ladder(connection: sa.Connection) -> list[Competitor]:
    """Return the members who are not suspended, the highest rated first, the unrated last."""
    query = _competitors().where(accounts.c.folded_name.is_not(None), ~accounts.c.suspended)
    order = ratings.c.points.desc().nulls_last(), accounts.c.folded_name
    return [_competitor(row) for row in connection.execute(query.order_by(*order))]


def begin(connection: sa.Connection, white: int, black: int, conditions: Conditions) -> MatchRecord:
    """Create a club match, whose result will be counted."""
    match = create_online_match(connection, conditions.length, white, black, conditions.clock)
    shared = {"match_number": match.number, "rated": conditions.rated}
    connection.execute(results.insert(), [shared | {"account": each} for each in (white, black)])
    notify(connection, NEWS)
    return match


def newest_match(connection: sa.Connection, account: int, after: int = 0) -> tuple[int, str] | None:
    """Return the number and ID of the latest unfinished club match numbered above `after`."""
    query = (
        sa.select(matches.c.number, matches.c.id)
        .join_from(results, matches)
        .where(results.c.account == account, matches.c.number > after, ~matches.c.finished)
    )
    row = connection.execute(query.order_by(matches.c.number.desc()).limit(1)).first()
    return (row.number, row.id) if row else None


def being_played(connection: sa.Connection, limit: int, not_by: int) -> dict[str, int]:
    """Return the IDs and lengths of the club's matches under way, the last played first."""
    uncounted = sa.select(results.c.match_number).filter_by(counted_at=None)
    query = (
        sa.select(matches.c.id, matches.c.length)
        .where(matches.c.number.in_(uncounted))
        .where(matches.c.number.not_in(uncounted.filter_by(account=not_by)))
        .where(sa.exists().where(games.c.match_number == matches.c.number))
        .order_by(matches.c.played_at.desc())
    )
    return {row.id: row.length for row in connection.execute(query.limit(limit))}


def is_club_match(connection: sa.Connection, match_id: str) -> bool:
    """Return whether a challenge or a tournament made the match."""
    query = sa.select(results.c.account).join_from(results, matches).where(matches.c.id == match_id)
    return connection.execute(query).first() is not None


def is_rated_if_uncounted(connection: sa.Connection, match_number: int) -> bool | None:
    """Return None unless the match is the club's and has yet to be counted."""
    query = sa.select(results.c.rated).filter_by(match_number=match_number, counted_at=None)
    rated: bool | None = connection.scalar(query)
    return rated


def counts_for_rating(connection: sa.Connection, match_number: int) -> bool:
    """Return whether the match is rated, counted or not."""
    return bool(connection.scalar(sa.select(results.c.rated).filter_by(match_number=match_number)))


def rating_after(
    connection: sa.Connection, match_number: int, account: int
) -> tuple[float, float] | None:
    """Return the new rating and its change, or None unless the match has moved it."""
    query = sa.select(results.c.rating, results.c.change).where(results.c.rating.is_not(None))
    row = connection.execute(query.filter_by(match_number=match_number, account=account)).first()
    return (row.rating, row.change) if row else None


def leave_unrated(connection: sa.Connection, match_number: int) -> None:
    change = results.update().filter_by(match_number=match_number, counted_at=None)
    connection.execute(change.values(rated=False))


def scores(connection: sa.Connection, match_ids: Collection[str]) -> dict[str, dict[int, int]]:
    """Return each account's points, for those of the matches in which a game has begun."""
    points = sa.func.sum(sa.case((games.c.winner == seats.c.player, games.c.points), else_=0))
    query = (
        sa.select(matches.c.id, seats.c.account, points)
        .join_from(matches, seats)
        .join(games, games.c.match_number == matches.c.number)
        .where(matches.c.id.in_(match_ids))
        .group_by(matches.c.id, seats.c.account)
    )
    found: dict[str, dict[int, int]] = {}
    for match_id, account, total in connection.execute(query):
        found.setdefault(match_id, {})[account] = total
    return found


def record(
    connection: sa.Connection, match_number: int, account: int, points: int, *, won: bool
) -> None:
    side = results.update().filter_by(match_number=match_number, account=account)
    publish(connection, side.values(counted_at=datetime.now(UTC), won=won, points=points))


def rate(
    connection: sa.Connection, match_number: int, account: int, after: ClubRating, change: float
) -> None:
    side = results.update().filter_by(match_number=match_number, account=account)
    connection.execute(side.values(change=change, rating=after.points))
    insert_or_update(connection, ratings, {"account": account}, asdict(after))


def history(connection: sa.Connection, account: int) -> list[tuple[datetime, float]]:
    """Return the rating after each rated match, the earliest first."""
    query = sa.select(results.c.counted_at, results.c.rating).filter_by(account=account)
    query = query.where(results.c.rating.is_not(None))
    rows = connection.execute(query.order_by(results.c.counted_at, results.c.match_number))
    return [(at, rating) for at, rating in rows]


def played(connection: sa.Connection, account: int) -> list[PlayedMatch]:
    """Return the account's finished club matches, the latest first."""
    own, other = results.alias(), results.alias()
    query = (
        sa.select(own, matches.c.id, matches.c.length)
        .add_columns(other.c.account.label("opponent"), other.c.points.label("against"))
        .join_from(own, matches)
        .join(other, (other.c.match_number == own.c.match_number) & (other.c.account != account))
        .where(own.c.account == account, own.c.counted_at.is_not(None))
        .order_by(own.c.counted_at.desc(), own.c.match_number.desc())
    )
    rows = connection.execute(query).all()
    causes = forfeit_causes(connection, [row.match_number for row in rows])
    # The results credit the winner of a forfeit with the whole length.
    won = scores(connection, [row.id for row in rows if row.match_number in causes])
    found = []
    for row in rows:
        score, cause = (row.points, row.against), causes.get(row.match_number)
        if cause:
            points = won.get(row.id, {})
            score = points.get(account, 0), points.get(row.opponent, 0)
        found.append(
            PlayedMatch(
                row.id, row.counted_at, row.length, row.opponent, row.won, score, row.change, cause
            )
        )
    return found


def _competitors() -> sa.Select[Any]:
    public = accounts.c["number", "name", "folded_name", "suspended", "created_at"]
    return sa.select(*public, ratings).outerjoin_from(accounts, ratings)


def _competitor(row: Any) -> Competitor:
    is_rated = row.points is not None
    rating = (
        ClubRating(row.points, row.experience, row.wins, row.losses) if is_rated else ClubRating()
    )
    is_member = row.folded_name is not None
    return Competitor(row.number, row.name, rating, is_member, row.suspended, row.created_at)
