"""A person's matches as the rows of a list, a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlalchemy as sa

from gammonry.analysis.sparring.style import Sparring
from gammonry.formats.transcripts.transcript import POSITION_FORMATS
from gammonry.rules.actions import Forfeit, SetUp
from gammonry.rules.variant import NACKGAMMON
from gammonry.store.db.metadata import LOCAL
from gammonry.store.library import facts, tags
from gammonry.store.library.filters import MatchFilter
from gammonry.store.library.finding import find_matches
from gammonry.store.library.ratings import pr_of
from gammonry.store.library.tables import imports
from gammonry.store.matches.opponent_text import read_opponent
from gammonry.store.matches.queries import is_online_match, player_names
from gammonry.store.matches.records import read_action, read_cause
from gammonry.store.matches.tables import actions, matches
from gammonry.store.review.progress import Progress, progress_by_match

_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class ListedMatch:
    id: str
    names: tuple[str, str]
    mine: int | None
    """The owner's side, if exactly one is known to be theirs."""
    length: int
    """0 for money."""
    is_nackgammon: bool
    score: tuple[int, int]
    winner: int | None
    finished: bool
    forfeit: Forfeit | None
    """What ended a match or a single game that was not played out."""
    imported: bool
    is_online: bool
    format: str
    source: str
    """The name of the file that it came in."""
    date: date | None
    event: str
    site: str
    tags: tuple[str, ...]
    progress: Progress
    pr: tuple[float | None, float | None]

    @property
    def is_position(self) -> bool:
        return self.format in POSITION_FORMATS

    @property
    def leader(self) -> int | None:
        """The player who won, or else is ahead."""
        white, black = self.score
        return self.winner if self.winner is not None or white == black else int(black > white)


@dataclass(frozen=True, slots=True)
class MatchPage:
    entries: list[ListedMatch]
    total: int
    page: int
    pages: int


def list_matches(
    connection: sa.Connection,
    owner: int = LOCAL,
    page: int = 1,
    size: int = 25,
    asked: MatchFilter | None = None,
) -> MatchPage:
    """Return this page, or the last if there are fewer. By default the latest stored come first."""
    ids = find_matches(connection, owner, asked or MatchFilter())
    pages = max(-(-len(ids) // size), 1)
    page = min(max(page, 1), pages)
    shown = listed(connection, owner, ids[(page - 1) * size : page * size])
    return MatchPage(shown, len(ids), page, pages)


def listed(connection: sa.Connection, owner: int, match_ids: Sequence[str]) -> list[ListedMatch]:
    """Return those of these matches that are in the person's list, in the order given."""
    found: dict[str, ListedMatch] = {}
    for first in range(0, len(match_ids), _AT_ONCE):
        found |= _entries(connection, owner, match_ids[first : first + _AT_ONCE])
    return [found[each] for each in match_ids if each in found]


def _entries(
    connection: sa.Connection, owner: int, match_ids: Sequence[str]
) -> dict[str, ListedMatch]:
    query = facts.select(
        owner,
        *matches.c["number", "id", "length", "rules", "single_game", "finished", "imported"],
        *imports.c["format", "source", "event", "site"],
        *(*facts.LOST, *facts.DECISIONS),
        facts.POINTS[0].label("white_points"),
        facts.POINTS[1].label("black_points"),
        is_online_match().correlate(matches).label("is_online"),
        facts.WINNER.label("winner"),
        facts.own_side(connection, owner).label("mine"),
        facts.day(connection).label("day"),
        sa.func.coalesce(*(seat.c.level for seat in facts.SEATS)).label("level"),
    )
    rows = connection.execute(query.where(matches.c.id.in_(match_ids))).all()
    numbers = [row.number for row in rows]
    names, progress = player_names(connection, numbers), progress_by_match(connection, numbers)
    tagged = tags.by_match(connection, owner, numbers)
    starts = _starting_points(connection, [row.number for row in rows if not row.imported])
    forfeits = _forfeits(connection, [row.number for row in rows if row.length or row.single_game])

    def entry(n: int, row: Any) -> ListedMatch:
        return ListedMatch(
            row.id,
            names[n],
            row.mine,
            row.length,
            row.rules == NACKGAMMON.name,
            (starts[n][0] + row.white_points, starts[n][1] + row.black_points),
            row.winner,
            row.finished,
            forfeits.get(n),
            row.imported,
            row.is_online,
            row.format or "",
            row.source or "",
            row.day,
            row.event or _sparring_title(row.level),
            row.site or "",
            tagged.get(n, ()),
            progress[n],
            (pr_of(row.white_lost, row.white_count), pr_of(row.black_lost, row.black_count)),
        )

    return {row.id: entry(row.number, row) for row in rows}


def _sparring_title(level: str | None) -> str:
    with suppress(KeyError, TypeError, ValueError):  # A damaged match must not hide the others.
        if level and isinstance(opponent := read_opponent(level), Sparring):
            return opponent.title
    return ""


def _starting_points(
    connection: sa.Connection, numbers: Sequence[int]
) -> dict[int, tuple[int, int]]:
    """A match that is played here may have been set up at a score."""
    points = defaultdict[int, tuple[int, int]](lambda: (0, 0))
    first = sa.select(actions).where(actions.c.match_number.in_(numbers), actions.c.seq == 1)
    for row in connection.execute(first):
        with suppress(KeyError, ValueError):  # A damaged match must not hide the others.
            action = read_action(row.player, row.kind, row.detail, row.origin)
            if isinstance(action, SetUp):
                points[row.match_number] = action.points
    return points


def _forfeits(connection: sa.Connection, numbers: Sequence[int]) -> dict[int, Forfeit]:
    own = actions.alias()
    last = sa.select(sa.func.max(own.c.seq)).where(own.c.match_number == matches.c.number)
    query = sa.select(actions).join_from(matches, actions).where(matches.c.number.in_(numbers))
    query = query.where(actions.c.seq == last.scalar_subquery(), actions.c.kind == "forfeit")
    rows = connection.execute(query)
    return {row.match_number: Forfeit(row.player, read_cause(row.detail)) for row in rows}
