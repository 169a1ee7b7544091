"""How well a person plays over time, and where their equity goes. Practice games are left out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from math import prod
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa

from gammonry.analysis import Kind
from gammonry.analysis.findings import pr_weight
from gammonry.analysis.judge import CubeError
from gammonry.analysis.phases import GamePhase
from gammonry.analysis.rating import Rating
from gammonry.store.library.names import is_mine
from gammonry.store.matches.tables import matches
from gammonry.store.review.blocks import CUBE_ERRORS, KINDS, PHASES
from gammonry.store.review.tables import blocks, performances
from gammonry.store.search.filters import Filter, losses_marked
from gammonry.store.search.scan import batches

MOST_PERIODS = 24

_SLIP = losses_marked("?!").start
_UNITS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
    "year": lambda day: date(day.year, 1, 1),
}


class Period(NamedTuple):
    start: date
    checker: Rating
    cube: Rating


class Leak(NamedTuple):
    """Checker play in a phase, cube play in a phase, or one kind of cube error."""

    topic: GamePhase | CubeError
    decisions: int
    lost: float
    slips: int
    """The decisions that lost enough for a mark."""


@dataclass(frozen=True, slots=True)
class ProgressReport:
    since: date | None
    unit: str
    """What a period is: a match, day, week, month, quarter or year."""
    periods: list[Period]
    """The periods with any play, the oldest first."""
    checker_by_phase: list[Leak]
    cube_by_phase: list[Leak]
    cube_errors: list[Leak]
    checker: Rating
    """The total of the periods. For all time it includes the files without a date."""
    cube: Rating
    overall: Rating

    def errors(self, leak: Leak, *, with_cube: bool = False) -> Filter:
        """Return the search for a leak's marked errors, or for its small ones if it has none."""
        words = {"who": "me", "practice": "no", "since": str(self.since or "")}
        if isinstance(leak.topic, GamePhase):
            words |= {"phase": leak.topic.value, "kind": "" if with_cube else "checker"}
        else:
            words["cube-error"] = leak.topic.value.replace(" ", "-")
        return Filter.parse((words | {"min-loss": str(_SLIP if leak.slips else 1)}).items())


def progress(connection: sa.Connection, owner: int, since: date | None = None) -> ProgressReport:
    days, numbers, checker, cube = _games(connection, owner, since)
    table = _tabulate(connection, owner, since)
    unit, groups = _periods(days, numbers.tolist())
    periods = [
        Period(start, *(Rating.of(part[rows], numbers[rows]) for part in (checker, cube)))
        for start, rows in groups
    ]
    errors = table[:, 1].sum(axis=1)[:, 1:]
    return ProgressReport(
        since,
        unit,
        periods,
        _leaks(PHASES, table[:, 0].sum(axis=2)),
        _leaks(PHASES, table[:, 1].sum(axis=2)),
        _leaks(filter(None, CUBE_ERRORS), errors),
        Rating.of(checker, numbers),
        Rating.of(cube, numbers),
        Rating.of(checker + cube, numbers),
    )


def is_real_play(
    connection: sa.Connection, owner: int, since: date | None
) -> sa.ColumnElement[bool]:
    """Return the condition that a block is the owner's own, and no practice."""
    wanted = (blocks.c.owner == owner) & ~blocks.c.practice & is_mine(connection, blocks, owner)
    return wanted & (blocks.c.played_on >= since) if since else wanted


def _games(
    connection: sa.Connection, owner: int, since: date | None
) -> tuple[list[date | None], Any, Any, Any]:
    """Return each game's day, its match's number, and its sums for checker and cube play."""
    names = [f"{part}_{n}" for part in ("checker", "cube") for n in ("count", "lost", "squares")]
    same_block = sa.and_(*(key == performances.c[key.name] for key in blocks.primary_key))
    query = (
        sa.select(blocks.c.played_on, blocks.c.match_number, *performances.c[tuple(names)])
        .join_from(blocks, performances, same_block)
        .where(is_real_play(connection, owner, since))
    )
    rows = connection.execute(query).all()
    table = np.array([row[1:] for row in rows], float).reshape(-1, 1 + len(names))
    return [row[0] for row in rows], table[:, 0].astype(np.int64), table[:, 1:4], table[:, 4:]


def _periods(
    days: list[date | None], numbers: list[int]
) -> tuple[str, list[tuple[date, list[int]]]]:
    """Return the finest unit that a chart has room for, and each period's start and games."""
    by_match: dict[tuple[date, int], list[int]] = {}
    for game, (day, number) in enumerate(zip(days, numbers, strict=True)):
        if day:
            by_match.setdefault((day, number), []).append(game)
    if len(by_match) <= MOST_PERIODS:
        return "match", [(day, games) for (day, _), games in sorted(by_match.items())]
    distinct = {day for day, _ in by_match}
    fitting = (u for u, of in _UNITS.items() if len(set(map(of, distinct))) <= MOST_PERIODS)
    unit = next(fitting, "year")
    merged: dict[date, list[int]] = {}
    for (day, _), games in by_match.items():
        merged.setdefault(_UNITS[unit](day), []).extend(games)
    return unit, sorted(merged.items())


def _tabulate(connection: sa.Connection, owner: int, since: date | None) -> Any:
    """Sum decisions, equity lost and slips, by checker or cube, phase and cube error."""
    shape = 2, len(PHASES), len(CUBE_ERRORS)
    table = np.zeros((3, prod(shape)))
    query = sa.select(blocks.c.facts, matches.c.length).join_from(blocks, matches)
    for batch in batches(connection, query.where(is_real_play(connection, owner, since))):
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
