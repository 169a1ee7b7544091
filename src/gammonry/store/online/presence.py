"""Who is at a match between people, on whichever server, and what the players say."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.rules.actions import Player
from gammonry.store.db.wakeups import notify
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import seats
from gammonry.store.online.tables import chat, duels, servers, visits
from gammonry.store.store import Store

MOST_LINES = 1000  # of chat in one match

_DEAD_AFTER = 5.0  # seconds without a beat
_RENEW = servers.update().where(servers.c.id == sa.bindparam("server"))
_DEAD = sa.select(servers.c.id).where(servers.c.beat_at < sa.bindparam("before"))
_NUMBER, _SERVER = sa.bindparam("number", type_=sa.Integer), sa.bindparam("here", type_=sa.String)
_LEAVE = visits.delete().where(visits.c.match_number == _NUMBER, visits.c.server == _SERVER)
_OTHERS = sa.select(*visits.c["white", "black", "watching"]).where(
    visits.c.match_number == _NUMBER, visits.c.server != _SERVER
)
_LINES = (
    sa.select(*chat.c["number", "player", "text"])
    .where(chat.c.match_number == _NUMBER, chat.c.number > sa.bindparam("after"))
    .order_by(chat.c.number)
)


class Present(NamedTuple):
    """How many pages each has open."""

    white: int = 0
    black: int = 0
    watching: int = 0

    def plus(self, others: "Present") -> "Present":
        return Present(*(mine + theirs for mine, theirs in zip(self, others, strict=True)))


class Line(NamedTuple):
    number: int
    player: Player
    text: str


def topic(match_number: int) -> str:
    """Woken for chat, for comings and goings, and when a player changes a setting."""
    return f"company {match_number}"


def read(store: Store, match: MatchRecord, server: str, after: int) -> tuple[Present, list[Line]]:
    """Who is on the other servers, and the lines from number `after + 1`."""
    present = Present()
    with store.transaction() as connection:
        for row in connection.execute(_OTHERS, {"number": match.number, "here": server}):
            present = present.plus(Present(*row))
        lines = connection.execute(_LINES, {"number": match.number, "after": after})
        return present, [Line(*row) for row in lines]


def say(store: Store, match: MatchRecord, player: Player, text: str) -> None:
    key = {"match_number": match.number}
    with store.transaction() as connection:
        # This write changes nothing, but gives the speakers their numbers one at a time.
        connection.execute(duels.update().filter_by(**key).values(seq=duels.c.seq))
        said = connection.scalar(sa.select(sa.func.max(chat.c.number)).filter_by(**key)) or 0
        if said >= MOST_LINES:
            raise GammonryError(f"a match has room for {MOST_LINES:,} lines of chat")
        connection.execute(chat.insert().values(**key, number=said + 1, player=player, text=text))
        notify(connection, topic(match.number))


def settings_changed(store: Store, account: int) -> None:
    playing = sa.select(duels.c.match_number).where(duels.c.winner.is_(None))
    playing = playing.join(seats, seats.c.match_number == duels.c.match_number)
    with store.transaction() as connection:
        for number in connection.scalars(playing.where(seats.c.account == account)).all():
            notify(connection, topic(number))


def report(store: Store, server: str, present: Mapping[int, Present]) -> None:
    """Tell the other servers who is now on this one, at the matches with these numbers."""
    rows = [
        {"server": server, "match_number": number, **counts._asdict()}
        for number, counts in present.items()
        if any(counts)
    ]
    with store.transaction() as connection:
        connection.execute(_LEAVE, [{"number": number, "here": server} for number in present])
        if rows:
            connection.execute(visits.insert(), rows)
        store.wakeups.notify_others(connection, [topic(number) for number in present])


def renew(connection: sa.Connection, server: str, now: float) -> bool:
    """Keep this server's visitors, and drop those of dead ones. True if it was not known."""
    is_new = not connection.execute(_RENEW, {"server": server, "beat_at": now}).rowcount
    if is_new:
        connection.execute(servers.insert().values(id=server, beat_at=now))
    if dead := connection.scalars(_DEAD, {"before": now - _DEAD_AFTER}).all():
        connection.execute(servers.delete().where(servers.c.id.in_(dead)))
        left = visits.delete().where(visits.c.server.in_(dead)).returning(visits.c.match_number)
        for number in set(connection.scalars(left)):
            notify(connection, topic(number))
    return is_new
