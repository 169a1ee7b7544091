"""The list of a person's matches, a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from gammonry.formats.transcripts.transcript import POSITION_FORMATS
from gammonry.rules.actions import Forfeit, SetUp
from gammonry.store.db.metadata import LOCAL
from gammonry.store.library.tables import imports
from gammonry.store.matches.queries import is_online_match, is_open_to, player_names
from gammonry.store.matches.records import read_action, read_cause
from gammonry.store.matches.tables import actions, games, has_listed_variant, matches
from gammonry.store.review.progress import Progress, progress_by_match
from gammonry.store.review.tables import performances


@dataclass(frozen=True, slots=True)
class ListedMatch:
    id: str
    names: tuple[str, str]
    length: int
    """0 for money."""
    score: tuple[int, int]
    finished: bool
    forfeit: Forfeit | None
    """What ended a match or a single game that was not played out."""
    imported: bool
    source: str
    """The name of the file that it came in."""
    played_at: datetime
    """When it was last played here, or imported."""
    date: date | None
    """The day that its file gives."""
    progress: Progress
    pr: tuple[float | None, float | None]
    is_position: bool

    @property
    def leader(self) -> int | None:
        """The player who won, or else is ahead."""
        if self.forfeit:
            return 1 - self.forfeit.by
        return None if self.score[0] == self.score[1] else self.score.index(max(self.score))


@dataclass(frozen=True, slots=True)
class MatchPage:
    entries: list[ListedMatch]
    total: int
    pages: int


def list_matches(
    connection: sa.Connection, owner: int = LOCAL, page: int = 1, size: int = 25
) -> MatchPage:
    """Return a page of the imports and the matches with a finished game, the latest first."""
    ended = sa.exists().where(games.c.match_number == matches.c.number, games.c.winner.is_not(None))
    listed = is_open_to(owner) & has_listed_variant
    listed &= matches.c.imported | ended
    listed &= matches.c.finished | ~is_online_match()
    query = (
        sa.select(matches, *imports.c["source", "format", "date", "white_points", "black_points"])
        .select_from(matches.outerjoin(imports))
        .where(listed)
        .order_by(matches.c.played_at.desc(), matches.c.number.desc())
    )
    total = connection.scalar(sa.select(sa.func.count(matches.c.number)).where(listed)) or 0
    skipped = min((max(page, 1) - 1) * size, total)
    rows = connection.execute(query.limit(size).offset(skipped)).all()
    numbers = [row.number for row in rows]
    names = player_names(connection, numbers)
    points, prs = _points(connection, numbers), _prs(connection, numbers, owner)
    forfeits = _forfeits(connection, numbers)
    progress = progress_by_match(connection, numbers)
    entries = [
        ListedMatch(
            row.id,
            names[n],
            row.length,
            (row.white_points, row.black_points) if row.imported else (points[n, 0], points[n, 1]),
            row.finished,
            forfeits.get(n) if row.length or row.single_game else None,
            row.imported,
            row.source or "",
            row.played_at,
            row.date,
            progress[n],
            (prs.get((n, 0)), prs.get((n, 1))),
            row.format in POSITION_FORMATS,
        )
        for n, row in zip(numbers, rows, strict=True)
    ]
    return MatchPage(entries, total, max(-(-total // size), 1))


def _forfeits(connection: sa.Connection, numbers: Sequence[int]) -> dict[int, Forfeit]:
    query = sa.select(actions).where(
        actions.c.match_number.in_(numbers), actions.c.kind == "forfeit"
    )
    rows = connection.execute(query)
    return {row.match_number: Forfeit(row.player, read_cause(row.detail)) for row in rows}


def _points(connection: sa.Connection, numbers: Sequence[int]) -> dict[tuple[int, int], int]:
    """Return the points in matches played here, which may have been set up at a score."""
    points = defaultdict[tuple[int, int], int](int)
    won = sa.select(*games.c["match_number", "winner", "points"]).where(games.c.winner.is_not(None))
    for number, winner, count in connection.execute(won.where(games.c.match_number.in_(numbers))):
        points[number, winner] += count
    first = sa.select(actions).where(actions.c.match_number.in_(numbers), actions.c.seq == 1)
    for row in connection.execute(first):
        with suppress(KeyError, ValueError):  # A damaged match must not hide the others.
            action = read_action(row.player, row.kind, row.detail, row.origin)
            if isinstance(action, SetUp):
                for player, count in enumerate(action.points):
                    points[row.match_number, player] += count
    return points


def _prs(
    connection: sa.Connection, numbers: Sequence[int], owner: int
) -> dict[tuple[int, int], float]:
    sums = performances.c
    query = (
        sa.select(
            sums.match_number,
            sums.player,
            sa.func.sum(sums.checker_lost + sums.cube_lost),
            sa.func.sum(sums.checker_count + sums.cube_count),
        )
        .where(sums.match_number.in_(numbers), sums.owner == owner)
        .group_by(sums.match_number, sums.player)
    )
    return {(n, by): 500 * lost / count for n, by, lost, count in connection.execute(query)}
