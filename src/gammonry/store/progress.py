"""How well a person plays over time, and where their equity goes. Practice games are left out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import prod, sqrt
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa

from gammonry.analysis import Kind
from gammonry.analysis.findings import pr_weight
from gammonry.analysis.judge import CubeError
from gammonry.analysis.phases import GamePhase
from gammonry.store.names import is_mine
from gammonry.store.reviews.blocks import CUBE_ERRORS, KINDS, PHASES
from gammonry.store.search.filters import CUBE_ERRORS as ERROR_WORDS
from gammonry.store.search.filters import Filter, losses_marked
from gammonry.store.search.scan import batches
from gammonry.store.store import Store
from gammonry.store.tables.library import blocks, performances
from gammonry.store.tables.play import matches

MOST_PERIODS = 24

_SLIP = losses_marked("?!").start
_UNSEEN_ERROR = 0.15  # a usual blunder
_UNITS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
    "year": lambda day: date(day.year, 1, 1),
}


@dataclass(frozen=True, slots=True)
class Sums:
    """Over counted decisions, with one-point matches weighted as in a PR."""

    count: int = 0
    lost: float = 0.0
    squares: float = 0.0

    def __add__(self, other: Sums) -> Sums:
        return Sums(self.count + other.count, self.lost + other.lost, self.squares + other.squares)

    @property
    def pr(self) -> float | None:
        return 500 * self.lost / self.count if self.count else None

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true PR lies, 19 times in 20.

        A few large errors make up most of a PR, so this is Fay and Feuer's gamma interval, whose
        upper end allows for one error more. A short clean run then claims no certainty.
        """
        variance = max(self.squares - self.lost**2 / self.count, 0.0)
        low = _gamma_quantile(self.lost, variance, -1.96)
        high = _gamma_quantile(self.lost + _UNSEEN_ERROR, variance + _UNSEEN_ERROR**2, 1.96)
        return 500 * low / self.count, 500 * high / self.count


class Period(NamedTuple):
    start: date
    checker: Sums
    cube: Sums


class Leak(NamedTuple):
    """Checker play in a phase, cube play in a phase, or one kind of cube error."""

    topic: GamePhase | CubeError
    decisions: int
    lost: float
    slips: int
    """The decisions that lost enough for a mark."""


@dataclass(frozen=True, slots=True)
class Progress:
    since: date | None
    unit: str
    """What a period is: a match, day, week, month, quarter or year."""
    periods: list[Period]
    """Those with any play, oldest first."""
    checker_by_phase: list[Leak]
    cube_by_phase: list[Leak]
    cube_errors: list[Leak]
    checker: Sums
    """Of the periods and, for all time, of the files without a date too."""
    cube: Sums

    @property
    def weaknesses(self) -> list[Leak]:
        """The three that cost most. No error is in two of them."""
        leaks = [each for each in self.checker_by_phase + self.cube_errors if each.lost]
        return sorted(leaks, key=lambda each: -each.lost)[:3]

    def errors(self, leak: Leak, *, with_cube: bool = False) -> Filter:
        """The search for a leak's marked errors, or for its small ones if it has no others."""
        words = {"who": "me", "practice": "no", "since": str(self.since or "")}
        if isinstance(leak.topic, GamePhase):
            words |= {"phase": leak.topic.value, "kind": "" if with_cube else "checker"}
        else:
            words["cube-error"] = next(w for w, error in ERROR_WORDS.items() if error is leak.topic)
        return Filter.parse((words | {"min-loss": str(_SLIP if leak.slips else 1)}).items())


def progress(store: Store, owner: int, since: date | None = None) -> Progress:
    with store.transaction() as connection:
        unit, periods = _periods(connection, owner, since)
        total = connection.execute(_sums(owner, since)).one()
        table = _tabulate(connection, owner, since)
    errors = table[:, 1].sum(axis=1)[:, 1:]
    return Progress(
        since,
        unit,
        periods,
        _leaks(PHASES, table[:, 0].sum(axis=2)),
        _leaks(PHASES, table[:, 1].sum(axis=2)),
        _leaks(filter(None, CUBE_ERRORS), errors),
        Sums(*total[:3]),
        Sums(*total[3:]),
    )


def _counts(table: sa.Table, owner: int, since: date | None) -> sa.ColumnElement[bool]:
    wanted = (table.c.owner == owner) & ~table.c.practice & is_mine(table, owner)
    return wanted & (table.c.played_on >= since) if since else wanted


def _sums(owner: int, since: date | None, *first: sa.Column[Any]) -> sa.Select[Any]:
    sums = (
        sa.func.coalesce(sa.func.sum(performances.c[f"{part}_{name}"]), 0)
        for part in ("checker", "cube")
        for name in ("count", "lost", "squares")
    )
    return sa.select(*first, *sums).where(_counts(performances, owner, since))


def _periods(connection: sa.Connection, owner: int, since: date | None) -> tuple[str, list[Period]]:
    """In the finest unit that a chart has room for."""
    day, number = performances.c.played_on, performances.c.match_number
    query = _sums(owner, since, day).where(day.is_not(None))

    def read(grouped: sa.Select[Any]) -> list[Period]:
        rows = connection.execute(grouped)
        return [Period(row[0], Sums(*row[1:4]), Sums(*row[4:])) for row in rows]

    periods = read(query.group_by(day, number).order_by(day, number).limit(MOST_PERIODS + 1))
    if len(periods) <= MOST_PERIODS:
        return "match", periods
    days = read(query.group_by(day).order_by(day))
    fitting = (u for u, of in _UNITS.items() if len({of(d.start) for d in days}) <= MOST_PERIODS)
    unit = next(fitting, "year")
    return unit, _merged(days, _UNITS[unit])


def _merged(days: Sequence[Period], start_of: Callable[[date], date]) -> list[Period]:
    sums = defaultdict[date, tuple[Sums, Sums]](lambda: (Sums(), Sums()))
    for day in days:
        checker, cube = sums[start := start_of(day.start)]
        sums[start] = checker + day.checker, cube + day.cube
    return [Period(start, *both) for start, both in sums.items()]


def _tabulate(connection: sa.Connection, owner: int, since: date | None) -> Any:
    """Decisions, equity lost and slips; each by checker or cube, by phase, and by cube error."""
    shape = 2, len(PHASES), len(CUBE_ERRORS)
    table = np.zeros((3, prod(shape)))
    query = sa.select(blocks.c.facts, matches.c.length).join_from(blocks, matches)
    for batch in batches(connection, query.where(_counts(blocks, owner, since))):
        facts = batch.facts
        is_cube = facts["kind"] != KINDS.index(Kind.PLAY)
        cells = np.ravel_multi_index((is_cube, facts["phase"], facts["cube_error"]), shape)
        lost = facts["loss"] * batch.each(pr_weight(row[1]) / 1000 for row in batch.rows)
        for sums, values in zip(table, (1, lost, facts["loss"] >= _SLIP), strict=True):
            sums += np.bincount(cells, facts["counted"] * values, len(sums))
    return table.reshape(3, *shape)


def _leaks(topics: Iterable[GamePhase | CubeError], table: Any) -> list[Leak]:
    return [
        Leak(topic, round(count), lost, round(slips))
        for topic, (count, lost, slips) in zip(topics, table.T.tolist(), strict=True)
    ]


def _gamma_quantile(mean: float, variance: float, deviations: float) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = variance / (9 * mean**2) if mean else 0.0
    return mean * max(1 - spread + deviations * sqrt(spread), 0.0) ** 3
