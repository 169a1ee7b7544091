"""A match being played. Every action is judged, then stored, and only then told."""

import asyncio
import logging
from bisect import bisect_right
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from gammonry.analysis import Judgement
from gammonry.analysis.passes import choice_in
from gammonry.engine.levels import Level
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live.assists import Assists
from gammonry.live.computer import decide
from gammonry.live.dice import DiceSource, committed_dice, next_throw, throw_of
from gammonry.live.seats import has_computer
from gammonry.live.tutor import Tutor, objection
from gammonry.rules import (
    Event,
    GammonryError,
    IllegalActionError,
    MatchState,
    Phase,
    advance,
    judged,
)
from gammonry.rules.actions import (
    Action,
    Decline,
    Move,
    OpeningThrow,
    Origin,
    Player,
    Resign,
    RetractThrow,
    SetUp,
    Throw,
    Undo,
)
from gammonry.rules.events import extend_story
from gammonry.rules.referee import check_turn
from gammonry.store import MatchRecord, SeatKind, Store, StoreError
from gammonry.store.matches.practice import (
    Attempt,
    PracticeReason,
    keep_attempt,
    mark_practice,
    practice_games,
)
from gammonry.store.matches.queries import load_events
from gammonry.store.matches.records import match_topic
from gammonry.store.matches.seeds import seal
from gammonry.store.matches.writing import MatchChange, NumberTakenError, append_actions

POLL = 1.0  # seconds between looks at a store that another process may write to unheard
_PAUSE = 1.0  # seconds before the store is tried again

_log = logging.getLogger(__name__)


class StaleError(IllegalActionError):
    """The sender had not seen the match as it now stands."""

    def __init__(self) -> None:
        super().__init__("the match has moved on")


@dataclass(frozen=True, slots=True)
class Update:
    """How a match has changed since a follower last heard of it."""

    keep: int
    """The follower's events numbered above this have been undone."""
    events: list[Event]
    """The new ones that stand. An undo is never among them."""
    seq: int
    state: MatchState
    wants_dice: bool
    practice: bool
    last_decision: MatchState
    """The state itself during a game, and afterwards the last moment of that game."""
    may_retract: bool


class LiveMatch:
    """One match in this process. The store has the last word: this is a copy that follows it."""

    def __init__(
        self,
        record: MatchRecord,
        store: Store,
        scheduler: EngineScheduler,
        dice: DiceSource,
        assists: Callable[[int], Assists],
    ) -> None:
        self.record = record
        self.seq = 0
        """The number of the last action."""
        self.state = MatchState(record.terms)
        self._store, self._scheduler, self._dice, self._assists = store, scheduler, dice, assists
        self._story: list[Event] = []
        self._throws = 0
        self._sealed_dice: DiceSource | None = None
        self._practice_games: set[int] = set()
        self._computer_would_roll = False
        self._writing = asyncio.Lock()
        self._changed = asyncio.Event()

    @property
    def wants_dice(self) -> bool:
        """Whether a throw must now be entered by hand. The computer first looks at the cube."""
        if not self.record.terms.dice_by_hand:
            return False
        if self.state.phase is Phase.ROLL:
            return self._computer_would_roll or self._seat_to_act(self.state) is SeatKind.PERSON
        return self.state.phase is Phase.OPENING

    @property
    def may_retract(self) -> bool:
        """Dice entered by hand can be corrected until a person has chosen a play or cube action."""
        if self.state.entered is None:
            return False
        actions = (event.action for event in reversed(self._story))
        since = takewhile(lambda action: not isinstance(action, OpeningThrow | Throw), actions)
        return all(
            self.record.seats[action.by].kind is SeatKind.COMPUTER
            or isinstance(action, Resign | Decline)
            or (isinstance(action, Move) and action.automatic)
            for action in since
        )

    async def refresh(self) -> None:
        """Catch up with the store."""
        async with self._writing:
            await self._catch_up()

    async def act(self, seq: int, action: Action) -> None:
        """Make `action` number `seq`, or raise a `GammonryError` and change nothing.

        Whatever the assists then do for a person is stored and told with it.
        """
        if isinstance(action, Undo) and not has_computer(self.record.seats):
            raise IllegalActionError("a finished play can be undone only against the computer")
        async with self._writing:
            await self._require_next(seq)
            if isinstance(action, RetractThrow) and self.state.entered and not self.may_retract:
                raise IllegalActionError("those dice have been played, and cannot be corrected")
            await self._commit(action)

    async def roll(self, seq: int, player: Player) -> None:
        """As `act`, for the player's roll or a game's opening throw."""
        async with self._writing:
            await self._require_next(seq)
            if self.state.phase is not Phase.OPENING:
                check_turn(self.state, Throw, player)  # before any die is drawn
            if self.record.terms.dice_by_hand:
                raise IllegalActionError("in this match the dice are entered by hand")
            await self._commit(await self._throw(self.state, self._throws))

    async def enter_dice(self, seq: int, first: int, second: int) -> None:
        """As `act`, for anyone's throw with dice by hand. White's opening die is first."""
        if not self.record.terms.dice_by_hand:
            raise IllegalActionError("in this match the dice are not entered by hand")
        async with self._writing:
            await self._require_next(seq)
            if self.state.phase is Phase.ROLL and not self.wants_dice:
                raise IllegalActionError("the computer is still thinking")
            await self._commit(throw_of(self.state, first, second))

    @property
    def can_be_steered(self) -> bool:
        """Whether the computer's moves and the review can be had for any position one chooses."""
        is_set_up = any(isinstance(event.action, SetUp) for event in self._story[:1])
        return is_set_up or self.record.terms.dice_by_hand

    async def has_tutor(self, player: Player) -> bool:
        return (await self._assists_of(player)).tutor is not Tutor.OFF

    async def consult(
        self, seq: int, player: Player, attempt: Attempt, *, insists: bool = False
    ) -> Judgement | None:
        """Ask the tutor before making action `seq`. What it stops is kept as a first attempt."""
        tutor = (await self._assists_of(player)).tutor
        if tutor is Tutor.OFF:
            return None
        async with self._writing:
            await self._require_next(seq)
        state = self.state
        if attempt:
            advance(state, attempt)  # the referee refuses first
        if state.to_act != player or (choice := choice_in(state, attempt)) is None:
            return None
        await self.note_aid(state.game, PracticeReason.TUTOR)
        judgement = None if insists else await objection(self._scheduler, tutor, state, choice)
        if judgement:
            await self._store.run_async(keep_attempt, self.record, seq, player, attempt)
        return judgement

    async def note_aid(self, game: int, aid: PracticeReason) -> None:
        """Make a game practice, before the help is given."""
        if self.record.is_online:
            raise IllegalActionError("a match between people has no hints")
        if game not in self._practice_games:
            await self._store.run_async(mark_practice, self.record, game, aid)
            self._practice_games.add(game)

    async def follow(self, after: int) -> AsyncIterator[Update]:
        """What has happened since action number `after`, and then each change as it comes."""
        while True:
            known = bisect_right(self._story, after, key=lambda event: event.seq)
            keep = self._story[known - 1].seq if known else 0
            changed, after = self._changed, self.seq
            state = self.state
            practice = state.practice or state.game in self._practice_games
            news, last = self._story[known:], self._last_decision()
            yield Update(
                keep, news, self.seq, state, self.wants_dice, practice, last, self.may_retract
            )
            await changed.wait()

    async def run(self, poll: float | None = POLL) -> None:
        """Play the computer's turns and watch the store, until cancelled.

        It also looks every `poll` seconds, for writers that cannot wake this process.
        """
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._play_for_computer())
            await self._watch_actions(poll)

    async def _watch_actions(self, poll: float | None) -> None:
        await self._watch(match_topic(self.record), self.refresh, poll)

    async def _watch(
        self, topic: str, read: Callable[[], Awaitable[None]], poll: float | None = None
    ) -> None:
        with self._store.wakeups.subscribe(topic) as woken:
            while True:
                try:
                    await read()
                except StoreError:  # whoever next acts will hear of it
                    await asyncio.sleep(_PAUSE)
                    continue
                with suppress(TimeoutError):
                    async with asyncio.timeout(poll):
                        await woken()

    async def _play_for_computer(self) -> None:
        async for _ in self.follow(self.seq):
            while self._seat_to_act(self.state) is SeatKind.COMPUTER and not self.wants_dice:
                try:
                    await self._computer_acts(self.seq + 1, self.state)
                except StaleError:
                    break
                except StoreError as error:
                    _log.warning("The computer's turn will be tried again: %s", error)
                    await asyncio.sleep(_PAUSE)
                except GammonryError as error:
                    _log.error("The computer cannot take its turn: %s", error)
                    break

    async def _computer_acts(self, seq: int, state: MatchState) -> None:
        assert state.to_act is not None
        level = self.record.seats[state.to_act].level or Level.EXPERT
        may_resign = not self._offers_to_resign(state.to_act)  # who declined wants to play it out
        action = await self._scheduler.move(
            partial(decide, state=state, level=level, may_resign=may_resign)
        )
        if action:
            await self.act(seq, action)
        elif not state.terms.dice_by_hand:
            await self.roll(seq, state.to_act)
        elif self.state is state:
            self._computer_would_roll = True
            self._wake_followers()

    def _offers_to_resign(self, player: Player) -> int:
        """In this game."""
        actions = (event.action for event in reversed(self._story))
        since = takewhile(lambda action: not isinstance(action, OpeningThrow), actions)
        return sum(isinstance(action, Resign) and action.by == player for action in since)

    def _last_decision(self) -> MatchState:
        if self.state.to_act is not None:
            return self.state
        earlier = (event.before for event in reversed(self._story))
        return next((state for state in earlier if state.to_act is not None), self.state)

    async def _throw(self, state: MatchState, number: int) -> Action:
        return next_throw(state, (await self._dice_as_sealed())(number))

    async def _dice_as_sealed(self) -> DiceSource:
        if self._sealed_dice is None:
            seeds = await self._store.run_async(seal, self.record)
            self._sealed_dice = committed_dice(seeds.secret, *seeds.seats) if seeds else self._dice
        return self._sealed_dice

    def _seat_to_act(self, state: MatchState) -> SeatKind | None:
        return None if state.to_act is None else self.record.seats[state.to_act].kind

    async def _require_next(self, seq: int) -> None:
        if seq > self.seq + 1:
            await self._catch_up()
        if seq != self.seq + 1:
            raise StaleError

    async def _commit(self, action: Action) -> None:
        events = judged(self.state, [action], self.seq)
        if not isinstance(action, Undo):  # or the play taken back might be made again at once
            await self._assist(events)
        await self._save(events)

    async def _save(self, events: list[Event]) -> None:
        try:
            await self._store.run_async(append_actions, MatchChange(self.record, events))
        except NumberTakenError:
            await self._catch_up()
            raise StaleError from None
        self._tell(events)

    async def _assist(self, events: list[Event]) -> None:
        """Add what is done for people without asking them."""
        while self._seat_to_act(state := events[-1].after) is SeatKind.PERSON:
            assert state.to_act is not None
            assists = await self._assists_of(state.to_act)
            action: Action | None
            if assists.rolls(state):
                action = await self._throw(state, self._throws + _fresh_throws(events))
            else:
                action = await assists.play(state, self._scheduler)
            if action is None:
                return
            events += judged(state, [action], events[-1].seq)

    async def _assists_of(self, player: Player) -> Assists:
        account = self.record.seats[player].account
        whose = self.record.owner if account is None else account
        return await asyncio.to_thread(self._assists, whose)

    async def _catch_up(self) -> None:
        events = await self._store.run_async(load_events, self.record, self.seq, self.state)
        if events:
            self._practice_games |= await self._store.run_async(practice_games, self.record)
        self._tell(events)

    def _tell(self, events: list[Event]) -> None:
        if events:
            extend_story(self._story, events)
            self.seq, self.state = events[-1].seq, events[-1].after
            self._throws += _fresh_throws(events)
            # Before dice that are corrected, the computer had already chosen not to double.
            self._computer_would_roll = isinstance(events[-1].action, RetractThrow)
            self._wake_followers()

    def _wake_followers(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _fresh_throws(events: list[Event]) -> int:
    return sum(
        isinstance(event.action, OpeningThrow | Throw) and event.action.origin is Origin.RANDOM
        for event in events
    )
