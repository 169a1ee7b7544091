"""Who is connected to an online match, and what its players say."""

import asyncio
import secrets

from gammonry.rules import BLACK, WHITE, GammonryError
from gammonry.rules.actions import Player
from gammonry.store import MatchRecord, Store
from gammonry.store.online.chat import ChatLine, add_line, load_chat
from gammonry.store.online.presence import Visitors, report_visitors, visitors_elsewhere
from gammonry.text import Message

LONGEST_LINE = 300  # characters of chat


class Presence:
    """Counts the pages that are open on this server, by match number."""

    def __init__(self, store: Store) -> None:
        self.server = secrets.token_hex(8)
        self._store = store
        self._visitors: dict[int, Visitors] = {}
        self._unreported: set[int] = set()

    def at(self, number: int) -> Visitors:
        return self._visitors.get(number, Visitors())

    def add(self, number: int, player: Player | None, pages: int) -> None:
        change = Visitors(*(pages * (player == each) for each in (WHITE, BLACK, None)))
        self._visitors[number] = self.at(number).plus(change)
        if not any(self._visitors[number]):
            del self._visitors[number]
        self._unreported.add(number)

    def mark_all_unreported(self) -> None:
        self._unreported.update(self._visitors)

    async def report(self) -> None:
        """Tell the other servers who has come and gone."""
        if numbers := self._unreported:
            self._unreported = set()
            news = {number: self.at(number) for number in numbers}
            try:
                await self._store.run_async(report_visitors, self.server, news)
            except BaseException:
                self._unreported |= numbers
                raise


class Room:
    """One online match's visitors, on all servers, and its chat."""

    def __init__(self, store: Store, match: MatchRecord, presence: Presence) -> None:
        self.chat: list[ChatLine] = []
        self._store, self._match, self._presence = store, match, presence
        self._elsewhere = Visitors()

    @property
    def visitors(self) -> Visitors:
        return self._presence.at(self._match.number).plus(self._elsewhere)

    def count(self, player: Player | None, pages: int) -> None:
        """Add to the pages that a player, or with None the spectators, have open here."""
        self._presence.add(self._match.number, player, pages)

    async def say(self, player: Player, text: str) -> None:
        line = " ".join(text.split())
        if not 0 < len(line) <= LONGEST_LINE:
            raise GammonryError(
                Message("a line of chat has 1 to %(most)s characters", most=LONGEST_LINE)
            )
        await self._store.run_async(add_line, self._match, player, line)

    async def refresh(self) -> None:
        self._elsewhere, lines = await asyncio.to_thread(self._read)
        self.chat += lines

    def _read(self) -> tuple[Visitors, list[ChatLine]]:
        with self._store.transaction() as connection:
            elsewhere = visitors_elsewhere(connection, self._match, self._presence.server)
            return elsewhere, load_chat(connection, self._match, len(self.chat))
