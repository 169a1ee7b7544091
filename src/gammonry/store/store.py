"""The queries. They are portable SQL: what is particular to SQLite is in `database`."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from gammonry.rules import Money, Terms
from gammonry.rules.actions import Action
from gammonry.store.database import StoreError, open_database
from gammonry.store.records import MatchRecord, Seat, SeatKind, read_action, write_action
from gammonry.store.tables import actions, matches, seats, settings


class Store:
    """Matches and settings, shared safely between threads and processes.

    Every method blocks, is one transaction, and raises `StoreError` if the database fails.
    """

    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    @classmethod
    def open(cls, folder: Path) -> Store:
        return cls(open_database(folder))

    def close(self) -> None:
        self._database.dispose()

    def create_match(self, terms: Terms, players: tuple[Seat, Seat]) -> MatchRecord:
        match_id = secrets.token_hex(8)
        new_match = matches.insert().values(
            id=match_id,
            created_at=datetime.now(UTC),
            length=terms.length,
            single_game=terms.single_game,
            jacoby=terms.money.jacoby,
            beavers=terms.money.beavers,
            cube_limit=terms.money.cube_limit,
            finished=False,
        )
        with self._transaction() as connection:
            connection.execute(new_match)
            number = connection.execute(
                sa.select(matches.c.number).where(matches.c.id == match_id)
            ).scalar_one()
            for player, seat in enumerate(players):
                connection.execute(
                    seats.insert().values(
                        match_number=number, player=player, kind=seat.kind.value, name=seat.name
                    )
                )
        return MatchRecord(number, match_id, terms, players)

    def match(self, match_id: str) -> MatchRecord | None:
        query = (
            sa.select(matches, seats.c.kind, seats.c.name)
            .join_from(matches, seats)
            .where(matches.c.id == match_id)
            .order_by(seats.c.player)
        )
        with self._transaction() as connection:
            rows = connection.execute(query).all()
        if not rows:
            return None
        with _reading(match_id):
            first, second = (Seat(SeatKind(row.kind), row.name) for row in rows)
            row = rows[0]
            money = Money(row.jacoby, row.beavers, row.cube_limit)
            terms = Terms(row.length, row.single_game, money)
        return MatchRecord(row.number, match_id, terms, (first, second))

    def newest_unfinished(self) -> str | None:
        """That match's ID, if there is one."""
        query = sa.select(matches.c.id).where(~matches.c.finished).order_by(matches.c.number.desc())
        with self._transaction() as connection:
            return connection.execute(query.limit(1)).scalar()

    def actions(self, match: MatchRecord, after: int = 0) -> list[Action]:
        """The actions numbered `after + 1` and up."""
        query = (
            sa.select(actions)
            .where(actions.c.match_number == match.number, actions.c.seq > after)
            .order_by(actions.c.seq)
        )
        with self._transaction() as connection:
            rows = connection.execute(query).all()
        with _reading(match.id):
            if rows and rows[-1].seq != after + len(rows):
                raise ValueError("an action is missing")
            return [read_action(row.player, row.kind, row.detail) for row in rows]

    def append(
        self, match: MatchRecord, seq: int, new: Sequence[Action], *, finished: bool
    ) -> bool:
        """Commit actions numbered from `seq`; or none and return False, if that number is taken."""
        now = datetime.now(UTC)
        rows = [
            {"match_number": match.number, "seq": number, "at": now, **write_action(action)}
            for number, action in enumerate(new, seq)
        ]
        with suppress(sa.exc.IntegrityError), self._transaction() as connection:
            connection.execute(actions.insert(), rows)
            if finished:
                connection.execute(
                    matches.update().where(matches.c.number == match.number).values(finished=True)
                )
            return True
        return False

    def settings(self) -> dict[str, object]:
        """Every stored setting that can be read. What the values mean is the caller's affair."""
        with self._transaction() as connection:
            rows = connection.execute(sa.select(settings)).all()
        found = {}
        for name, value in rows:
            with suppress(ValueError):
                found[name] = json.loads(value)
        return found

    def save_settings(self, changes: Mapping[str, object]) -> None:
        with self._transaction() as connection:
            for name, value in changes.items():
                connection.execute(settings.delete().where(settings.c.name == name))
                connection.execute(settings.insert().values(name=name, value=json.dumps(value)))

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._database.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise  # another writer came first, which is no failure of the database
        except sa.exc.DBAPIError as error:
            raise StoreError(f"the database failed: {error.orig}") from error


@contextmanager
def _reading(match_id: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        raise StoreError(f"the stored match {match_id} is damaged: {error}") from error
