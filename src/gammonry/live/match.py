"""A match being played. Every action is judged, then stored, and only then told."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gammonry.live.computer import decide
from gammonry.live.dice import DiceSource, opening_throw
from gammonry.live.thinker import Thinker
from gammonry.rules import GammonryError, IllegalActionError, MatchState, Phase, Roll, advance
from gammonry.rules.actions import Action, OpeningThrow, Player, Resign, Throw
from gammonry.rules.referee import check_turn
from gammonry.store import MatchRecord, SeatKind, Store, StoreError

_POLL = 1.0  # seconds between looks at the store, where another process may have acted

_log = logging.getLogger(__name__)


class StaleError(IllegalActionError):
    """The sender had not seen the match as it now stands."""

    def __init__(self) -> None:
        super().__init__("the match has moved on")


@dataclass(frozen=True, slots=True)
class Event:
    """A stored action, with the match on either side of it."""

    seq: int
    action: Action
    before: MatchState
    after: MatchState


class LiveMatch:
    """One match in this process. The store has the last word: this is a copy that follows it."""

    def __init__(
        self, record: MatchRecord, store: Store, thinker: Thinker, dice: DiceSource
    ) -> None:
        self.record = record
        self._store, self._thinker, self._dice = store, thinker, dice
        self._events: list[Event] = []
        self._throws = 0
        self._writing = asyncio.Lock()
        self._changed = asyncio.Event()

    @property
    def seq(self) -> int:
        """The number of the last action."""
        return len(self._events)

    @property
    def state(self) -> MatchState:
        return self._events[-1].after if self._events else MatchState(self.record.terms)

    @property
    def person(self) -> Player:
        """The seat of the person at this machine."""
        return [seat.kind for seat in self.record.seats].index(SeatKind.PERSON)

    async def refresh(self) -> None:
        """Catch up with the store."""
        async with self._writing:
            await self._catch_up()

    async def act(self, seq: int, action: Action) -> None:
        """Make `action` number `seq`, or raise a `GammonryError` and change nothing."""
        async with self._writing:
            await self._require_next(seq)
            await self._commit(action)

    async def roll(self, seq: int, player: Player) -> None:
        """As `act`, for the player's roll or a game's opening throw."""
        async with self._writing:
            await self._require_next(seq)
            if self.state.phase is Phase.OPENING:
                await self._commit(opening_throw(self._dice(self._throws)))
            else:
                check_turn(self.state, Throw, player)  # before any die is drawn
                await self._commit(self._throw(player))

    async def follow(self, after: int) -> AsyncIterator[tuple[list[Event], int, MatchState]]:
        """The events after a number, then new ones as they come; each time with `seq` and state."""
        while True:
            changed, events, after = self._changed, self._events[after:], self.seq
            yield events, after, self.state
            await changed.wait()

    async def run(self) -> None:
        """Play the computer's turns and watch the store, until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._play_for_computer())
            while True:
                await asyncio.sleep(_POLL)
                with suppress(StoreError):  # whoever next acts will hear of it
                    await self.refresh()

    async def _play_for_computer(self) -> None:
        async for _, seq, state in self.follow(self.seq):
            while self.seq == seq and self._seat_to_act(state) is SeatKind.COMPUTER:
                try:
                    await self._computer_acts(seq + 1, state)
                except StaleError:
                    break
                except StoreError as error:
                    _log.warning("The computer's turn will be tried again: %s", error)
                    await asyncio.sleep(_POLL)
                except GammonryError as error:
                    _log.error("The computer cannot take its turn: %s", error)
                    break

    async def _computer_acts(self, seq: int, state: MatchState) -> None:
        assert state.to_act is not None
        may_resign = not self._has_offered_to_resign(state.to_act)
        action = await self._thinker.move(partial(decide, state=state, may_resign=may_resign))
        await (self.act(seq, action) if action else self.roll(seq, state.to_act))

    def _has_offered_to_resign(self, player: Player) -> bool:
        """In this game. Whoever declined once wants to play it out."""
        for event in reversed(self._events):
            if isinstance(event.action, OpeningThrow):
                break
            if isinstance(event.action, Resign) and event.action.by == player:
                return True
        return False

    def _seat_to_act(self, state: MatchState) -> SeatKind | None:
        return None if state.to_act is None else self.record.seats[state.to_act].kind

    def _throw(self, player: Player) -> Throw:
        dice = self._dice(self._throws)
        return Throw(player, Roll(next(dice), next(dice)))

    async def _require_next(self, seq: int) -> None:
        if seq > self.seq + 1:
            await self._catch_up()
        if seq != self.seq + 1:
            raise StaleError

    async def _commit(self, action: Action) -> None:
        events = _judged(self.seq, self.state, [action])
        state = events[-1].after
        has_no_choice = state.phase is Phase.ROLL and not state.may_double
        if has_no_choice and self._seat_to_act(state) is SeatKind.PERSON:
            events += _judged(self.seq + 1, state, [self._throw(state.turn)])
        stored = await asyncio.to_thread(
            self._store.append,
            self.record,
            self.seq + 1,
            [event.action for event in events],
            finished=state.phase is Phase.OVER,
        )
        if not stored:
            await self._catch_up()
            raise StaleError
        self._tell(events)

    async def _catch_up(self) -> None:
        self._tell(await asyncio.to_thread(self._read_new_events, self.seq, self.state))

    def _read_new_events(self, seq: int, state: MatchState) -> list[Event]:
        actions = self._store.actions(self.record, after=seq)
        try:
            return _judged(seq, state, actions)
        except GammonryError as error:
            raise StoreError(f"the stored match {self.record.id} is damaged: {error}") from error

    def _tell(self, events: list[Event]) -> None:
        if events:
            self._events += events
            self._throws += sum(isinstance(event.action, OpeningThrow | Throw) for event in events)
            self._changed.set()
            self._changed = asyncio.Event()


def _judged(seq: int, state: MatchState, actions: Sequence[Action]) -> list[Event]:
    events = []
    for number, action in enumerate(actions, seq + 1):
        events.append(Event(number, action, state, advance(state, action)))
        state = events[-1].after
    return events
