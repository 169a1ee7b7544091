"""Every change to what a review still needs. Each also brings the review's job up to date.

A review's row says what is done, and its job follows from that row. The row is always locked before
the job, so that two transactions cannot wait for each other.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from gammonry.store.db.database import upsert
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import PRIORITIES, WATCHED_REVIEW, JobKind
from gammonry.store.jobs.queue import Job, Lease
from gammonry.store.jobs.tables import jobs
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import games, matches
from gammonry.store.review.progress import (
    AWAITS_FIRST_PASS,
    Progress,
    Stage,
    games_due,
    write_failure,
)
from gammonry.store.review.tables import findings, reviews

_PREFIX = "match "
_PLAYED_HERE = 2**32  # This is added to a rank, and is more than any match's number.
_KINDS = {
    Stage.WAITING: JobKind.FIRST_PASS,
    Stage.DEEPENING: JobKind.SECOND_PASS,
    Stage.REDOING: JobKind.REDO_GAMES,
    Stage.REDOING_DEEP_ANALYSES: JobKind.REDO_DEEP_ANALYSES,
}
_REDOING = JobKind.REDO_GAMES, JobKind.REDO_DEEP_ANALYSES
_WATCHED_FOR = timedelta(minutes=5)  # A browser lets a hidden page ask only once a minute.
_NOTED_EVERY = timedelta(seconds=5)
_IS_UNFINISHED = (reviews.c.second_pass < reviews.c.games) | reviews.c.redo_by.is_not(None)
_HAS_FINDINGS = sa.exists().where(findings.c.match_number == reviews.c.match_number)

REVIEW_KINDS = tuple(_KINDS.values())


def subject_of(match_id: str) -> str:
    return _PREFIX + match_id


def match_id_of(job: Job) -> str:
    return job.subject.removeprefix(_PREFIX)


def request(connection: sa.Connection, number: int, count: int) -> None:
    """Have the match reviewed as far as this game."""
    wanted = {"games": count, "failure": None}
    connection.execute(
        upsert(connection, reviews)
        .values(match_number=number, first_pass=0, second_pass=0, **wanted)
        .on_conflict_do_update(
            index_elements=["match_number"], set_=wanted, where=reviews.c.games < count
        )
    )
    _update_jobs(connection, reviews.c.match_number == number)


def discover(connection: sa.Connection, since: datetime | None = None) -> None:
    """Request the games that have ended here, in all matches or in those played since then.

    A look at all matches also restores the job of any first pass that lacks one.
    """
    due = games_due().outerjoin(reviews, reviews.c.match_number == matches.c.number)
    due = due.where(games.c.game > sa.func.coalesce(reviews.c.games, 0))
    if since:
        recent = sa.select(matches.c.number).where(matches.c.played_at >= since)
        due = due.where(games.c.match_number.in_(recent.correlate(None)))
    for number, count in connection.execute(due.order_by(games.c.match_number)).all():
        request(connection, number, count)
    if since is None:
        _change(connection, AWAITS_FIRST_PASS, games=reviews.c.games)


def resume(connection: sa.Connection, network: str) -> None:
    """Give every unfinished review its job, and have this network redo what others judged.

    A worker does so once, as it starts. Of two with different networks the later then has its way,
    and they do not undo each other's work for ever.
    """
    is_ours = reviews.c.network.is_not_distinct_from(network)
    needless = reviews.update().where(is_ours, reviews.c.redo_by.is_not(None))
    connection.execute(needless.values(redo_by=None))
    outdated = reviews.update().where(~is_ours, reviews.c.redo_by.is_distinct_from(network))
    connection.execute(outdated.where(_HAS_FINDINGS).values(redo_by=network, redone=0))
    has_job = (_PREFIX + matches.c.id).in_(sa.select(jobs.c.subject))
    _update_jobs(connection, _IS_UNFINISHED | has_job)


def watch(connection: sa.Connection, match: MatchRecord) -> None:
    """Put this review before the others for a while, since someone is looking at it."""
    now, this = datetime.now(UTC), reviews.c.match_number == match.number
    is_noted = reviews.c.watched_at.is_not(None) & (reviews.c.watched_at > now - _NOTED_EVERY)
    # A page asks every second, which must not take the write lock each time.
    if connection.scalar(sa.exists().where(this, _IS_UNFINISHED, ~is_noted).select()):
        _change(connection, this, watched_at=now)


def lock(connection: sa.Connection, match: MatchRecord) -> bool:
    """Wait for any worker that is saving this review, and keep it out until the transaction ends.

    Return False if the match is gone.
    """
    same = reviews.update().where(_is_of(match.id)).values(games=reviews.c.games)
    return connection.execute(same).rowcount > 0


def cancel(connection: sa.Connection, match_id: str) -> None:
    queue.cancel(connection, [subject_of(match_id)])


def rewind(connection: sa.Connection, match: MatchRecord, count: int) -> None:
    """Let only so many games stand as reviewed. A worker that has the review loses its lease."""
    done = {
        column.name: sa.case((column > count, count), else_=column)
        for column in reviews.c["first_pass", "second_pass", "redone"]
    }
    lock(connection, match)
    cancel(connection, match.id)
    _change(connection, _is_of(match.id), games=count, **done)


def retry(connection: sa.Connection, match: MatchRecord) -> None:
    failed = reviews.update().where(_is_of(match.id), reviews.c.failure.is_not(None))
    if connection.execute(failed.values(failure=None)).rowcount:
        _update_jobs(connection, _is_of(match.id))


def advance(connection: sa.Connection, match: MatchRecord, lease: Lease, game: int) -> bool:
    """Record that the job has done this game. Return False if its results must not be stored."""
    if not (lock(connection, match) and queue.renew(connection, lease)):
        return False
    this, network = reviews.update().filter_by(match_number=match.number), lease.holder.network
    if lease.job.kind == JobKind.FIRST_PASS:
        this = this.where(reviews.c.first_pass < game).values(first_pass=game)
    elif lease.job.kind == JobKind.SECOND_PASS:
        this = this.values(second_pass=game)
    else:
        this = this.filter_by(redo_by=network).values(redone=game, second_pass=0)
    is_recorded = connection.execute(this.values(network=_network_after(network))).rowcount > 0
    _update_jobs(connection, reviews.c.match_number == match.number)
    return is_recorded


def finish_redoing(connection: sa.Connection, match: MatchRecord, network: str) -> None:
    """Another network may have added a verdict meanwhile, which the next `resume` will see."""
    others = _HAS_FINDINGS.where(findings.c.network != network)
    this = reviews.update().where(_is_of(match.id)).filter_by(redo_by=network)
    connection.execute(this.values(redo_by=None, network=sa.case((~others, network))))
    _update_jobs(connection, _is_of(match.id))


def fail(connection: sa.Connection, lease: Lease, error: Exception) -> None:
    """Leave the review alone until `retry`.

    One that cannot be redone keeps its old verdicts, and is tried again when a worker next starts.
    """
    match_id = match_id_of(lease.job)
    this = reviews.update().where(_is_of(match_id))
    connection.execute(this.values(games=reviews.c.games))
    if not queue.finish(connection, lease):
        return
    if lease.job.kind in _REDOING:
        _change(connection, _is_of(match_id), redo_by=None)
    else:
        _change(connection, _is_of(match_id), failure=write_failure(match_id, error))


def note_network(connection: sa.Connection, match: MatchRecord, network: str) -> None:
    """Record that this network is adding a verdict to the review."""
    this = reviews.update().filter_by(match_number=match.number)
    connection.execute(this.values(network=_network_after(network)))


def _network_after(network: str) -> sa.ColumnElement[str]:
    return sa.case(((reviews.c.network == network) | ~_HAS_FINDINGS, network))


def _is_of(match_id: str) -> sa.ColumnElement[bool]:
    number = sa.select(matches.c.number).filter_by(id=match_id).correlate(None)
    return reviews.c.match_number == number.scalar_subquery()


def _change(connection: sa.Connection, which: sa.ColumnElement[bool], **values: object) -> None:
    connection.execute(reviews.update().where(which).values(values))
    _update_jobs(connection, which)


def _update_jobs(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Call this only after a write, which is what takes the lock on SQLite."""
    query = sa.select(reviews, *matches.c["id", "owner", "imported", "played_at"])
    query = query.join_from(reviews, matches).where(which).with_for_update(of=reviews)
    needed = {row.id: _job(row) for row in connection.execute(query)}
    queue.enqueue(connection, [job for job in needed.values() if job])
    queue.cancel(connection, [subject_of(each) for each, job in needed.items() if not job])


def _job(row: Any) -> Job | None:
    kind = _KINDS.get(Progress.from_row(row).stage)
    if kind is None:
        return None
    if kind in _REDOING:  # The latest in the list of matches goes first.
        done, rank = row.redone, round(row.played_at.timestamp() * 1e6)
    else:  # Matches played here go first, and then the newest.
        done = row.first_pass if kind is JobKind.FIRST_PASS else row.second_pass
        rank = row.match_number + (0 if row.imported else _PLAYED_HERE)
    # While a review is being redone, only the new network may deepen it.
    network = None if kind is JobKind.FIRST_PASS else row.redo_by
    subject, priority = subject_of(row.id), PRIORITIES[kind]
    if row.watched_at and datetime.now(UTC) - row.watched_at < _WATCHED_FOR:
        priority, rank = max(priority, WATCHED_REVIEW), round(row.watched_at.timestamp() * 1e6)
    return Job(subject, kind.value, row.owner, priority, rank, done, row.games, network)
