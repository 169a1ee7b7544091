"""How far each review has come."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

import sqlalchemy as sa

from gammonry.store.matches.records import DamagedMatchError, MatchRecord
from gammonry.store.matches.tables import games, has_listed_variant, matches, seats
from gammonry.store.review.tables import reviews
from gammonry.text import Message

AWAITS_FIRST_PASS = reviews.c.failure.is_(None) & (reviews.c.first_pass < reviews.c.games)


class Stage(StrEnum):
    NONE = "none"
    """No game may be reviewed yet."""
    WAITING = "waiting"
    """Some games have not had their first pass."""
    DEEPENING = "deepening"
    """Some games have not had their second pass."""
    REDOING = "redoing"
    """Another network judged it, and its games are having their first pass again."""
    REDOING_DEEP_ANALYSES = "redoing deep analyses"
    """Only the verdicts that are deeper than 3-ply are left to do again."""
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Progress:
    """How many games are to be reviewed, and how many of them each pass has done."""

    games: int = 0
    first: int = 0
    second: int = 0
    failure: Message | None = None
    redone: int | None = None
    """The games that a new network has judged again, or None if none is to be judged again."""
    revision: int = field(default=0, compare=False)
    """It rises whenever a verdict changes."""
    network: str | None = field(default=None, compare=False)
    """The network that made all its verdicts, or None if several did."""

    @classmethod
    def from_row(cls, row: Any) -> Self:
        failure = None if row.failure is None else _read_failure(row.failure)
        redone = row.redone if row.redo_by else None
        return cls(
            row.games, row.first_pass, row.second_pass, failure, redone, row.revision, row.network
        )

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
            return Stage.REDOING_DEEP_ANALYSES
        return Stage.DONE if self.games else Stage.NONE


def review_progress(connection: sa.Connection, match: MatchRecord) -> Progress:
    return progress_by_match(connection, [match.number])[match.number]


def progress_by_match(connection: sa.Connection, numbers: Collection[int]) -> dict[int, Progress]:
    """A game that has just ended counts, although no worker may have noticed it yet."""
    ended = connection.execute(games_due().where(games.c.match_number.in_(numbers)))
    due = dict.fromkeys(numbers, 0) | dict(ended.all())
    found = {number: Progress(count) for number, count in due.items()}
    for row in connection.execute(sa.select(reviews).where(reviews.c.match_number.in_(numbers))):
        count = max(row.games, due[row.match_number])
        found[row.match_number] = replace(Progress.from_row(row), games=count)
    return found


def games_due() -> sa.Select[int, int]:
    """Select, for each match played here, the last game that may be reviewed.

    The players of an online match get no help from the engine until it is over.
    """
    is_local = sa.exists().where(
        seats.c.match_number == matches.c.number, seats.c.account.is_(None)
    )
    return (
        sa.select(games.c.match_number, sa.func.max(games.c.game))
        .join_from(games, matches)
        .where(has_listed_variant)
        .where(matches.c.finished | (games.c.winner.is_not(None) & is_local))
        .group_by(games.c.match_number)
    )


def write_failure(match_id: str, error: Exception) -> str:
    """Return the facts as JSON. They are put into words when they are read."""
    is_damaged = isinstance(error, DamagedMatchError)
    cause = str(error.__cause__ if is_damaged else error)
    return json.dumps({"match": match_id, "damaged": is_damaged, "cause": cause})


def _read_failure(text: str) -> Message:
    facts = json.loads(text)
    match_id, cause = facts["match"], facts["cause"]
    if facts["damaged"]:
        return Message("the stored match %(id)s is damaged: %(cause)s", id=match_id, cause=cause)
    return Message("there was an unexpected error: %(cause)s", cause=cause)
