"""Who is connected to an online match, on whichever server."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from gammonry.store.db.wakeups import notify, notify_others
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import seats
from gammonry.store.online.tables import duels, servers, visits

_DEAD_AFTER = 5.0  # seconds without a heartbeat
_RENEW = servers.update().where(servers.c.id == sa.bindparam("server"))
_DEAD = sa.select(servers.c.id).where(servers.c.beat_at < sa.bindparam("before"))
_NUMBER, _SERVER = sa.bindparam("number", type_=sa.Integer), sa.bindparam("here", type_=sa.String)
_LEAVE = visits.delete().where(visits.c.match_number == _NUMBER, visits.c.server == _SERVER)
_OTHERS = sa.select(*visits.c["white", "black", "watching"]).where(
    visits.c.match_number == _NUMBER, visits.c.server != _SERVER
)


class Visitors(NamedTuple):
    """How many pages each player, and the spectators, have open at a match."""

    white: int = 0
    black: int = 0
    watching: int = 0

    def plus(self, others: "Visitors") -> "Visitors":
        return Visitors(*(mine + theirs for mine, theirs in zip(self, others, strict=True)))


def room_topic(match_number: int) -> str:
    """Return the topic for a match's chat, its visitors and its players' settings."""
    return f"room {match_number}"


def visitors_elsewhere(connection: sa.Connection, match: MatchRecord, server: str) -> Visitors:
    """Return who is at the match on the servers other than this one."""
    rows = connection.execute(_OTHERS, {"number": match.number, "here": server})
    return Visitors(*map(sum, zip(*rows, strict=True)))


def settings_changed(connection: sa.Connection, account: int) -> None:
    """Wake this account's online matches, which keep a copy of its settings."""
    playing = sa.select(duels.c.match_number).where(duels.c.winner.is_(None))
    playing = playing.join(seats, seats.c.match_number == duels.c.match_number)
    for number in connection.scalars(playing.where(seats.c.account == account)).all():
        notify(connection, room_topic(number))


def report_visitors(
    connection: sa.Connection, server: str, visitors: Mapping[int, Visitors]
) -> None:
    """Tell the other servers who is now on this one, at the matches with these numbers."""
    rows = [
        {"server": server, "match_number": number, **counts._asdict()}
        for number, counts in visitors.items()
        if any(counts)
    ]
    connection.execute(_LEAVE, [{"number": number, "here": server} for number in visitors])
    if rows:
        connection.execute(visits.insert(), rows)
    notify_others(connection, [room_topic(number) for number in visitors])


def renew(connection: sa.Connection, server: str, now: float) -> bool:
    """Keep this server's visitors, and drop those of dead ones. Return whether it was unknown."""
    is_new = not connection.execute(_RENEW, {"server": server, "beat_at": now}).rowcount
    if is_new:
        connection.execute(servers.insert().values(id=server, beat_at=now))
    if dead := connection.scalars(_DEAD, {"before": now - _DEAD_AFTER}).all():
        connection.execute(servers.delete().where(servers.c.id.in_(dead)))
        left = visits.delete().where(visits.c.server.in_(dead)).returning(visits.c.match_number)
        for number in set(connection.scalars(left)):
            notify(connection, room_topic(number))
    return is_new
