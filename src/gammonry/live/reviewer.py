"""Reviews stored matches in the background, whenever the engine has nothing more urgent."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import groupby

from gammonry.analysis import Finding
from gammonry.analysis.passes import FIRST_PLY, SECOND_PLY, Pass, first_pass, second_pass, story_of
from gammonry.engine import Cancel, Engine
from gammonry.live.thinker import EngineFailedError, Thinker
from gammonry.rules import GammonryError
from gammonry.store import DamagedMatchError, MatchRecord, Store, StoreError, reviews
from gammonry.store.practice import first_attempts
from gammonry.store.records import reading
from gammonry.store.reviews import Claim, Queue, Stage

_POLL = 2.0  # seconds between looks at the store, and between renewals of a lease
_FULL_SCAN = 600  # seconds between looks at every match, and not only those just played
_CLOCK_SKEW = timedelta(minutes=1)
_GAMES_AT_ONCE = 20  # so that one long session cannot keep the others waiting

_log = logging.getLogger(__name__)


class Reviewer:
    """Any number may run, in any processes, and each game is reviewed by one of them."""

    def __init__(
        self, store: Store, thinker: Thinker, plies: tuple[int, int] = (FIRST_PLY, SECOND_PLY)
    ) -> None:
        self._store, self._thinker, self._plies = store, thinker, plies
        self._queue = Queue(store)
        self._woken = asyncio.Event()
        self._since: datetime | None = None
        self._next_full_scan = 0.0

    def wake(self) -> None:
        """Look for work now. Call this on the event loop."""
        self._woken.set()

    async def run(self) -> None:
        """Until cancelled."""
        is_down = False
        while True:
            try:
                while await self.step():
                    is_down = False
                is_down = False
            except Exception as error:
                if not is_down:
                    expected = isinstance(error, StoreError | EngineFailedError)
                    _log.warning("Reviews are waiting: %s", error, exc_info=not expected)
                is_down = True
            await self._rest()

    async def step(self) -> bool:
        """Do the most urgent piece of work. False if there is none."""
        claim = await asyncio.to_thread(self._claim)
        if claim is None:
            return False
        failure = None
        try:
            await _first_of(self._work(claim), self._hold(claim))
        except Exception as error:
            is_outage = isinstance(error, StoreError) and not isinstance(error, DamagedMatchError)
            if is_outage or isinstance(error, EngineFailedError):
                raise
            _log.error("The match %s cannot be reviewed.", claim.match_id, exc_info=error)
            failure = str(error)
        finally:
            with suppress(StoreError):  # the lease will lapse by itself
                await asyncio.to_thread(self._queue.release, claim, failure)
        return True

    def _claim(self) -> Claim | None:
        self._discover()
        return self._queue.claim(Stage.WAITING) or self._queue.claim(Stage.DEEPENING)

    def _discover(self) -> None:
        started = datetime.now(UTC)
        if time.monotonic() >= self._next_full_scan:
            self._since, self._next_full_scan = None, time.monotonic() + _FULL_SCAN
        self._queue.discover(self._since)
        self._since = started - _CLOCK_SKEW

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL):
                await self._woken.wait()
        self._woken.clear()

    async def _hold(self, claim: Claim) -> None:
        """Renew the lease until it is lost, or until a second pass should give way to a first."""
        while True:
            await self._rest()
            if not await asyncio.to_thread(self._queue.renew):
                return
            if claim.stage is Stage.DEEPENING:
                await asyncio.to_thread(self._discover)
                if await asyncio.to_thread(self._queue.is_first_pass_due):
                    return

    async def _work(self, claim: Claim) -> None:
        match = await asyncio.to_thread(self._store.match, claim.match_id)
        if match is None:
            return
        for game, work in await asyncio.to_thread(self._passes, match, claim):
            try:
                found = await self._when_spare(work)
            except asyncio.CancelledError:
                if claim.stage is Stage.DEEPENING:
                    deeper = [each.decision for each in work.found if each.decision]
                    with suppress(StoreError):
                        await asyncio.to_thread(reviews.keep, self._store, match, *deeper)
                raise
            if not await asyncio.to_thread(reviews.save, self._store, match, claim, game, found):
                return

    def _passes(self, match: MatchRecord, claim: Claim) -> list[tuple[int, Pass]]:
        games, (first_ply, second_ply) = claim.games[:_GAMES_AT_ONCE], self._plies
        if claim.stage is Stage.DEEPENING:
            stored = reviews.load(self._store, match, games).games
            return [(game, second_pass(stored[game].findings, second_ply)) for game in games]
        actions, attempts = self._store.actions(match), first_attempts(self._store, match)
        with reading(match.id):
            story = story_of(match.terms, actions)
            played = {game: list(each) for game, each in groupby(story, lambda e: e.after.game)}
            return [(game, first_pass(played[game], attempts, first_ply)) for game in games]

    async def _when_spare(self, work: Pass) -> list[Finding]:
        def query(engine: Engine, cancel: Cancel) -> list[Finding]:
            try:
                return work.run(engine, cancel)
            except GammonryError:
                raise
            except Exception as error:  # one odd match is no reason to call the engine broken
                raise GammonryError(f"the review failed: {error!r}") from error

        return await self._thinker.spare(query)


async def _first_of(*racers: Awaitable[None]) -> None:
    """Run them until one ends, and raise what it raised."""
    tasks = [asyncio.ensure_future(each) for each in racers]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
