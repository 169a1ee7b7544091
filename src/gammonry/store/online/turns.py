"""Where a match between people stands. It is written with the actions that change it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from gammonry.rules import Event
from gammonry.rules.actions import Action, OpeningThrow, Player
from gammonry.store.db.wakeups import notify
from gammonry.store.matches.records import MatchRecord, reading, write_action
from gammonry.store.matches.tables import actions, matches
from gammonry.store.online.online_matches import Clock, create_duel
from gammonry.store.online.tables import duels
from gammonry.store.stats import summaries
from gammonry.store.store import RESULTS, Store, match_topic, stored_actions

# Built once, because these run for every action of every match.
_NUMBER = sa.bindparam("of_match", type_=sa.Integer)
_READ = sa.select(duels).where(duels.c.match_number == _NUMBER)
_ADD_ACTIONS = actions.insert().values(period=summaries.PRESENT_PERIOD.scalar_subquery())
_SET_STANDING = duels.update().where(duels.c.match_number == _NUMBER)
_SET_PLAYED = matches.update().where(matches.c.number == _NUMBER)


@dataclass(frozen=True, slots=True)
class Standing:
    clock: Clock | None
    left: tuple[float, float]
    """Seconds of each reserve, as the present turn began."""
    awaited: Player | None = None
    """Who must act. Before a game it is None until one player is ready, and then the other."""
    deadline: float | None = None
    """In playing time: when their reserve runs out if `ticking`, or else when a claim is due."""
    ticking: bool = False
    rematch_by: Player | None = None
    rematch: str | None = None


@dataclass(frozen=True, slots=True)
class Change:
    match: MatchRecord
    events: Sequence[Event]
    standing: Standing


def read(store: Store, match: MatchRecord, after: int) -> tuple[Standing, list[Action]]:
    """The standing, and the actions from number `after + 1` up to its moment."""
    with store.transaction() as connection, reading(match.id):
        row = connection.execute(_READ, {"of_match": match.number}).first()
        if row is None:
            raise ValueError("its clocks are missing")
        news = stored_actions(connection, match, after) if row.seq > after else []
        standing = Standing(
            Clock.of(row.delay, row.reserve),
            (row.white_left, row.black_left),
            row.awaited,
            row.deadline,
            row.ticking,
            row.rematch_by,
            row.rematch,
        )
    return standing, [action for action, _ in news[: row.seq - after]]


def write(store: Store, changes: Sequence[Change]) -> list[bool]:
    """Commit changes to many matches at once. False for one whose number was taken."""
    with suppress(sa.exc.IntegrityError), store.transaction() as connection:
        # In one order, so that two processes cannot each wait for the other.
        _write(connection, sorted(changes, key=lambda change: change.match.number))
        store.wakeups.notify_others(connection, [match_topic(each.match) for each in changes])
        return [True] * len(changes)
    return [False] if len(changes) == 1 else [write(store, [change])[0] for change in changes]


def await_player(
    store: Store, match: MatchRecord, seq: int, was: Player | None, player: Player, deadline: float
) -> None:
    """Before a game, wait for this player, unless `seq` or who was awaited has changed."""
    change = duels.update().filter_by(match_number=match.number, seq=seq, awaited=was)
    with store.transaction() as connection:
        connection.execute(change.values(awaited=player, deadline=deadline))
        store.wakeups.notify_others(connection, [match_topic(match)])


def ask_for_rematch(store: Store, match: MatchRecord, player: Player) -> None:
    """When both have asked, the same match is made again with the colours changed."""
    this = duels.update().filter_by(match_number=match.number)
    asking = this.values(rematch_by=sa.func.coalesce(duels.c.rematch_by, player))
    with store.transaction() as connection:
        row = connection.execute(asking.returning(duels)).one()
        if row.rematch_by != player and row.rematch is None:
            white, black = (seat.account for seat in reversed(match.seats))
            assert white is not None
            assert black is not None
            clock = Clock.of(row.delay, row.reserve)
            again = create_duel(connection, match.terms.length, white, black, clock)
            connection.execute(this.values(rematch=again.id))
        store.wakeups.notify_others(connection, [match_topic(match)])


def _write(connection: sa.Connection, changes: Sequence[Change]) -> None:
    now = datetime.now(UTC)
    rows = [
        {"match_number": change.match.number, "seq": event.seq, "at": now}
        | write_action(event.action)
        for change in changes
        for event in change.events
    ]
    connection.execute(_ADD_ACTIONS, rows)
    standings = [_columns(change) for change in changes]
    # While a clock runs it is always just now, so that write is saved until the game ends.
    if played := [
        {"of_match": row["of_match"], "played_at": now, "finished": row["uncounted"]}
        for row in standings
        if not row["ticking"] or row["seq"] == 1
    ]:
        connection.execute(_SET_PLAYED, played)
    connection.execute(_SET_STANDING, standings)
    for change in changes:
        if any(each.after.end or isinstance(each.action, OpeningThrow) for each in change.events):
            period = summaries.present_period(connection)
            summaries.add(connection, change.match, period, change.events)
    if any(row["uncounted"] for row in standings):
        notify(connection, RESULTS)


def _columns(change: Change) -> dict[str, object]:
    last, standing = change.events[-1], change.standing
    return {
        "of_match": change.match.number,
        "seq": last.seq,
        "white_left": standing.left[0],
        "black_left": standing.left[1],
        "awaited": standing.awaited,
        "deadline": standing.deadline,
        "ticking": standing.ticking,
        "winner": last.after.winner,
        "uncounted": last.after.winner is not None,
    }
