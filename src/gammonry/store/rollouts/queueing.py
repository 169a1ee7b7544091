"""Adds rollouts, and keeps each owner's one job in line with those that wait.

An owner's rollouts share a job, which goes to the back of the queue after each turn. So members
take turns, however many rollouts each has.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime

import sqlalchemy as sa

from gammonry.analysis import Decision
from gammonry.analysis.rollouts import MOST_PLAYS, distinct, judged_by, position_key
from gammonry.engine.rollout import check_limits, starts_after, whole_blocks
from gammonry.formats import xgid
from gammonry.rules import GammonryError, Play
from gammonry.store.db.database import is_postgresql
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import PRIORITIES, JobKind
from gammonry.store.jobs.queue import Job
from gammonry.store.jobs.tables import jobs
from gammonry.store.rollouts import results
from gammonry.store.rollouts.records import KeptRollout, RolloutPlan, RolloutState, write_plays
from gammonry.store.rollouts.tables import rollouts
from gammonry.text import Message, format_number

MOST_UNFINISHED, MOST_KEPT = 2000, 50_000

IS_UNFINISHED = rollouts.c.state != RolloutState.DONE.value
IS_WAITING = rollouts.c.state == RolloutState.WAITING.value
_IS_WATCHED = ~rollouts.c.is_bulk & (rollouts.c.seconds < 60)  # Nobody watches for longer.
IN_TURN = sa.case((_IS_WATCHED, -rollouts.c.number), else_=rollouts.c.number)
"""The order of an owner's rollouts: the latest that may be watched, and then the earliest."""

_LOCKS = 1  # PostgreSQL's advisory locks have this as their first key, and the owner as the second.


class TooManyRolloutsError(GammonryError):
    pass


def lock(connection: sa.Connection, owners: Iterable[int]) -> None:
    """Keep out all other changes to these owners' verdicts. Take this before any other lock."""
    for owner in sorted(owners):
        if is_postgresql(connection):
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCKS, owner)))
        else:  # Any write takes SQLite's one lock.
            connection.execute(rollouts.update().where(sa.false()).values(owner=owner))


def add(connection: sa.Connection, owner: int, plans: Sequence[RolloutPlan]) -> list[KeptRollout]:
    """Queue all of these, or none. One that the owner has already is resumed or extended."""
    lock(connection, [owner])
    numbers = [_add(connection, owner, plan) for plan in plans]
    _check_room(connection, owner, 0)
    update_job(connection, owner)
    return [kept for number in numbers if (kept := results.find(connection, owner, number))]


def add_missing_plays(connection: sa.Connection, owner: int, searched: Sequence[Decision]) -> None:
    """Where a position's rollouts lack the play that was made, roll it out again with that play."""
    made = [each.judgement for each in searched if each.judgement.candidates]
    found = results.verdicts_on(connection, owner, [each.situation for each in made])
    for judgement, verdicts in zip(made, found, strict=True):
        situation, played = judgement.situation, judgement.played
        if not verdicts or judged_by(verdicts, situation, played):
            continue
        try:
            _check_room(connection, owner, 1)
        except TooManyRolloutsError:
            return
        strongest = verdicts[0]
        plays = distinct(situation, [*(line.play for line in strongest.rollout.lines), played])
        if len(plays) <= MOST_PLAYS:
            # With as many trials and one play more, it takes the place of the first.
            trials, ply = strongest.rollout.trials, strongest.rollout.ply
            settings = replace(strongest.settings, trials=trials, ply=ply, stop_early=False)
            _add(connection, owner, RolloutPlan(situation, plays, settings, is_bulk=True))
            update_job(connection, owner)


def change(connection: sa.Connection, number: int, state: RolloutState, **values: object) -> None:
    values |= {"state": state.value, "changed_at": datetime.now(UTC)}
    connection.execute(rollouts.update().filter_by(number=number).values(values))


def next_number(connection: sa.Connection, owner: int) -> int | None:
    query = sa.select(rollouts.c.number).filter_by(owner=owner).where(IS_WAITING)
    number: int | None = connection.scalar(query.order_by(IN_TURN).limit(1))
    return number


def running_number(connection: sa.Connection, owner: int) -> int | None:
    held = sa.select(jobs).filter_by(subject=_subject(owner))
    held = held.where(jobs.c.held_until > datetime.now(UTC))
    return next_number(connection, owner) if connection.scalar(held.exists().select()) else None


def update_job(connection: sa.Connection, owner: int, *, had_turn: bool = False) -> None:
    query = sa.select(_IS_WATCHED).where(rollouts.c.owner == owner, IS_WAITING)
    is_watched, subject = connection.scalar(query.order_by(IN_TURN).limit(1)), _subject(owner)
    if is_watched is None:
        queue.cancel(connection, [subject])
        return
    kind = JobKind.ROLLOUT if is_watched else JobKind.BACKGROUND_ROLLOUT
    rank = connection.scalar(sa.select(jobs.c.rank).filter_by(subject=subject))
    if had_turn or rank is None:
        rank = -time.time_ns()
    queue.enqueue(connection, [Job(subject, kind.value, owner, PRIORITIES[kind], rank)])


def end_turn(connection: sa.Connection, owner: int) -> None:
    lock(connection, [owner])
    update_job(connection, owner, had_turn=True)


def restore_jobs(connection: sa.Connection) -> None:
    """A repair or a restore empties the queue."""
    owners = connection.scalars(sa.select(rollouts.c.owner).where(IS_WAITING).distinct()).all()
    lock(connection, owners)
    for owner in owners:
        update_job(connection, owner)


def _subject(owner: int) -> str:
    return f"rollouts {owner}"


def _add(connection: sa.Connection, owner: int, plan: RolloutPlan) -> int:
    situation, asked = plan.situation, plan.settings
    check_limits(asked.trials, asked.truncate, asked.seed, asked.ply)
    if situation.roll:
        starts_after(situation.position, situation.roll, plan.plays)  # It refuses a last play.
    settings = replace(asked, trials=whole_blocks(asked.trials))
    for kept in results.of_position(connection, owner, situation):
        if _has_all_of(kept.plan, plan):
            _lengthen(connection, kept, replace(plan, settings=settings))
            return kept.number
    row = asdict(settings) | {
        "owner": owner,
        "position": position_key(situation),
        "xgid": xgid(situation),
        "match_id": plan.match_id,
        "plays": write_plays(plan.plays),
        "lines": plan.lines,
        "is_bulk": plan.is_bulk,
        "state": RolloutState.WAITING.value,
        "changed_at": datetime.now(UTC),
        "done": 0,
        "seconds": 0.0,
    }
    number: int = connection.execute(
        rollouts.insert().returning(rollouts.c.number), row
    ).scalar_one()
    return number


def _has_all_of(kept: RolloutPlan, asked: RolloutPlan) -> bool:
    """Return whether the first, given enough trials, answers what the second asks."""
    old, new = kept.settings, asked.settings
    plays: tuple[Play, ...] = distinct(asked.situation, (*kept.plays, *asked.plays))
    is_alike = (old.ply, old.truncate, old.seed) == (new.ply, new.truncate, new.seed)
    return is_alike and len(plays) == len(kept.plays)


def _lengthen(connection: sa.Connection, kept: KeptRollout, asked: RolloutPlan) -> None:
    old, new = kept.plan.settings, asked.settings
    if kept.state is RolloutState.DONE:
        if kept.result and new.is_finished(kept.result):
            return
        trials, stop_early, is_bulk = new.trials, new.stop_early, asked.is_bulk
    else:
        trials, stop_early = max(old.trials, new.trials), old.stop_early and new.stop_early
        is_bulk = kept.plan.is_bulk and asked.is_bulk
    values = {"trials": trials, "stop_early": stop_early, "is_bulk": is_bulk}
    match_id = asked.match_id or kept.plan.match_id
    change(connection, kept.number, RolloutState.WAITING, match_id=match_id, **values)


def _check_room(connection: sa.Connection, owner: int, more: int) -> None:
    counts = sa.select(sa.func.count().filter(IS_UNFINISHED), sa.func.count())
    unfinished, kept = connection.execute(counts.where(rollouts.c.owner == owner)).one()
    if unfinished + more > MOST_UNFINISHED:
        limit = format_number(MOST_UNFINISHED)
        raise TooManyRolloutsError(
            Message("the limit on unfinished rollouts is %(limit)s: cancel some", limit=limit)
        )
    if kept + more > MOST_KEPT:
        limit = format_number(MOST_KEPT)
        raise TooManyRolloutsError(
            Message("the limit on kept rollouts is %(limit)s: delete some", limit=limit)
        )
