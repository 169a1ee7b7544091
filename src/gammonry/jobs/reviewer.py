"""Reviews stored matches in the background, whenever the engine has nothing more urgent.

After new work, it does again whatever another network judged.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from itertools import groupby
from typing import TypeVar

from gammonry.analysis import Decision
from gammonry.analysis.judge import judge_again
from gammonry.analysis.passes import (
    FIRST_PLY,
    SECOND_PLY,
    Pass,
    both_passes,
    first_pass,
    second_pass,
)
from gammonry.engine import Cancel, Engine
from gammonry.jobs.scheduler import EngineFailedError, EngineScheduler, Query
from gammonry.rules import GammonryError, replay
from gammonry.store import DamagedMatchError, MatchRecord, Store, StoreError
from gammonry.store.feed import posts
from gammonry.store.feed.posts import NotInFeedError
from gammonry.store.matches.practice import first_attempts
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.records import reading
from gammonry.store.review import findings, queue
from gammonry.store.review import games as review_games
from gammonry.store.review.queue import Claim, Queue, Stage
from gammonry.study.feed import verdicts

T = TypeVar("T")

_POLL = 2.0  # seconds between looks at the store, and between renewals of a lease
_FULL_SCAN = 600  # seconds between looks at every match, and not only those just played
_CLOCK_SKEW = timedelta(minutes=1)
_GAMES_AT_ONCE = 20  # so that one long session cannot keep the others waiting
_BY_URGENCY = Stage.WAITING, Stage.DEEPENING, Stage.REDOING, Stage.REDOING_LOOKS

_log = logging.getLogger(__name__)


class Reviewer:
    """Any number may run, in any processes, and each game is reviewed by one of them."""

    def __init__(
        self,
        store: Store,
        scheduler: EngineScheduler,
        plies: tuple[int, int] = (FIRST_PLY, SECOND_PLY),
    ) -> None:
        self._store, self._scheduler, self._plies = store, scheduler, plies
        self._outdated_posts: list[int] | None = None
        self._woken = asyncio.Event()
        self._since: datetime | None = None
        self._next_full_scan = 0.0

    @cached_property
    def _queue(self) -> Queue:
        return Queue(self._store, self._scheduler.network)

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
        await asyncio.to_thread(self._discover)
        claim = await asyncio.to_thread(self._claim, _BY_URGENCY[:2])
        if claim is None and self._outdated_posts:
            await self._redo_post(self._outdated_posts[-1])
            self._outdated_posts.pop()
            return True
        claim = claim or await asyncio.to_thread(self._claim, _BY_URGENCY[2:])
        if claim is None:
            return False
        failure = None
        try:
            await _first_of(self._work(claim), self._hold(claim))
        except Exception as error:
            if _is_outage(error):
                raise
            _log.error("The match %s cannot be reviewed.", claim.match_id, exc_info=error)
            failure = str(error)
        finally:
            with suppress(StoreError):  # the lease will lapse by itself
                await asyncio.to_thread(self._queue.release, claim, failure)
        return True

    def _claim(self, stages: Iterable[Stage]) -> Claim | None:
        return next(filter(None, map(self._queue.claim, stages)), None)

    def _discover(self) -> None:
        if self._outdated_posts is None:
            self._queue.ask_for_redoing()
            self._outdated_posts = self._store.run(posts.outdated, self._queue.network)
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
        """Renew the lease until it is lost, or until more urgent work is due."""
        more_urgent = _BY_URGENCY[: _BY_URGENCY.index(claim.stage)]
        while True:
            await self._rest()
            if not await asyncio.to_thread(self._queue.renew):
                return
            if more_urgent:
                await asyncio.to_thread(self._discover)
                if await asyncio.to_thread(self._queue.is_due, *more_urgent):
                    return

    async def _work(self, claim: Claim) -> None:
        match = await self._store.run_async(find_match, claim.match_id)
        if match is None:
            return
        if claim.stage is Stage.REDOING_LOOKS:
            await self._redo_looks(match, claim)
            return
        for game, work in await asyncio.to_thread(self._passes, match, claim):
            try:
                found = await self._when_spare(work.run) if work else []
            except asyncio.CancelledError:
                if claim.stage is Stage.DEEPENING:
                    deeper = [each.decision for each in work.found if each.decision]
                    keep = partial(self._store.run, findings.keep, match, claim.network)
                    with suppress(StoreError):
                        await asyncio.to_thread(keep, *deeper)
                raise
            if not await self._store.run_async(findings.save, match, claim, game, found):
                return

    def _passes(self, match: MatchRecord, claim: Claim) -> list[tuple[int, Pass]]:
        games, (first_ply, second_ply) = claim.games[:_GAMES_AT_ONCE], self._plies
        if claim.stage is Stage.DEEPENING:
            stored = self._store.run(findings.load, match, games).games
            return [(game, second_pass(stored[game].findings, second_ply)) for game in games]
        story = self._store.run(review_games.story, match, games)
        attempts = self._store.run(first_attempts, match)
        played = {game: list(each) for game, each in groupby(story, lambda e: e.after.game)}
        with reading(match.id):
            passes = {game: first_pass(played[game], attempts, first_ply) for game in games}
        if claim.stage is Stage.REDOING:
            # Each game is replaced at once, as deep as it was, so that a verdict changes only once.
            outdated = self._store.run(findings.outdated_games, match, claim.network, story)
            deepened = self._store.run(queue.progress, match).second
            for game in games:
                if game not in outdated:
                    passes[game] = Pass(())
                elif game <= deepened:
                    passes[game] = both_passes(played[game], attempts, self._plies)
        return list(passes.items())

    async def _redo_looks(self, match: MatchRecord, claim: Claim) -> None:
        store, network = self._store, claim.network
        for seq in await store.run_async(findings.outdated_seqs, match, network):
            if made := await store.run_async(findings.decision, match, seq):
                again = await self._when_spare(partial(judge_again, earlier=made.judgement))
                await store.run_async(findings.keep, match, network, made.rejudged(again))
            else:
                await self._redo_unmade(match, network, seq)
        await asyncio.to_thread(self._queue.finish_redoing, claim)

    async def _redo_unmade(self, match: MatchRecord, network: str, seq: int) -> None:
        store = self._store
        state = await asyncio.to_thread(lambda: replay(match.terms, store.run(load_actions, match)))
        if earlier := await store.run_async(findings.unmade, match, seq, state):
            again = await self._when_spare(partial(judge_again, earlier=earlier))
            decided = Decision.unmade(seq, state, again)
            await store.run_async(findings.keep_unmade, match, network, decided)

    async def _redo_post(self, number: int) -> None:
        try:
            situation, earlier = await self._store.run_async(posts.judged, number)
            if earlier.network != self._queue.network:
                search = partial(verdicts.search, situation=situation, including=earlier.positions)
                verdict = await self._when_spare(search)
                await self._store.run_async(posts.rejudge, number, verdict)
        except NotInFeedError:
            pass  # It has been deleted meanwhile.
        except Exception as error:
            if _is_outage(error):
                raise
            _log.error("The post %d cannot be judged again.", number, exc_info=error)

    async def _when_spare(self, work: Query[T]) -> T:
        def query(engine: Engine, cancel: Cancel) -> T:
            try:
                return work(engine, cancel)
            except GammonryError:
                raise
            except Exception as error:  # one odd match is no reason to call the engine broken
                raise GammonryError(f"the review failed: {error!r}") from error

        return await self._scheduler.spare(query)


def _is_outage(error: Exception) -> bool:
    """Whether the fault is the store's or the engine's, and not that of the work in hand."""
    is_damage = isinstance(error, DamagedMatchError)
    return isinstance(error, StoreError | EngineFailedError) and not is_damage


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
