"""The reviews still to do. Whoever works on one holds a lease, which lapses if they die."""

from __future__ import annotations

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from gammonry.engine import Engine
from gammonry.store.db.database import upsert
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import games, has_listed_variant, matches, seats
from gammonry.store.review.tables import findings, reviews
from gammonry.store.store import Store

LEASE = timedelta(seconds=15)

_RELEASED = {"holder": None, "held_until": None}
_RIVALS = 8  # reviews to try for at once, since other processes may take the first few


class Stage(StrEnum):
    NONE = "none"
    """No game may be reviewed yet."""
    WAITING = "waiting"
    """For its first pass, or the rest of it."""
    DEEPENING = "deepening"
    REDOING = "redoing"
    """Another network judged it, and its games are being judged again."""
    REDOING_LOOKS = "redoing looks"
    """Only the rollouts and deep searches that people asked for are left to do again."""
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Progress:
    """How many games are to be reviewed, and how many of them each pass has done."""

    games: int = 0
    first: int = 0
    second: int = 0
    failure: str | None = None
    redone: int | None = None
    """The games that a new network has judged again; None if none is to."""
    revision: int = field(default=0, compare=False)
    """It rises whenever a verdict changes."""
    network: str | None = field(default=None, compare=False)
    """The one that judged it all, if one did."""

    @property
    def stage(self) -> Stage:
        if self.failure is not None:
            return Stage.FAILED
        if self.first < self.games:
            return Stage.WAITING
        if self.redone is not None and self.redone < self.games:
            return Stage.REDOING
        if self.second < self.games:
            return Stage.DEEPENING
        if self.redone is not None:
            return Stage.REDOING_LOOKS
        return Stage.DONE if self.games else Stage.NONE


@dataclass(frozen=True, slots=True)
class Claim:
    """The right to do one pass over these games of a match."""

    holder: str
    number: int
    match_id: str
    stage: Stage
    games: range
    network: str


class Queue:
    """One worker's way to the reviews. It must `renew` well within each `LEASE`.

    `network` is the one that the worker judges with, by default the bundled one.
    """

    def __init__(self, store: Store, network: str | None = None) -> None:
        self._store = store
        self._holder = secrets.token_hex(8)
        self.network = network or Engine().network

    def ask_for_redoing(self) -> None:
        """Have all that other networks judged done again by this one.

        A worker does so once, as it starts. Of two with different networks the later then has its
        way, and they do not undo each other's work for ever.
        """
        is_ours = reviews.c.network.is_not_distinct_from(self.network)
        unasked = reviews.c.redo_by.is_distinct_from(self.network)
        is_judged = sa.exists().where(findings.c.match_number == reviews.c.match_number)
        with self._store.transaction() as connection:
            needless = reviews.update().where(is_ours, reviews.c.redo_by.is_not(None))
            connection.execute(needless.values(redo_by=None))
            outdated = reviews.update().where(~is_ours, unasked, is_judged)
            connection.execute(outdated.values(redo_by=self.network, redone=0))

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
        """Take a match at this stage, if one is free: those played here first, then the newest.

        Of those to be done again, the latest in the list of matches is first.
        """
        free = self._is_free() & self._is_at(stage)
        query = sa.select(matches.c.number, matches.c.id).join_from(reviews, matches).where(free)
        if match_id is not None:
            query = query.where(matches.c.id == match_id)
        is_new = stage in (Stage.WAITING, Stage.DEEPENING)
        first = matches.c.imported if is_new else matches.c.played_at.desc()
        query = query.order_by(first, matches.c.number.desc()).limit(_RIVALS)
        with self._store.transaction() as connection:
            for number, found in connection.execute(query).all():
                this = reviews.c.match_number == number
                if connection.execute(reviews.update().where(this, free), self._lease()).rowcount:
                    row = connection.execute(sa.select(reviews).where(this)).one()
                    done = {Stage.WAITING: row.first_pass, Stage.DEEPENING: row.second_pass}
                    games_left = range(done.get(stage, row.redone) + 1, row.games + 1)
                    return Claim(self._holder, number, found, stage, games_left, self.network)
        return None

    def is_due(self, *stages: Stage) -> bool:
        """Whether a match is at one of these stages, and nobody else is working on it."""
        queries = (sa.exists().where(self._is_at(each), self._is_free()) for each in stages)
        with self._store.transaction() as connection:
            return any(connection.scalar(sa.select(query)) for query in queries)

    def finish_redoing(self, claim: Claim) -> None:
        """Another network may have added a verdict meanwhile, which the next start will see."""
        others = sa.exists().where(
            findings.c.match_number == claim.number, findings.c.network != self.network
        )
        this = reviews.update().filter_by(match_number=claim.number, redo_by=self.network)
        network = sa.case((~others, self.network))
        with self._store.transaction() as connection:
            connection.execute(this.values(redo_by=None, network=network))

    def renew(self) -> bool:
        """Extend every lease held. False if there is none."""
        with self._store.transaction() as connection:
            held = reviews.update().filter_by(holder=self._holder)
            return connection.execute(held, self._lease()).rowcount > 0

    def release(self, claim: Claim | None = None, failure: str | None = None) -> None:
        """Give up one lease, or all. A review that has failed is left alone until `retry`.

        One that cannot be done again stays as it was, until a worker next starts.
        """
        change = reviews.update().filter_by(holder=self._holder).values(_RELEASED)
        if claim:
            change = change.filter_by(match_number=claim.number)
        if failure is not None and claim and claim.stage in (Stage.REDOING, Stage.REDOING_LOOKS):
            change = change.values(redo_by=None)
        elif failure is not None:
            change = change.values(failure=failure, stage=Stage.FAILED.value)
        with self._store.transaction() as connection:
            connection.execute(change)

    def _is_at(self, stage: Stage) -> sa.ColumnElement[bool]:
        """The column `stage` knows nothing of redoing, which comes before a second pass."""
        stored, is_ours = reviews.c.stage, reviews.c.redo_by == self.network
        is_redone = reviews.c.redone >= reviews.c.games
        match stage:
            case Stage.REDOING:
                return is_ours & ~is_redone & stored.in_([Stage.DEEPENING.value, Stage.DONE.value])
            case Stage.REDOING_LOOKS:
                return is_ours & is_redone & (stored == Stage.DONE.value)
            case Stage.DEEPENING:
                return (stored == stage.value) & (reviews.c.redo_by.is_(None) | is_ours & is_redone)
        return stored == stage.value

    def _is_free(self) -> sa.ColumnElement[bool]:
        """A lease of our own is one that an outage kept us from giving up. One that runs far into
        the future was taken before the clock was put back."""
        now = datetime.now(UTC)
        has_lapsed = ~reviews.c.held_until.between(now, now + 10 * LEASE)
        return reviews.c.holder.is_(None) | (reviews.c.holder == self._holder) | has_lapsed

    def _lease(self) -> dict[str, object]:
        return {"holder": self._holder, "held_until": datetime.now(UTC) + LEASE}


def progress(connection: sa.Connection, match: MatchRecord) -> Progress:
    return progress_of(connection, [match.number])[match.number]


def progress_of(connection: sa.Connection, numbers: Collection[int]) -> dict[int, Progress]:
    """A game that has just ended counts, although no worker may have noticed it yet."""
    ended = connection.execute(games_due().where(games.c.match_number.in_(numbers)))
    due = dict.fromkeys(numbers, 0) | dict(ended.all())
    found = {number: Progress(count) for number, count in due.items()}
    for row in connection.execute(sa.select(reviews).where(reviews.c.match_number.in_(numbers))):
        count = max(row.games, due[row.match_number])
        found[row.match_number] = Progress(
            count,
            row.first_pass,
            row.second_pass,
            row.failure,
            row.redone if row.redo_by else None,
            row.revision,
            row.network,
        )
    return found


def games_due() -> sa.Select[int, int]:
    """For each match played here, the last game that may be reviewed.

    People who play each other from two places get no help from the engine until the end.
    """
    at_home = sa.exists().where(seats.c.match_number == matches.c.number, seats.c.account.is_(None))
    return (
        sa.select(games.c.match_number, sa.func.max(games.c.game))
        .join_from(games, matches)
        .where(has_listed_variant)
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
    first, second, redone = (
        sa.case((done > count, count), else_=done)
        for done in (reviews.c.first_pass, reviews.c.second_pass, reviews.c.redone)
    )
    this = reviews.update().filter_by(match_number=number)
    this = this.values(games=count, first_pass=first, second_pass=second, redone=redone)
    connection.execute(this.values(_RELEASED))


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
    elif claim.stage is Stage.DEEPENING:
        change = change.values(second_pass=game, stage=_stage(reviews.c.first_pass, game))
    else:
        change = change.filter_by(redo_by=claim.network).values(redone=game)
    return connection.execute(change.values(network=_network_after(claim.network))).rowcount > 0


def note_network(connection: sa.Connection, number: int, network: str) -> None:
    """This network is adding a verdict to the review."""
    this = reviews.update().filter_by(match_number=number)
    connection.execute(this.values(network=_network_after(network)))


def _network_after(network: str) -> sa.ColumnElement[str]:
    is_empty = ~sa.exists().where(findings.c.match_number == reviews.c.match_number)
    return sa.case(((reviews.c.network == network) | is_empty, network))


def _stage(first: Any, second: Any) -> sa.ColumnElement[str]:
    return sa.case(
        (reviews.c.games > first, Stage.WAITING.value),
        (reviews.c.games > second, Stage.DEEPENING.value),
        else_=Stage.DONE.value,
    )
