"""Starts matches, and keeps in memory those that someone is at."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from gammonry.live.assists import Assists, usual_assists
from gammonry.live.dice import DiceSource, new_secret
from gammonry.live.match import LiveMatch
from gammonry.live.thinker import Thinker
from gammonry.rules import BLACK, GammonryError, MatchState, Terms, judged
from gammonry.rules.actions import Action
from gammonry.store import LOCAL, DamagedMatchError, SeatKind, Seats, Store


class NoSuchMatchError(GammonryError):
    def __init__(self, cause: str = "there is no such match") -> None:
        super().__init__(cause)


@dataclass(slots=True)
class _Table:
    match: LiveMatch
    running: asyncio.Task[None]
    visitors: int = 0


class Lobby:
    """`assists` gives a person's. It is asked, in a thread, whenever they could apply."""

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        dice: DiceSource,
        assists: Callable[[int], Assists] = usual_assists,
    ) -> None:
        self._store, self._thinker, self._dice, self._assists = store, thinker, dice, assists
        self._tables: dict[str, _Table] = {}

    async def start_match(
        self, terms: Terms, seats: Seats, owner: int = LOCAL, first: Sequence[Action] = ()
    ) -> str:
        """Store a new match, with any `first` actions that set it up, and return its ID."""
        if terms.is_classic and seats[BLACK].kind is SeatKind.COMPUTER:
            raise GammonryError("in the classic game the computer is White")
        events, secret = judged(MatchState(terms), first), new_secret(terms, self._dice)
        record = await asyncio.to_thread(self._store.create_match, terms, seats, owner, secret)
        if events:
            await asyncio.to_thread(self._store.append, record, events)
        return record.id

    async def unfinished(self, limit: int, person: int = LOCAL) -> list[tuple[LiveMatch, datetime]]:
        """The matches last played, latest first. A damaged one must not hide the others."""
        found = []
        listed = await asyncio.to_thread(self._store.unfinished, limit, person)
        for match_id, played_at in listed.items():
            with suppress(DamagedMatchError):
                found.append((await self.look_at(match_id, person), played_at))
        return found

    async def discard(self, match_id: str, owner: int = LOCAL) -> None:
        """Take a match off the list of unfinished ones. Its actions stay."""
        if not await asyncio.to_thread(self._store.discard, match_id, owner):
            raise NoSuchMatchError

    async def look_at(self, match_id: str, person: int = LOCAL) -> LiveMatch:
        """The match as it is stored now. Looking does not make the computer play."""
        record = await asyncio.to_thread(self._store.match_for, match_id, person)
        if record is None:
            raise NoSuchMatchError
        if record.imported:
            raise NoSuchMatchError("an imported match can be reviewed, but not played")
        if table := self._tables.get(match_id):
            match = table.match
        else:
            match = LiveMatch(record, self._store, self._thinker, self._dice, self._assists)
        await match.refresh()
        return match

    @asynccontextmanager
    async def visit(self, match_id: str, person: int = LOCAL) -> AsyncIterator[LiveMatch]:
        """The match, shared by all its visitors. The computer plays while there is one."""
        match = await self.look_at(match_id, person)
        if match_id not in self._tables:
            self._tables[match_id] = _Table(match, asyncio.create_task(match.run()))
        table = self._tables[match_id]
        table.visitors += 1
        try:
            yield table.match
        finally:
            table.visitors -= 1
            if not table.visitors:
                table.running.cancel()
                del self._tables[match_id]
