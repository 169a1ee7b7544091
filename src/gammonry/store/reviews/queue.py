"""The reviews still to do. Whoever works on one holds a lease, which lapses if they die."""

from __future__ import annotations

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from gammonry.rules import RuleSet
from gammonry.store.database import upsert
from gammonry.store.records import MatchRecord
from gammonry.store.store import Store
from gammonry.store.tables.library import reviews
from gammonry.store.tables.play import games, matches, seats

LEASE = timedelta(seconds=15)

_RELEASED = {"holder": None, "held_until": None}
_RIVALS = 8  # reviews to try for at once, since other processes may take the first few


class Stage(StrEnum):
    NONE = "none"
    """No game may be reviewed yet."""
    WAITING = "waiting"
    """For its first pass, or the rest of it."""
    DEEPENING = "deepening"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Progress:
    """How many games are to be reviewed, and how many of them each pass has done."""

    games: int = 0
    first: int = 0
    second: int = 0
    failure: str | None = None

    @property
    def stage(self) -> Stage:
        if self.failure is not None:
            return Stage.FAILED
        if self.first < self.games:
            return Stage.WAITING
        if self.second < self.games:
            return Stage.DEEPENING
        return Stage.DONE if self.games else Stage.NONE


@dataclass(frozen=True, slots=True)
class Claim:
    """The right to do one pass over these games of a match."""

    holder: str
    number: int
    match_id: str
    stage: Stage
    games: range


class Queue:
    """One worker's way to the reviews. It must `renew` well within each `LEASE`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._holder = secrets.token_hex(8)

    def discover(self, since: datetime | None = None) -> None:
        """Add the games that have ended here, in matches played since then."""
        due = games_due().outerjoin(reviews, reviews.c.match_number == matches.c.number)
        due = due.where(games.c.game > sa.func.coalesce(reviews.c.games, 0))
        if since:
            recent = sa.select(matches.c.number).where(matches.c.played_at >= since)
            due = due.where(games.c.match_number.in_(recent.correlate(None)))
        with self._store.transaction() as connection:
            for number, count in connection.execute(due.order_by(games.c.match_number)).all():
                ask_for(connection, number, count)

    def claim(self, stage: Stage, match_id: str | None = None) -> Claim | None:
        """Take a match at this stage, if one is free: those played here first, then the newest."""
        free = self._is_free() & (reviews.c.stage == stage.value)
        query = sa.select(matches.c.number, matches.c.id).join_from(reviews, matches).where(free)
        if match_id is not None:
            query = query.where(matches.c.id == match_id)
        query = query.order_by(matches.c.imported, matches.c.number.desc()).limit(_RIVALS)
        with self._store.transaction() as connection:
            for number, found in connection.execute(query).all():
                this = reviews.c.match_number == number
                if connection.execute(reviews.update().where(this, free), self._lease()).rowcount:
                    row = connection.execute(sa.select(reviews).where(this)).one()
                    done = row.first_pass if stage is Stage.WAITING else row.second_pass
                    games_left = range(done + 1, row.games + 1)
                    return Claim(self._holder, number, found, stage, games_left)
        return None

    def is_first_pass_due(self) -> bool:
        """Whether one waits that nobody else is working on."""
        query = sa.exists().where(reviews.c.stage == Stage.WAITING.value, self._is_free())
        with self._store.transaction() as connection:
            return bool(connection.scalar(sa.select(query)))

    def renew(self) -> bool:
        """Extend every lease held. False if there is none."""
        with self._store.transaction() as connection:
            held = reviews.update().filter_by(holder=self._holder)
            return connection.execute(held, self._lease()).rowcount > 0

    def release(self, claim: Claim | None = None, failure: str | None = None) -> None:
        """Give up one lease, or all. A review that has failed is left alone until `retry`."""
        change = reviews.update().filter_by(holder=self._holder).values(_RELEASED)
        if claim:
            change = change.filter_by(match_number=claim.number)
        if failure is not None:
            change = change.values(failure=failure, stage=Stage.FAILED.value)
        with self._store.transaction() as connection:
            connection.execute(change)

    def _is_free(self) -> sa.ColumnElement[bool]:
        """A lease of our own is one that an outage kept us from giving up. One that runs far into
        the future was taken before the clock was put back."""
        now = datetime.now(UTC)
        has_lapsed = ~reviews.c.held_until.between(now, now + 10 * LEASE)
        return reviews.c.holder.is_(None) | (reviews.c.holder == self._holder) | has_lapsed

    def _lease(self) -> dict[str, object]:
        return {"holder": self._holder, "held_until": datetime.now(UTC) + LEASE}


def progress(store: Store, match: MatchRecord) -> Progress:
    with store.transaction() as connection:
        return progress_of(connection, [match.number])[match.number]


def progress_of(connection: sa.Connection, numbers: Collection[int]) -> dict[int, Progress]:
    """A game that has just ended counts, although no worker may have noticed it yet."""
    ended = connection.execute(games_due().where(games.c.match_number.in_(numbers)))
    due = dict.fromkeys(numbers, 0) | dict(ended.all())
    found = {number: Progress(count) for number, count in due.items()}
    for row in connection.execute(sa.select(reviews).where(reviews.c.match_number.in_(numbers))):
        count = max(row.games, due[row.match_number])
        found[row.match_number] = Progress(count, row.first_pass, row.second_pass, row.failure)
    return found


def games_due() -> sa.Select[int, int]:
    """For each match played here, the last game that may be reviewed.

    People who play each other from two places get no help from the engine until the end.
    """
    at_home = sa.exists().where(seats.c.match_number == matches.c.number, seats.c.account.is_(None))
    return (
        sa.select(games.c.match_number, sa.func.max(games.c.game))
        .join_from(games, matches)
        .where(matches.c.rules == RuleSet.STANDARD.value)
        .where(matches.c.finished | (games.c.winner.is_not(None) & at_home))
        .group_by(games.c.match_number)
    )


def ask_for(connection: sa.Connection, number: int, count: int) -> None:
    """Have the match reviewed as far as this game."""
    wanted = {"games": count, "stage": Stage.WAITING.value, "failure": None}
    connection.execute(
        upsert(connection, reviews)
        .values(match_number=number, first_pass=0, second_pass=0, **wanted)
        .on_conflict_do_update(
            index_elements=["match_number"], set_=wanted, where=reviews.c.games < count
        )
    )


def wait_for_worker(connection: sa.Connection, number: int) -> None:
    """Let any worker finish saving this review, and keep it out until the transaction ends."""
    connection.execute(
        reviews.update().filter_by(match_number=number).values(games=reviews.c.games)
    )


def rewind(connection: sa.Connection, number: int, count: int) -> None:
    """Let only so many games stand as reviewed. Whoever is working on them loses the lease."""
    first, second = (
        sa.case((done > count, count), else_=done)
        for done in (reviews.c.first_pass, reviews.c.second_pass)
    )
    this = reviews.update().filter_by(match_number=number)
    connection.execute(this.values(games=count, first_pass=first, second_pass=second, **_RELEASED))


def retry(connection: sa.Connection, number: int) -> None:
    stage = _stage(reviews.c.first_pass, reviews.c.second_pass)
    failed = reviews.update().filter_by(match_number=number, stage=Stage.FAILED.value)
    connection.execute(failed.values(failure=None, stage=stage))


def advance(connection: sa.Connection, claim: Claim, game: int) -> bool:
    """Record that the claim's pass has done this game. False if the lease is another's now."""
    change = reviews.update().filter_by(match_number=claim.number, holder=claim.holder)
    if claim.stage is Stage.WAITING:
        change = change.where(reviews.c.first_pass < game)
        change = change.values(first_pass=game, stage=_stage(game, reviews.c.second_pass))
    else:
        change = change.values(second_pass=game, stage=_stage(reviews.c.first_pass, game))
    return connection.execute(change).rowcount > 0


def _stage(first: Any, second: Any) -> sa.ColumnElement[str]:
    return sa.case(
        (reviews.c.games > first, Stage.WAITING.value),
        (reviews.c.games > second, Stage.DEEPENING.value),
        else_=Stage.DONE.value,
    )
