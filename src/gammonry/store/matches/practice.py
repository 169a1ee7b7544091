"""The help that makes a game practice, and the first attempts that the tutor stopped."""

from contextlib import suppress
from enum import Enum

import sqlalchemy as sa

from gammonry.rules.actions import Action, Player
from gammonry.store.matches.records import MatchRecord, read_action, reading, write_action
from gammonry.store.matches.tables import aids, attempts, games
from gammonry.store.store import Store

Attempt = Action | None
"""None is to roll: the dice of a missed double are never drawn."""

_ROLL = "roll"


class Aid(Enum):
    HINT = "hint"
    TUTOR = "tutor"


def mark_practice(store: Store, match: MatchRecord, game: int, aid: Aid) -> None:
    key = {"match_number": match.number, "game": game}
    with suppress(sa.exc.IntegrityError), store.transaction() as connection:  # marked before
        connection.execute(aids.insert().values(**key, aid=aid.value))
        connection.execute(games.update().filter_by(**key).values(practice=True))


def practice_games(store: Store, match: MatchRecord) -> set[int]:
    """The numbers of the games with an undo, a set-up position, a hint or the tutor."""
    query = sa.select(games.c.game).where(games.c.match_number == match.number, games.c.practice)
    with store.transaction() as connection:
        return set(connection.scalars(query))


def keep_attempt(
    store: Store, match: MatchRecord, seq: int, player: Player, attempt: Attempt
) -> None:
    """Only the first for each `seq` is kept."""
    spelled = write_action(attempt) if attempt else {"kind": _ROLL, "detail": ""}
    row = {"player": player, "kind": spelled["kind"], "detail": spelled["detail"]}
    with suppress(sa.exc.IntegrityError), store.transaction() as connection:
        connection.execute(attempts.insert().values(match_number=match.number, seq=seq, **row))


def first_attempts(store: Store, match: MatchRecord) -> dict[int, Attempt]:
    """By the number of the action that was due. The decision is in the state before that one."""
    query = sa.select(attempts).where(attempts.c.match_number == match.number)
    with store.transaction() as connection:
        rows = connection.execute(query.order_by(attempts.c.seq)).all()
    with reading(match.id):
        return {
            r.seq: None if r.kind == _ROLL else read_action(r.player, r.kind, r.detail, None)
            for r in rows
        }
