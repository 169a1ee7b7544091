"""The jobs of a review: its two passes, and judging again what another network judged."""

import asyncio
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import groupby

from gammonry.analysis import Decision
from gammonry.analysis.judge import judge_again
from gammonry.analysis.passes import ReviewPass, first_pass, second_pass
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.jobs.worker import JobHandler
from gammonry.rules import replay
from gammonry.store import MatchRecord, Store, StoreError
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.jobs.queue import Lease
from gammonry.store.matches.practice import first_attempts
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.records import reading
from gammonry.store.review import findings, scheduling
from gammonry.store.review import games as review_games

_FULL_SCAN = 600  # seconds between looks at every match, and not only those just played
_CLOCK_SKEW = timedelta(minutes=1)
_GAMES_AT_ONCE = 20  # so that one long session cannot keep the others waiting


class ReviewHandler(JobHandler):
    """Reviews a game at a time, whenever no move or hint needs the engine."""

    kinds = scheduling.REVIEW_KINDS

    def __init__(self, store: Store, scheduler: EngineScheduler, plies: tuple[int, int]) -> None:
        self._store, self._scheduler, self._plies = store, scheduler, plies
        self._since: datetime | None = None
        self._next_full_scan = 0.0

    def start(self, network: str) -> None:
        self._store.run(scheduling.resume, network)

    def discover(self) -> None:
        started = datetime.now(UTC)
        if time.monotonic() >= self._next_full_scan:
            self._since, self._next_full_scan = None, time.monotonic() + _FULL_SCAN
        self._store.run(scheduling.discover, self._since)
        self._since = started - _CLOCK_SKEW

    async def run(self, lease: Lease) -> None:
        match = await self._store.run_async(find_match, scheduling.match_id_of(lease.job))
        if match is None:
            await self._store.run_async(queue.finish, lease)
        elif lease.job.kind == JobKind.REDO_DEEP_ANALYSES:
            await self._redo_deep_analyses(match, lease.holder.network)
        else:
            await self._review_games(match, lease)

    def fail(self, lease: Lease, error: Exception) -> None:
        self._store.run(scheduling.fail, lease, error)

    async def _review_games(self, match: MatchRecord, lease: Lease) -> None:
        store, network = self._store, lease.holder.network
        for game, work in (await asyncio.to_thread(self._passes, match, lease)).items():
            try:
                found = await self._scheduler.job(work.run) if work else []
            except asyncio.CancelledError:
                if lease.job.kind == JobKind.SECOND_PASS:  # Its searches are too slow to lose.
                    deeper = [each.decision for each in work.found if each.decision]
                    with suppress(StoreError):
                        await store.run_async(findings.keep, match, network, *deeper)
                raise
            if not await store.run_async(findings.save, match, lease, game, found):
                return

    def _passes(self, match: MatchRecord, lease: Lease) -> dict[int, ReviewPass]:
        """Return the work for each of the job's next games."""
        store, (first_ply, second_ply) = self._store, self._plies
        if lease.job.kind == JobKind.SECOND_PASS:  # A game takes seconds, so matches take turns.
            games = lease.job.steps_left[:1]
            stored = store.run(findings.searched, match, games).games
            return {game: second_pass(stored[game].findings, second_ply) for game in games}
        games = lease.job.steps_left[:_GAMES_AT_ONCE]
        story = store.run(review_games.story, match, games)
        attempts = store.run(first_attempts, match)
        played = {game: list(each) for game, each in groupby(story, lambda e: e.after.game)}
        with reading(match.id):
            passes = {game: first_pass(played[game], attempts, first_ply) for game in games}
        if lease.job.kind == JobKind.REDO_GAMES:
            outdated = store.run(findings.outdated_games, match, lease.holder.network, story)
            passes |= {game: ReviewPass(()) for game in games if game not in outdated}
        return passes

    async def _redo_deep_analyses(self, match: MatchRecord, network: str) -> None:
        store = self._store
        for seq in await store.run_async(findings.outdated_seqs, match, network):
            if made := await store.run_async(findings.decision, match, seq):
                again = await self._scheduler.job(partial(judge_again, earlier=made.judgement))
                await store.run_async(findings.keep, match, network, made.rejudged(again))
            else:
                await self._redo_unmade(match, network, seq)
        await store.run_async(scheduling.finish_redoing, match, network)

    async def _redo_unmade(self, match: MatchRecord, network: str, seq: int) -> None:
        store = self._store
        actions = await store.run_async(load_actions, match)
        state = await asyncio.to_thread(replay, match.terms, actions)
        if earlier := await store.run_async(findings.unmade, match, seq, state):
            again = await self._scheduler.job(partial(judge_again, earlier=earlier))
            decided = Decision.unmade(seq, state, again)
            await store.run_async(findings.keep_unmade, match, network, decided)
