"""Matches between two accounts: their clocks, whom they wait for, and their results."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from gammonry.rules import BLACK, WHITE, GammonryError, Terms, judged, replay
from gammonry.rules.actions import Forfeit, ForfeitCause, Player
from gammonry.store.accounts.tables import accounts
from gammonry.store.matches.records import MatchRecord, Seat, SeatKind, in_utc, read_cause, reading
from gammonry.store.matches.tables import actions, matches, seats, seeds
from gammonry.store.online.tables import duels
from gammonry.store.store import RESULTS as RESULTS
from gammonry.store.store import Store, insert_match

LONGEST_DELAY, LONGEST_RESERVE = 120, 3600


@dataclass(frozen=True, slots=True)
class Clock:
    delay: int = 12
    """Seconds each turn before the reserve is touched. They are never banked."""
    reserve: int = 120
    """Seconds for each point of the match's length."""

    def __post_init__(self) -> None:
        if not (0 <= self.delay <= LONGEST_DELAY and 1 <= self.reserve <= LONGEST_RESERVE):
            raise GammonryError(
                f"a clock has a delay of 0 to {LONGEST_DELAY} seconds, "
                f"and a reserve of 1 to {LONGEST_RESERVE} seconds a point"
            )

    @classmethod
    def of(cls, delay: int | None, reserve: int | None) -> "Clock | None":
        """From two columns, which are null with no clock."""
        return None if delay is None or reserve is None else cls(delay, reserve)

    def __str__(self) -> str:
        reserve = f"{self.reserve}\xa0s" if self.reserve % 60 else f"{self.reserve // 60}\xa0min"
        return f"{reserve} a point, {self.delay}\xa0s delay"


CLOCKS: dict[str, Clock | None] = {
    "standard": Clock(),
    "fast": Clock(10, 60),
    "blitz": Clock(8, 20),
    "none": None,
}
"""Those that the pages offer."""


@dataclass(frozen=True, slots=True)
class Outcome:
    match_number: int
    match_id: str
    length: int
    winner: int
    """An account's number, as is `loser`."""
    loser: int


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    names: tuple[str, str]
    accounts: tuple[int, int]
    guests: tuple[bool, bool]
    length: int
    clock: Clock | None
    awaited: Player | None
    """None before a game for which neither is ready."""
    winner: Player | None
    played_at: datetime

    def waits_for(self, account: int) -> bool:
        return self.winner is None and self.awaited in (None, self.accounts.index(account))


def clock_columns(clock: Clock | None) -> dict[str, int | None]:
    return {"delay": clock.delay if clock else None, "reserve": clock.reserve if clock else None}


def create_duel(
    connection: sa.Connection, length: int, white: int, black: int, clock: Clock | None
) -> MatchRecord:
    """A match between two accounts, in the caller's transaction. It begins when both have come."""
    if length < 1:
        raise GammonryError("a match between people is played to 1 point or more")
    named = sa.select(accounts.c.number, accounts.c.name)
    rows = connection.execute(named.where(accounts.c.number.in_([white, black])))
    names = {row.number: row.name for row in rows}
    if len(names) != 2:
        raise GammonryError("a match needs two different players")
    first, second = (Seat(SeatKind.PERSON, names[each], account=each) for each in (white, black))
    match = insert_match(connection, Terms(length), (first, second), white)
    key, left = {"match_number": match.number}, length * clock.reserve if clock else 0
    connection.execute(seeds.insert(), key | {"secret": secrets.token_hex(32), "sealed": False})
    fresh = {"seq": 0, "white_left": left, "black_left": left, "ticking": False, "uncounted": False}
    connection.execute(duels.insert().values(**key, **clock_columns(clock), **fresh))
    return match


def take_outcomes(connection: sa.Connection) -> list[Outcome]:
    """The matches that have ended since, each given to one transaction that commits."""
    taking = duels.update().filter_by(uncounted=True).values(uncounted=False)
    taken = connection.execute(taking.returning(duels.c.match_number, duels.c.winner)).all()
    return [_outcome(connection, number, winner) for number, winner in sorted(map(tuple, taken))]


def _outcome(connection: sa.Connection, number: int, winner: Player) -> Outcome:
    query = sa.select(matches.c.id, matches.c.length, seats.c.account).join_from(matches, seats)
    rows = connection.execute(query.where(matches.c.number == number).order_by(seats.c.player))
    sides = rows.all()
    won, lost = sides[winner], sides[1 - winner]
    return Outcome(number, won.id, won.length, won.account, lost.account)


def award(
    store: Store, match_id: str, loser: int, cause: ForfeitCause = ForfeitCause.AWARD
) -> bool:
    """End a match against this account. False if it was over."""
    match = store.match(match_id)
    if match is None:
        return False
    forfeit = Forfeit([seat.account for seat in match.seats].index(loser), cause)
    while True:
        played = store.actions(match)
        with reading(match.id):
            state = replay(match.terms, played)
        if state.winner is not None:
            return False
        if store.append(match, judged(state, [forfeit], len(played))):
            return True


def forfeits(connection: sa.Connection, numbers: Collection[int]) -> dict[int, ForfeitCause]:
    """The cause, for those of these matches between people that were not played to their end."""
    is_last = (actions.c.match_number == duels.c.match_number) & (actions.c.seq == duels.c.seq)
    query = sa.select(duels.c.match_number, actions.c.detail).join(actions, is_last)
    query = query.where(duels.c.match_number.in_(numbers), actions.c.kind == "forfeit")
    return {number: read_cause(detail) for number, detail in connection.execute(query)}


def in_progress(store: Store, limit: int, account: int | None = None) -> list[Listed]:
    """Everyone's or one account's, the last played first."""
    return _listed(store, limit, account, duels.c.winner.is_(None))


def finished(store: Store, limit: int, account: int) -> list[Listed]:
    return _listed(store, limit, account, duels.c.winner.is_not(None))


def _listed(
    store: Store, limit: int, account: int | None, which: sa.ColumnElement[bool]
) -> list[Listed]:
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
    with store.transaction() as connection:
        rows = connection.execute(query.limit(limit)).all()
        players = accounts.c.number.in_({number for row in rows for number in row[2:4]})
        guests = set(
            connection.scalars(
                sa.select(accounts.c.number).where(players, accounts.c.password_hash.is_(None))
            )
        )
    return [
        Listed(
            row.id,
            (row[0], row[1]),
            (row[2], row[3]),
            (row[2] in guests, row[3] in guests),
            row.length,
            Clock.of(row.delay, row.reserve),
            row.awaited,
            row.winner,
            in_utc(row.played_at),
        )
        for row in rows
    ]
