"""The help that makes a game practice, and the first attempts that the tutor stopped."""

from enum import Enum

import sqlalchemy as sa

from gammonry.rules.actions import Action, Player
from gammonry.store.db.database import upsert
from gammonry.store.matches.records import MatchRecord, read_action, reading, write_action
from gammonry.store.matches.tables import aids, attempts, games

Attempt = Action | None
"""None stands for a roll, since the dice of a missed double are never drawn."""

_ROLL = "roll"


class PracticeReason(Enum):
    HINT = "hint"
    TUTOR = "tutor"


def mark_practice(
    connection: sa.Connection, match: MatchRecord, game: int, reason: PracticeReason
) -> None:
    key = {"match_number": match.number, "game": game}
    connection.execute(
        upsert(connection, aids).on_conflict_do_nothing(), key | {"aid": reason.value}
    )
    connection.execute(games.update().filter_by(**key).values(practice=True))


def practice_games(connection: sa.Connection, match: MatchRecord) -> set[int]:
    """Return the numbers of the games with an undo, a set-up position, a hint or the tutor."""
    query = sa.select(games.c.game).where(games.c.match_number == match.number, games.c.practice)
    return set(connection.scalars(query))


def keep_attempt(
    connection: sa.Connection, match: MatchRecord, seq: int, player: Player, attempt: Attempt
) -> None:
    """Store what the tutor stopped, unless it has stopped something at this `seq` before."""
    columns = write_action(attempt) if attempt else {"kind": _ROLL, "detail": ""}
    first = upsert(connection, attempts).on_conflict_do_nothing()
    key = {"match_number": match.number, "seq": seq}
    connection.execute(
        first.values(**key, player=player, kind=columns["kind"], detail=columns["detail"])
    )


def first_attempts(connection: sa.Connection, match: MatchRecord) -> dict[int, Attempt]:
    """Return the attempts, each by the number of the action that was due when it was made."""
    query = sa.select(attempts).where(attempts.c.match_number == match.number)
    rows = connection.execute(query.order_by(attempts.c.seq)).all()
    with reading(match.id):
        return {
            r.seq: None if r.kind == _ROLL else read_action(r.player, r.kind, r.detail, None)
            for r in rows
        }
