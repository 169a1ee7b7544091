"""Creates and lists online matches, and hands out their results."""

import secrets
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from gammonry.rules import BLACK, WHITE, GammonryError, Terms
from gammonry.rules.actions import Player
from gammonry.store.accounts.tables import accounts
from gammonry.store.matches.queries import create_match
from gammonry.store.matches.records import MatchRecord, Seat, SeatKind
from gammonry.store.matches.tables import matches, seats
from gammonry.store.online.tables import duels
from gammonry.text import Message, gettext

LONGEST_DELAY, LONGEST_RESERVE = 120, 3600

RESULTS = "results"
"""The topic that is woken when an online match ends."""


@dataclass(frozen=True, slots=True)
class Clock:
    delay: int = 12
    """Seconds each turn before the reserve is touched. They are never banked."""
    reserve: int = 120
    """Seconds for each point of the match's length."""

    def __post_init__(self) -> None:
        if not (0 <= self.delay <= LONGEST_DELAY and 1 <= self.reserve <= LONGEST_RESERVE):
            raise GammonryError(
                Message(
                    "a clock has a delay of 0 to %(delay)s seconds, "
                    "and a reserve of 1 to %(reserve)s seconds a point",
                    delay=LONGEST_DELAY,
                    reserve=LONGEST_RESERVE,
                )
            )

    @classmethod
    def of(cls, delay: int | None, reserve: int | None) -> "Clock | None":
        """Return the clock in two columns, which are null if there is none."""
        return None if delay is None or reserve is None else cls(delay, reserve)

    def __str__(self) -> str:
        minutes, seconds = divmod(self.reserve, 60)
        if seconds:
            return gettext(
                "%(seconds)s\xa0s a point, %(delay)s\xa0s delay",
                seconds=self.reserve,
                delay=self.delay,
            )
        return gettext(
            "%(minutes)s\xa0min a point, %(delay)s\xa0s delay", minutes=minutes, delay=self.delay
        )


CLOCKS: dict[str, Clock | None] = {
    "standard": Clock(),
    "fast": Clock(10, 60),
    "blitz": Clock(8, 20),
    "none": None,
}
"""The clocks that the pages offer."""


@dataclass(frozen=True, slots=True)
class OnlineResult:
    match_number: int
    match_id: str
    length: int
    winner: int
    """This and `loser` are the numbers of accounts."""
    loser: int


@dataclass(frozen=True, slots=True)
class ListedOnlineMatch:
    id: str
    names: tuple[str, str]
    accounts: tuple[int, int]
    guests: tuple[bool, bool]
    length: int
    clock: Clock | None
    awaited: Player | None
    """Who must act, or None before a game for which neither is ready."""
    winner: Player | None
    played_at: datetime

    def waits_for(self, account: int) -> bool:
        return self.winner is None and self.awaited in (None, self.accounts.index(account))


def clock_columns(clock: Clock | None) -> dict[str, int | None]:
    return {"delay": clock.delay if clock else None, "reserve": clock.reserve if clock else None}


def create_online_match(
    connection: sa.Connection, length: int, white: int, black: int, clock: Clock | None
) -> MatchRecord:
    """Add a match between two accounts. It begins when both players have come."""
    if length < 1:
        raise GammonryError(Message("a match between people is played to 1 point or more"))
    named = sa.select(accounts.c.number, accounts.c.name)
    rows = connection.execute(named.where(accounts.c.number.in_([white, black])))
    names = {row.number: row.name for row in rows}
    if len(names) != 2:
        raise GammonryError(Message("a match needs two different players"))
    first, second = (Seat(SeatKind.PERSON, names[each], account=each) for each in (white, black))
    match = create_match(connection, Terms(length), (first, second), white, secrets.token_hex(32))
    key, left = {"match_number": match.number}, length * clock.reserve if clock else 0
    fresh = {"seq": 0, "white_left": left, "black_left": left, "ticking": False, "uncounted": False}
    connection.execute(duels.insert().values(**key, **clock_columns(clock), **fresh))
    return match


def take_results(connection: sa.Connection) -> list[OnlineResult]:
    """Return the results that nobody has taken yet. Each goes to one transaction that commits."""
    taking = duels.update().filter_by(uncounted=True).values(uncounted=False)
    taken = connection.execute(taking.returning(duels.c.match_number, duels.c.winner)).all()
    return [_result(connection, number, winner) for number, winner in sorted(map(tuple, taken))]


def _result(connection: sa.Connection, number: int, winner: Player) -> OnlineResult:
    query = sa.select(matches.c.id, matches.c.length, seats.c.account).join_from(matches, seats)
    rows = connection.execute(query.where(matches.c.number == number).order_by(seats.c.player))
    sides = rows.all()
    won, lost = sides[winner], sides[1 - winner]
    return OnlineResult(number, won.id, won.length, won.account, lost.account)


def in_progress(
    connection: sa.Connection, limit: int, account: int | None = None
) -> list[ListedOnlineMatch]:
    """Return everyone's matches or one account's, the last played first."""
    return _listed(connection, limit, account, duels.c.winner.is_(None))


def finished(connection: sa.Connection, limit: int, account: int) -> list[ListedOnlineMatch]:
    return _listed(connection, limit, account, duels.c.winner.is_not(None))


def _listed(
    connection: sa.Connection, limit: int, account: int | None, which: sa.ColumnElement[bool]
) -> list[ListedOnlineMatch]:
    white, black = seats.alias(), seats.alias()
    query = (
        sa.select(white.c.name, black.c.name, white.c.account, black.c.account)
        .add_columns(duels, *matches.c["id", "length", "played_at"])
        .select_from(duels.join(matches))
        .join(white, (white.c.match_number == matches.c.number) & (white.c.player == WHITE))
        .join(black, (black.c.match_number == matches.c.number) & (black.c.player == BLACK))
        .where(which)
        .order_by(matches.c.played_at.desc())
    )
    if account is not None:
        seated = sa.select(seats.c.match_number).where(seats.c.account == account)
        query = query.where(matches.c.number.in_(seated))
    rows = connection.execute(query.limit(limit)).all()
    players = accounts.c.number.in_({number for row in rows for number in row[2:4]})
    is_guest = accounts.c.password_hash.is_(None)
    guests = set(connection.scalars(sa.select(accounts.c.number).where(players, is_guest)))
    return [
        ListedOnlineMatch(
            row.id,
            (row[0], row[1]),
            (row[2], row[3]),
            (row[2] in guests, row[3] in guests),
            row.length,
            Clock.of(row.delay, row.reserve),
            row.awaited,
            row.winner,
            row.played_at,
        )
        for row in rows
    ]
