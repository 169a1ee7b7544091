"""The queries. They are portable SQL: what is particular to SQLite is in `database`."""

from __future__ import annotations

import json
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import sqlalchemy as sa

from gammonry.rules import Event, MatchState, Money, Phase, RuleSet, Terms, judged
from gammonry.rules.actions import Action
from gammonry.store import summaries
from gammonry.store.database import StoreError, open_database
from gammonry.store.records import (
    MatchRecord,
    Seats,
    in_utc,
    read_action,
    read_seat,
    reading,
    write_action,
)
from gammonry.store.tables import LOCAL
from gammonry.store.tables.play import actions, matches, seats, settings


class Store:
    """Matches, statistics and settings, shared safely between threads and processes.

    Every method blocks, is one transaction, and raises `StoreError` if the database fails.
    """

    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    @classmethod
    def open(cls, folder: Path) -> Store:
        return cls(open_database(folder))

    def close(self) -> None:
        self._database.dispose()

    def create_match(self, terms: Terms, players: Seats, owner: int = LOCAL) -> MatchRecord:
        match_id, now = secrets.token_hex(8), datetime.now(UTC)
        new_match = matches.insert().values(
            id=match_id,
            created_at=now,
            length=terms.length,
            single_game=terms.single_game,
            jacoby=terms.money.jacoby,
            beavers=terms.money.beavers,
            cube_limit=terms.money.cube_limit,
            cube=terms.cube,
            dice_by_hand=terms.dice_by_hand,
            rules=terms.rules.value,
            discarded=False,
            owner=owner,
            imported=False,
            played_at=now,
            finished=False,
        )
        with self.transaction() as connection:
            connection.execute(new_match)
            number = connection.execute(
                sa.select(matches.c.number).where(matches.c.id == match_id)
            ).scalar_one()
            for player, seat in enumerate(players):
                connection.execute(
                    seats.insert().values(
                        match_number=number,
                        player=player,
                        kind=seat.kind.value,
                        name=seat.name,
                        level=seat.level and seat.level.value,
                    )
                )
        return MatchRecord(number, match_id, terms, players)

    def match(self, match_id: str) -> MatchRecord | None:
        query = (
            sa.select(matches, seats.c.kind, seats.c.name, seats.c.level)
            .join_from(matches, seats)
            .where(matches.c.id == match_id)
            .order_by(seats.c.player)
        )
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        if not rows:
            return None
        with reading(match_id):
            white, black = (read_seat(row.kind, row.name, row.level) for row in rows)
            row = rows[0]
            terms = Terms(
                row.length,
                row.single_game,
                Money(row.jacoby, row.beavers, row.cube_limit),
                cube=row.cube,
                dice_by_hand=row.dice_by_hand,
                rules=RuleSet(row.rules),
            )
        return MatchRecord(row.number, match_id, terms, (white, black))

    def unfinished(self, limit: int) -> dict[str, datetime]:
        """The IDs of matches to resume, with when each was last played, latest first."""
        query = (
            sa.select(matches.c.id, matches.c.played_at)
            .where(~matches.c.finished, ~matches.c.discarded, ~matches.c.imported)
            .where(matches.c.rules == RuleSet.STANDARD.value)
            .order_by(matches.c.played_at.desc(), matches.c.number.desc())
        )
        with self.transaction() as connection:
            rows = connection.execute(query.limit(limit)).all()
        return {row.id: in_utc(row.played_at) for row in rows}

    def discard(self, match_id: str) -> bool:
        """Take a match off the list to resume, and delete nothing. False if there is none."""
        change = matches.update().where(matches.c.id == match_id).values(discarded=True)
        with self.transaction() as connection:
            return connection.execute(change).rowcount > 0

    def actions(self, match: MatchRecord, after: int = 0) -> list[Action]:
        """The actions numbered `after + 1` and up."""
        with self.transaction() as connection:
            return [action for action, _ in _actions_with_periods(connection, match, after)]

    def append(self, match: MatchRecord, events: Sequence[Event]) -> bool:
        """Commit the events' actions and summaries; or return False, if a number is taken."""
        now = datetime.now(UTC)
        played = (
            matches.update()
            .where(matches.c.number == match.number)
            .values(played_at=now, finished=events[-1].after.phase is Phase.OVER)
        )
        with suppress(sa.exc.IntegrityError), self.transaction() as connection:
            connection.execute(played)  # a write comes first, to keep a reset out until the end
            period = summaries.present_period(connection)
            shared = {"match_number": match.number, "at": now, "period": period}
            rows = [shared | {"seq": event.seq} | write_action(event.action) for event in events]
            connection.execute(actions.insert(), rows)
            summaries.add(connection, match, period, events)
            return True
        return False

    def match_ids(self) -> list[str]:
        with self.transaction() as connection:
            return list(connection.scalars(sa.select(matches.c.id).order_by(matches.c.number)))

    def rebuild_summaries(self, match_id: str) -> None:
        """Make one match's summaries afresh from its actions. A damaged one keeps the old."""
        match = self.match(match_id)
        if match is None:
            return
        with self.transaction() as connection:
            summaries.remove(connection, match)  # first, to keep new actions out meanwhile
            state, seq = MatchState(match.terms), 0
            for period, rows in groupby(_actions_with_periods(connection, match), itemgetter(1)):
                with reading(match.id):
                    events = judged(state, (action for action, _ in rows), seq)
                summaries.add(connection, match, period, events)
                state, seq = events[-1].after, events[-1].seq

    def reset(self, topic: summaries.Topic) -> None:
        """Let these statistics count from now. It is only a mark: nothing is deleted."""
        with self.transaction() as connection:
            summaries.reset(connection, topic)

    def tallies(self) -> summaries.Tallies:
        with self.transaction() as connection:
            return summaries.tallies(connection)

    def settings(self) -> dict[str, object]:
        """Every stored setting. One that cannot be read is None; the caller judges the rest."""
        with self.transaction() as connection:
            rows = connection.execute(sa.select(settings)).all()
        found = dict.fromkeys(row.name for row in rows)
        for name, value in rows:
            with suppress(ValueError):
                found[name] = json.loads(value)
        return found

    def save_settings(self, changes: Mapping[str, object]) -> None:
        with self.transaction() as connection:
            for name, value in changes.items():
                connection.execute(settings.delete().where(settings.c.name == name))
                connection.execute(settings.insert().values(name=name, value=json.dumps(value)))

    def forget_settings(self, names: Collection[str]) -> None:
        with self.transaction() as connection:
            connection.execute(settings.delete().where(settings.c.name.in_(names)))

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._database.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise  # another writer came first, which is no failure of the database
        except sa.exc.DBAPIError as error:
            raise StoreError(f"the database failed: {error.orig}") from error


def _actions_with_periods(
    connection: sa.Connection, match: MatchRecord, after: int = 0
) -> list[tuple[Action, int]]:
    query = (
        sa.select(actions)
        .where(actions.c.match_number == match.number, actions.c.seq > after)
        .order_by(actions.c.seq)
    )
    rows = connection.execute(query).all()
    with reading(match.id):
        if rows and rows[-1].seq != after + len(rows):
            raise ValueError("an action is missing")
        return [(read_action(r.player, r.kind, r.detail, r.origin), r.period) for r in rows]
