"""An owner's rollouts as lists, and the time that they need."""

from typing import NamedTuple

import sqlalchemy as sa

from gammonry.store.matches.tables import matches
from gammonry.store.rollouts.queueing import IN_TURN, IS_UNFINISHED, IS_WAITING
from gammonry.store.rollouts.records import KeptRollout
from gammonry.store.rollouts.tables import rollouts

_COSTS = {0: 1, 1: 3, 2: 50, 3: 1000}  # of a trial at each ply, roughly
_COST = sa.cast(sa.case(_COSTS, value=rollouts.c.ply) * rollouts.c.lines, sa.Double)
_RECENT = 50  # rollouts, which give the pace of one that has not begun
# A match that has been deleted is left out, since the list links to it.
_MATCH = sa.select(matches.c.id).where(matches.c.id == rollouts.c.match_id).scalar_subquery()
_LISTED = sa.select(*(c for c in rollouts.c if c.name != "match_id"), _MATCH.label("match_id"))


class QueueTotals(NamedTuple):
    waiting: int
    unfinished: int
    finished: int
    pace: float | None
    """The seconds for one alternative's trial at 0-ply, once any have been timed."""
    seconds_left: float | None
    """For all that wait, if none ends early."""

    def seconds_for(self, kept: KeptRollout) -> float | None:
        plan = kept.plan
        left = max(plan.settings.trials - kept.done, 0)
        if kept.done:
            return left * kept.seconds / kept.done
        return self.pace and left * plan.lines * _COSTS[plan.settings.ply] * self.pace


def totals(connection: sa.Connection, owner: int) -> QueueTotals:
    c = rollouts.c
    timed = sa.select(c.seconds, (_COST * c.done).label("work")).where(c.owner == owner, c.done > 0)
    recent = timed.order_by(c.number.desc()).limit(_RECENT).subquery()
    seconds, work = connection.execute(sa.select(*map(sa.func.sum, recent.c))).one()
    pace = seconds / work if work else None
    each = sa.case((c.done > 0, c.seconds / c.done), else_=_COST * (pace or 0.0))
    query = sa.select(
        _count(IS_WAITING),
        _count(IS_UNFINISHED),
        _count(~IS_UNFINISHED),
        sa.func.sum(each * (c.trials - c.done)).filter(IS_WAITING),
    )
    waiting, unfinished, finished, left = connection.execute(query.where(c.owner == owner)).one()
    return QueueTotals(waiting, unfinished, finished, pace, pace and left)


def unfinished(
    connection: sa.Connection, owner: int, size: int, skip: int = 0
) -> list[KeptRollout]:
    """Return them in the order in which they will run."""
    query = _LISTED.where(rollouts.c.owner == owner, IS_UNFINISHED)
    query = query.order_by(IS_WAITING.desc(), IN_TURN).limit(size).offset(skip)
    return [KeptRollout.from_row(row) for row in connection.execute(query)]


def finished(connection: sa.Connection, owner: int, size: int, skip: int = 0) -> list[KeptRollout]:
    """Return the latest first."""
    query = _LISTED.where(rollouts.c.owner == owner, ~IS_UNFINISHED)
    query = query.order_by(rollouts.c.changed_at.desc(), rollouts.c.number).limit(size).offset(skip)
    return [KeptRollout.from_row(row) for row in connection.execute(query)]


def of_match(connection: sa.Connection, owner: int, match_id: str) -> tuple[int, int]:
    """Count the rollouts from this match's review: those that wait, and those that are done."""
    query = sa.select(_count(IS_WAITING), _count(~IS_UNFINISHED))
    waiting, done = connection.execute(
        query.where(rollouts.c.owner == owner, rollouts.c.match_id == match_id)
    ).one()
    return waiting, done


def _count(test: sa.ColumnElement[bool]) -> sa.ColumnElement[int]:
    return sa.func.count().filter(test)
