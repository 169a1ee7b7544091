"""A match between two people, each at a device of their own."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live import clocks
from gammonry.live.assists import Assists
from gammonry.live.batch_writer import Steward
from gammonry.live.dice import DiceSource
from gammonry.live.match import LiveMatch, StaleError
from gammonry.live.tutor import Tutor
from gammonry.rules import Event, GammonryError, IllegalActionError, Phase, judged
from gammonry.rules.actions import Action, Forfeit, ForfeitCause, Player, Resign
from gammonry.store import MatchRecord, Store
from gammonry.store.matches.writing import MatchChange
from gammonry.store.online import chat, presence, state
from gammonry.store.online.chat import ChatLine
from gammonry.store.online.presence import Visitors
from gammonry.store.online.state import OnlineState

LONGEST_LINE = 300  # characters of chat

_MOST_OFFERS = 3  # to resign, by one player in one game; each would buy a new delay


class Duel(LiveMatch):
    """Followers are also woken when the clocks, the company or the chat change."""

    def __init__(
        self,
        record: MatchRecord,
        store: Store,
        scheduler: EngineScheduler,
        dice: DiceSource,
        assists: Callable[[int], Assists],
        steward: Steward,
    ) -> None:
        super().__init__(record, store, scheduler, dice, assists)
        self.standing = OnlineState(None, (0, 0))
        self.chat: list[ChatLine] = []
        self.is_stalled = False
        """The database is not answering, so no time passes."""
        self._steward = steward
        self._elsewhere = Visitors()
        self._seat_assists: list[Assists] = []

    @property
    def present(self) -> Visitors:
        return self._steward.present(self.record.number).plus(self._elsewhere)

    @property
    def time(self) -> float:
        return self._steward.last_known_time()

    @contextmanager
    def company_of(self, player: Player | None) -> Iterator[None]:
        """Count a player as connected, or with None a spectator."""
        one = Visitors(player == 0, player == 1, player is None)
        self._steward.count(self.record.number, one)
        self._wake_followers()
        try:
            yield
        finally:
            self._steward.count(self.record.number, Visitors(*(-count for count in one)))
            self._wake_followers()

    async def act(self, seq: int, action: Action) -> None:
        if isinstance(action, Resign) and self._offers_to_resign(action.by) >= _MOST_OFFERS:
            raise IllegalActionError(f"one may offer to resign {_MOST_OFFERS} times in a game")
        await super().act(seq, action)

    async def roll(self, seq: int, player: Player) -> None:
        """Before the first game, and with a clock before each, it waits for the other player."""
        if self.state.phase is Phase.OPENING or seq > self.seq + 1:
            async with self._writing:
                await self._catch_up()
                await self._require_next(seq)
                if self.state.phase is Phase.OPENING and not await self._are_both_ready(player):
                    return
        await super().roll(seq, player)

    async def call_time(self) -> None:
        """End the match if a reserve has run out."""
        async with self._writing:
            await self._catch_up()
            if self.standing.ticking and clocks.is_due(self.standing, await self._steward.now()):
                await self._end_by(ForfeitCause.TIME)

    async def claim(self, player: Player) -> None:
        """Win a match that the opponent has abandoned."""
        async with self._writing:
            await self._catch_up()
            standing, now = self.standing, await self._steward.now()
            if standing.awaited != 1 - player or not clocks.is_due(standing, now):
                raise IllegalActionError("the match cannot be claimed now")
            await self._end_by(ForfeitCause.TIME if standing.ticking else ForfeitCause.ABSENCE)

    async def ask_for_rematch(self, player: Player) -> None:
        if self.state.phase is not Phase.OVER:
            raise IllegalActionError("the match is not over")
        if self.standing.rematch is None and self.standing.rematch_by != player:
            await self._store.run_async(state.ask_for_rematch, self.record, player)
            await self.refresh()

    async def say(self, player: Player, text: str) -> None:
        line = " ".join(text.split())
        if not 0 < len(line) <= LONGEST_LINE:
            raise GammonryError(f"a line of chat has 1 to {LONGEST_LINE} characters")
        await self._store.run_async(chat.add_line, self.record, player, line)

    def note_time(self, *, is_stalled: bool) -> None:
        """An outage has begun or ended, so the clocks that the pages show are out."""
        self.is_stalled = is_stalled
        self._wake_followers()

    async def run(self, poll: float | None = None) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(
                self._watch(presence.room_topic(self.record.number), self._read_company)
            )
            await self._watch_actions(None)

    async def _are_both_ready(self, player: Player) -> bool:
        is_first, clock = not self.state.game, self.standing.clock
        if not (is_first or clock):
            return True
        # Someone who was ready hours ago, and has left, must not find their clock run down.
        is_alone = is_first and clock and not self.present[1 - player]
        was = self.standing.awaited
        if was is None or (was == player and is_alone):
            patience = clocks.ABANDONED_AFTER if is_first else clocks.LONGEST_BREAK
            wait = self.record, self.seq, was, 1 - player, await self._steward.now() + patience
            await self._store.run_async(state.await_player, *wait)
            await self._catch_up()
        return self.state.phase is Phase.OPENING and self.standing.awaited == player

    async def _save(self, events: list[Event]) -> None:
        now = await self._steward.now()
        if self.standing.ticking and clocks.is_due(self.standing, now):
            await self._end_by(ForfeitCause.TIME)
            raise IllegalActionError("the time had run out")
        await self._write(events, clocks.after(self.standing, events, now))

    async def _end_by(self, cause: ForfeitCause) -> None:
        assert self.standing.awaited is not None
        events = judged(self.state, [Forfeit(self.standing.awaited, cause)], self.seq)
        stopped = clocks.after(self.standing, events, await self._steward.now())
        await self._write(events, stopped)

    async def _write(self, events: list[Event], standing: OnlineState) -> None:
        if not await self._steward.write(MatchChange(self.record, events, standing)):
            await self._catch_up()
            raise StaleError
        self.standing = standing
        self._tell(events)

    async def _catch_up(self) -> None:
        await self._steward.now()
        standing, events = await self._store.run_async(
            state.load_state, self.record, self.seq, self.state
        )
        if standing != self.standing:
            self.standing = standing
            self._wake_followers()
        self._tell(events)

    async def _read_company(self) -> None:
        self._elsewhere = await self._store.run_async(
            presence.visitors_elsewhere, self.record, self._steward.server
        )
        lines = await self._store.run_async(chat.load_chat, self.record, len(self.chat))
        self.chat += lines
        self._seat_assists = []
        self._wake_followers()
        # Read now what the next action will need, so that it does not wait for the store.
        await self._assists_of(0)
        if self._throws:
            await self._dice_as_sealed()

    async def _assists_of(self, player: Player) -> Assists:
        kept = self._seat_assists  # a change of settings meanwhile replaces this list
        if not kept:
            chosen = [await LiveMatch._assists_of(self, each) for each in (0, 1)]
            # These two are the engine's help.
            kept[:] = (replace(each, bear_off=False, tutor=Tutor.OFF) for each in chosen)
        return kept[player]
