"""Starts matches, and keeps in memory those that someone is at."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live.assists import Assists, usual_assists
from gammonry.live.batch_writer import BEAT, Steward
from gammonry.live.clocks import MINUTE
from gammonry.live.dice import DiceSource, new_secret
from gammonry.live.duel import Duel
from gammonry.live.match import POLL, LiveMatch, StaleError
from gammonry.rules import GammonryError, MatchState, Terms, judged
from gammonry.rules.actions import Action
from gammonry.store import LOCAL, DamagedMatchError, MatchRecord, SeatKind, Seats, Store, StoreError
from gammonry.store.matches.queries import (
    create_match,
    discard_match,
    find_match,
    unfinished_matches,
)
from gammonry.store.matches.writing import MatchChange, append_actions

_log = logging.getLogger(__name__)


class NoSuchMatchError(GammonryError):
    def __init__(self, cause: str = "there is no such match") -> None:
        super().__init__(cause)


@dataclass(slots=True)
class _Table:
    match: LiveMatch
    running: asyncio.Task[None]
    visitors: int = 0


class Lobby:
    """`assists` gives a person's. It is asked, in a thread, whenever they could apply.

    `poll` is for a store that a terminal may share: on SQLite no other process can wake this one.
    """

    def __init__(
        self,
        store: Store,
        scheduler: EngineScheduler,
        dice: DiceSource,
        assists: Callable[[int], Assists] = usual_assists,
        poll: float | None = POLL,
    ) -> None:
        self._store, self._scheduler, self._dice, self._assists = store, scheduler, dice, assists
        self._tables: dict[str, _Table] = {}
        self._steward, self._poll = Steward(store), poll

    async def start_match(
        self, terms: Terms, seats: Seats, owner: int = LOCAL, first: Sequence[Action] = ()
    ) -> str:
        """Store a new match, with any `first` actions that set it up, and return its ID."""
        starter = terms.variant.starter
        if starter is not None and seats[starter].kind is SeatKind.COMPUTER:
            raise GammonryError("in the classic game the computer is White")
        events, secret = judged(MatchState(terms), first), new_secret(terms, self._dice)
        record = await self._store.run_async(create_match, terms, seats, owner, secret)
        if events:
            await self._store.run_async(append_actions, MatchChange(record, events))
        return record.id

    async def unfinished(self, limit: int, person: int = LOCAL) -> list[tuple[LiveMatch, datetime]]:
        """The matches last played, latest first. A damaged one must not hide the others."""
        found = []
        listed = await self._store.run_async(unfinished_matches, limit, person)
        for match_id, played_at in listed.items():
            with suppress(DamagedMatchError):
                found.append((await self.look_at(match_id, person), played_at))
        return found

    async def discard(self, match_id: str, owner: int = LOCAL) -> None:
        """Take a match off the list of unfinished ones. Its actions stay."""
        if not await self._store.run_async(discard_match, match_id, owner):
            raise NoSuchMatchError

    async def look_at(
        self, match_id: str, person: int = LOCAL, *, to_watch: bool = False
    ) -> LiveMatch:
        """The match as it is stored now. Looking does not make the computer play.

        With `to_watch` the caller vouches that the person may watch a match between people.
        """
        record = await self._store.run_async(find_match, match_id)
        if record is None:
            raise NoSuchMatchError
        is_theirs = person in (record.owner, *(seat.account for seat in record.seats))
        if not (is_theirs or (to_watch and record.is_online)):
            raise NoSuchMatchError
        return await self._load(record)

    @asynccontextmanager
    async def visit(
        self, match_id: str, person: int = LOCAL, *, to_watch: bool = False
    ) -> AsyncIterator[LiveMatch]:
        """The match, shared by all its visitors. The computer plays while there is one."""
        with self._seated(await self.look_at(match_id, person, to_watch=to_watch)) as match:
            yield match

    async def keep_time(self) -> None:
        """Keep the clocks of all matches between people, visited or not, until cancelled."""
        calls: dict[str, asyncio.Task[None]] = {}
        lost: float | None = None
        async with asyncio.TaskGroup() as tasks:
            while True:
                try:
                    beat = await self._steward.beat()
                except StoreError:
                    beat = None
                was_lost, lost = lost, beat.lost if beat else None
                if lost != was_lost:
                    for table in self._tables.values():
                        if isinstance(table.match, Duel):
                            table.match.note_time(is_stalled=beat is None)
                calls = {match_id: call for match_id, call in calls.items() if not call.done()}
                for match_id in beat.overdue if beat else ():
                    if match_id not in calls:
                        calls[match_id] = tasks.create_task(self._call_time(match_id))
                await asyncio.sleep(BEAT)

    async def _call_time(self, match_id: str) -> None:
        try:
            record = await self._store.run_async(find_match, match_id)
            assert record
            with self._seated(await self._load(record)) as match:
                assert isinstance(match, Duel)
                await match.call_time()
        except StaleError:
            pass  # the player, or another server, came first
        except GammonryError as error:
            _log.warning("Time has run out in the match %s, but %s.", match_id, error)
            await asyncio.sleep(MINUTE if isinstance(error, DamagedMatchError) else 0)

    async def _load(self, record: MatchRecord) -> LiveMatch:
        if record.imported:
            raise NoSuchMatchError("an imported match can be reviewed, but not played")
        parts = record, self._store, self._scheduler, self._dice, self._assists
        if table := self._tables.get(record.id):
            match = table.match
            match.record = record  # a guest may have changed their name
        else:
            match = Duel(*parts, self._steward) if record.is_online else LiveMatch(*parts)
        await match.refresh()
        return match

    @contextmanager
    def _seated(self, match: LiveMatch) -> Iterator[LiveMatch]:
        match_id = match.record.id
        if match_id not in self._tables:
            self._tables[match_id] = _Table(match, asyncio.create_task(match.run(self._poll)))
        table = self._tables[match_id]
        table.visitors += 1
        try:
            yield table.match
        finally:
            table.visitors -= 1
            if not table.visitors:
                table.running.cancel()
                del self._tables[match_id]
