"""A match on the letter board. It is the same live match as the browser's, stored the same way."""

import asyncio
from collections.abc import Sequence

from gammonry.engine import Engine
from gammonry.jobs.scheduler import EngineScheduler, EngineStatus
from gammonry.live import DiceSource, LiveMatch, StaleError
from gammonry.live.assists import usual_assists
from gammonry.live.computer import is_first_turn
from gammonry.live.seats import has_computer
from gammonry.rules import WHITE, GammonryError, Phase, Position, Terms
from gammonry.store import SeatKind, Seats, Store
from gammonry.store.matches.queries import create_match
from gammonry.terminal.letters.board import letter_board
from gammonry.terminal.letters.prompts import KeyboardPlayer, QuitError, ask
from gammonry.terminal.letters.words import HELP, event_lines
from gammonry.terminal.screen import show
from gammonry.text import Message, gettext


def play(store: Store, terms: Terms, seats: Seats, dice: DiceSource) -> None:
    """Play to the end, or until the input ends."""
    # The loop runs only between entries, so that a prompt is a plain read and Ctrl-C simply works.
    with asyncio.Runner() as runner:
        scheduler = EngineScheduler(Engine)
        match = LiveMatch(
            store.run(create_match, terms, seats), store, scheduler, dice, usual_assists
        )
        game = _Game(match, scheduler)
        try:
            game.run(runner)
        except (QuitError, KeyboardInterrupt) as reason:
            show("\n" * isinstance(reason, KeyboardInterrupt) + gettext("Goodbye."))


class _Game:
    def __init__(self, match: LiveMatch, scheduler: EngineScheduler) -> None:
        self._match, self._scheduler = match, scheduler
        # These are shown under the next board, where they cannot scroll away.
        self._notes = [str(HELP)]
        self._last_seq = 0
        self._tasks: list[asyncio.Task[None]] = []  # the loop holds them only weakly

    def run(self, runner: asyncio.Runner) -> None:
        match, person = self._match, KeyboardPlayer(self._draw)
        if has_computer(match.record.seats):
            for work in (self._scheduler.warm_up(), match.run()):
                self._tasks.append(runner.get_loop().create_task(work))
        while True:
            runner.run(self._until_a_persons_turn())
            state, seq = match.state, match.seq + 1
            action = None
            if state.end:
                self._draw(state.position, ())
                if state.phase is Phase.OVER:
                    return
                ask(gettext("NEXT GAME? (Enter)"))
            elif state.to_act is not None:
                action = person.decide(state)
            try:
                runner.run(
                    match.act(seq, action) if action else match.roll(seq, state.to_act or WHITE)
                )
            except StaleError:
                self._notes.append(
                    gettext("That was not played: the match has moved on in a browser.")
                )

    def _draw(self, position: Position, dice: Sequence[int]) -> None:
        show("", letter_board(self._match.state, position, dice), *self._notes)
        self._notes.clear()

    async def _until_a_persons_turn(self) -> None:
        async for update in self._match.follow(self._last_seq):
            self._notes += [line for event in update.events for line in event_lines(event)]
            self._last_seq, player = update.seq, update.state.to_act
            if player is None or self._match.record.seats[player].kind is SeatKind.PERSON:
                return
            if not (is_first_turn(update.state) and await self._scheduler.stand_in()):
                await self._engine_ready()

    async def _engine_ready(self) -> None:
        # Only the first start ever, which compiles, takes long enough to need a word.
        warming_up = gettext("The engine is warming up...")
        notice = asyncio.get_running_loop().call_later(2, show, warming_up)
        try:
            async for status, reason in self._scheduler.statuses():
                if status is EngineStatus.FAILED:
                    raise GammonryError(Message("the engine failed: %(reason)s", reason=reason))
                if status is EngineStatus.READY:
                    return
        finally:
            notice.cancel()
