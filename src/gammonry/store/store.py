"""The queries. They are portable SQL: what is particular to SQLite is in `database`."""

from __future__ import annotations

import asyncio
import json
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from gammonry.rules import Event, MatchState, Money, Phase, Terms, judged
from gammonry.rules.actions import Action
from gammonry.rules.variant import VARIANTS
from gammonry.store.db.database import transaction, upsert
from gammonry.store.db.metadata import LOCAL
from gammonry.store.db.opening import open_database
from gammonry.store.db.wakeups import Wakeups, notify
from gammonry.store.matches.records import (
    DamagedMatchError,
    MatchRecord,
    Seats,
    in_utc,
    read_action,
    read_seat,
    reading,
    write_action,
)
from gammonry.store.matches.tables import (
    actions,
    has_listed_variant,
    matches,
    seats,
    seeds,
    settings,
)
from gammonry.store.online.tables import duels
from gammonry.store.stats import summaries

_P = ParamSpec("_P")
_T = TypeVar("_T")

RESULTS = "results"
"""The topic that is woken when a match between people ends."""

_ACTIONS = (
    sa.select(actions)
    .where(actions.c.match_number == sa.bindparam("number"), actions.c.seq > sa.bindparam("after"))
    .order_by(actions.c.seq)
)


class Store:
    """Matches, statistics and settings, shared safely between threads and processes.

    Every method blocks, is one transaction, and raises `StoreError` if the database fails.
    """

    def __init__(self, database: sa.Engine) -> None:
        self.database = database
        self.wakeups = Wakeups(database)

    @classmethod
    def open(cls, folder: Path) -> Store:
        database, unsummarised = open_database(folder)
        store = cls(database)
        for match_id in unsummarised:
            with suppress(DamagedMatchError):
                store.rebuild_summaries(match_id)
        return store

    def close(self) -> None:
        self.database.dispose()

    def create_match(
        self, terms: Terms, players: Seats, owner: int = LOCAL, secret: str | None = None
    ) -> MatchRecord:
        """`secret` is the server's seed, for dice that can be checked."""
        with self.transaction() as connection:
            match = insert_match(connection, terms, players, owner)
            if secret:
                row = {"match_number": match.number, "secret": secret, "sealed": False}
                connection.execute(seeds.insert().values(row))
        return match

    def match(self, match_id: str) -> MatchRecord | None:
        """Whoever's it is."""
        query = (
            sa.select(matches, seats.c.kind, seats.c.name, seats.c.level, seats.c.account)
            .join_from(matches, seats)
            .where(matches.c.id == match_id)
            .order_by(seats.c.player)
        )
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        if not rows:
            return None
        with reading(match_id):
            white, black = (read_seat(r.kind, r.name, r.level, r.account) for r in rows)
            row = rows[0]
            terms = Terms(
                row.length,
                row.single_game,
                Money(row.jacoby, row.beavers, row.cube_limit, row.capped),
                cube=row.cube,
                dice_by_hand=row.dice_by_hand,
                variant=VARIANTS[row.rules],
            )
        return MatchRecord(row.number, match_id, terms, (white, black), row.owner, row.imported)

    def match_for(self, match_id: str, person: int) -> MatchRecord | None:
        """The match, if this person owns it or has a seat at it."""
        query = sa.select(matches.c.number).where(matches.c.id == match_id, is_open_to(person))
        with self.transaction() as connection:
            is_theirs = connection.scalar(query) is not None
        return self.match(match_id) if is_theirs else None

    def unfinished(self, limit: int, person: int = LOCAL) -> dict[str, datetime]:
        """The IDs of matches to resume, with when each was last played, latest first.

        Those between people have a list of their own.
        """
        query = (
            sa.select(matches.c.id, matches.c.played_at)
            .where(~matches.c.finished, ~matches.c.discarded, ~matches.c.imported)
            .where(has_listed_variant, is_open_to(person), ~is_a_duel())
            .order_by(matches.c.played_at.desc(), matches.c.number.desc())
        )
        with self.transaction() as connection:
            rows = connection.execute(query.limit(limit)).all()
        return {row.id: in_utc(row.played_at) for row in rows}

    def discard(self, match_id: str, owner: int = LOCAL) -> bool:
        """Take a match off the list to resume, and delete nothing. False if there is none."""
        change = matches.update().filter_by(id=match_id, owner=owner).values(discarded=True)
        with self.transaction() as connection:
            return connection.execute(change).rowcount > 0

    def actions(self, match: MatchRecord, after: int = 0) -> list[Action]:
        """The actions numbered `after + 1` and up."""
        with self.transaction() as connection:
            return [action for action, _ in stored_actions(connection, match, after)]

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
            if match.is_between_people:
                _follow_in_duel(connection, match, events[-1])
            notify(connection, match_topic(match))
            return True
        return False

    def match_ids(self) -> list[str]:
        """Of all that were played here, whoever's they are."""
        query = sa.select(matches.c.id).where(~matches.c.imported).order_by(matches.c.number)
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def rebuild_summaries(self, match_id: str) -> None:
        """Make one match's summaries afresh from its actions. A damaged one keeps the old."""
        match = self.match(match_id)
        if match is None:
            return
        with self.transaction() as connection:
            summaries.remove(connection, match)  # first, to keep new actions out meanwhile
            state, seq = MatchState(match.terms), 0
            for period, rows in groupby(stored_actions(connection, match), itemgetter(1)):
                with reading(match.id):
                    events = judged(state, (action for action, _ in rows), seq)
                summaries.add(connection, match, period, events)
                state, seq = events[-1].after, events[-1].seq

    def reset(self, topic: summaries.Topic, owner: int = LOCAL) -> None:
        """Let these statistics count from now. It is only a mark: nothing is deleted."""
        with self.transaction() as connection:
            summaries.reset(connection, topic, owner)

    def tallies(self, owner: int = LOCAL) -> summaries.Tallies:
        with self.transaction() as connection:
            return summaries.tallies(connection, owner)

    def settings(self, owner: int = LOCAL) -> dict[str, object]:
        """Every stored setting. One that cannot be read is None; the caller judges the rest."""
        query = sa.select(settings.c.name, settings.c.value).filter_by(owner=owner)
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        found = dict.fromkeys(row.name for row in rows)
        for name, value in rows:
            with suppress(ValueError):
                found[name] = json.loads(value)
        return found

    def save_settings(self, changes: Mapping[str, object], owner: int = LOCAL) -> None:
        with self.transaction() as connection:
            for name, value in changes.items():
                key, new = {"owner": owner, "name": name}, {"value": json.dumps(value)}
                saved = upsert(connection, settings).values(**key, **new)
                connection.execute(saved.on_conflict_do_update(index_elements=key, set_=new))

    def forget_settings(self, names: Collection[str], owner: int = LOCAL) -> None:
        with self.transaction() as connection:
            connection.execute(
                settings.delete().where(settings.c.owner == owner, settings.c.name.in_(names))
            )

    def transaction(self) -> AbstractContextManager[sa.Connection]:
        return transaction(self.database)

    def run(
        self,
        query: Callable[Concatenate[sa.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Run one query in a transaction of its own."""
        with self.transaction() as connection:
            return query(connection, *args, **kwargs)

    async def run_async(
        self,
        query: Callable[Concatenate[sa.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Run one query in a transaction of its own, away from the event loop."""
        return await asyncio.to_thread(lambda: self.run(query, *args, **kwargs))


def insert_match(
    connection: sa.Connection, terms: Terms, players: Seats, owner: int, *, imported: bool = False
) -> MatchRecord:
    match_id, now = secrets.token_hex(8), datetime.now(UTC)
    new_match = matches.insert().values(
        id=match_id,
        created_at=now,
        length=terms.length,
        single_game=terms.single_game,
        jacoby=terms.money.jacoby,
        beavers=terms.money.beavers,
        cube_limit=terms.money.cube_limit,
        capped=terms.money.capped,
        cube=terms.cube,
        dice_by_hand=terms.dice_by_hand,
        rules=terms.variant.name,
        discarded=False,
        owner=owner,
        imported=imported,
        played_at=now,
        finished=False,
    )
    number = connection.execute(new_match.returning(matches.c.number)).scalar_one()
    for player, seat in enumerate(players):
        connection.execute(
            seats.insert().values(
                match_number=number,
                player=player,
                kind=seat.kind.value,
                name=seat.name,
                level=seat.level and seat.level.value,
                account=seat.account,
            )
        )
    return MatchRecord(number, match_id, terms, players, owner, imported)


def match_topic(match: MatchRecord) -> str:
    return f"match {match.number}"


def is_a_duel() -> sa.ColumnElement[bool]:
    return sa.exists().where(duels.c.match_number == matches.c.number)


def _follow_in_duel(connection: sa.Connection, match: MatchRecord, last: Event) -> None:
    """For an action from outside the match's own play, which keeps the clocks itself."""
    change = duels.update().filter_by(match_number=match.number).values(seq=last.seq)
    if last.after.winner is not None:
        change = change.values(awaited=None, deadline=None, ticking=False)
        change = change.values(winner=last.after.winner, uncounted=True)
        notify(connection, RESULTS)
    connection.execute(change)


def is_open_to(person: int) -> sa.ColumnElement[bool]:
    seated = sa.select(seats.c.match_number).where(seats.c.account == person)
    return (matches.c.owner == person) | matches.c.number.in_(seated)


def stored_actions(
    connection: sa.Connection, match: MatchRecord, after: int = 0
) -> list[tuple[Action, int]]:
    """Each with its period."""
    rows = connection.execute(_ACTIONS, {"number": match.number, "after": after}).all()
    with reading(match.id):
        if rows and rows[-1].seq != after + len(rows):
            raise ValueError("an action is missing")
        return [(read_action(r.player, r.kind, r.detail, r.origin), r.period) for r in rows]
