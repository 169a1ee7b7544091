"""Starts matches, and keeps in memory those that someone is at."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from gammonry.live.dice import DiceSource
from gammonry.live.match import LiveMatch
from gammonry.live.thinker import Thinker
from gammonry.rules import GammonryError, Terms
from gammonry.store import Seat, SeatKind, Store

_AGAINST_COMPUTER = Seat(SeatKind.PERSON, "You"), Seat(SeatKind.COMPUTER, "Computer")


class NoSuchMatchError(GammonryError):
    def __init__(self) -> None:
        super().__init__("there is no such match")


@dataclass(slots=True)
class _Table:
    match: LiveMatch
    running: asyncio.Task[None]
    visitors: int = 0


class Lobby:
    def __init__(self, store: Store, thinker: Thinker, dice: DiceSource) -> None:
        self._store, self._thinker, self._dice = store, thinker, dice
        self._tables: dict[str, _Table] = {}

    async def start_match(self, terms: Terms) -> str:
        """Store a new match against the computer, and return its ID."""
        return (await asyncio.to_thread(self._store.create_match, terms, _AGAINST_COMPUTER)).id

    async def look_at(self, match_id: str) -> LiveMatch:
        """The match as it is stored now. Looking does not make the computer play."""
        if table := self._tables.get(match_id):
            match = table.match
        elif record := await asyncio.to_thread(self._store.match, match_id):
            match = LiveMatch(record, self._store, self._thinker, self._dice)
        else:
            raise NoSuchMatchError
        await match.refresh()
        return match

    @asynccontextmanager
    async def visit(self, match_id: str) -> AsyncIterator[LiveMatch]:
        """The match, shared by all its visitors. The computer plays while there is one."""
        match = await self.look_at(match_id)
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
