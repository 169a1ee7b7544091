"""One page's WebSocket to a match."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from gammonry.club import limits
from gammonry.club.fair_play import RatedMatchError
from gammonry.engine import DEEP, MAX_PLY
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live import LiveMatch, NoSuchMatchError, OnlineMatch, StaleError, person_at
from gammonry.live.seats import player_for, seat_if_any
from gammonry.rules import GammonryError, MatchState
from gammonry.rules.actions import Player
from gammonry.store.matches.practice import PracticeReason
from gammonry.text import Message, gettext
from gammonry.web.analysis.models import depths_for
from gammonry.web.analysis.panel import hint
from gammonry.web.core.access import Person, engine_work, require_fair_play, spend
from gammonry.web.core.services import Services
from gammonry.web.matches import messages
from gammonry.web.matches.messages import (
    ClientMessage,
    HintMessage,
    HintRequest,
    RefusedMessage,
    RollAction,
    read_message,
)
from gammonry.web.matches.view import MatchView, tutor_stop

NO_SUCH_MATCH, STORE_FAILED = 4404, 1011  # close codes


async def connect(
    socket: WebSocket,
    services: Services,
    match_id: str,
    person: Person,
    after: int,
    *,
    to_watch: bool,
) -> None:
    """Talk to the page until it leaves."""
    await socket.accept()
    try:
        async with services.lobby.visit(match_id, person.number, to_watch=to_watch) as match:
            require_standard_rules(match)
            page = _PageSocket(socket, match, person)
            if isinstance(match, OnlineMatch):
                await _OnlineConnection(page, match).run(after)
            else:
                await _LocalConnection(page, services.scheduler).run(after)
    except GammonryError as error:
        with suppress(WebSocketDisconnect):
            await socket.send_text(RefusedMessage(reason=str(error)).model_dump_json())
            await socket.close(
                NO_SUCH_MATCH if isinstance(error, NoSuchMatchError) else STORE_FAILED
            )


def require_standard_rules(match: LiveMatch) -> None:
    if match.record.terms.variant.terminal_only:
        raise NoSuchMatchError(Message("the classic game is played only in the terminal"))


class _PageSocket:
    """Receives, sends and acts for a page, in either kind of match."""

    def __init__(self, socket: WebSocket, match: LiveMatch, person: Person) -> None:
        self.socket, self.match, self.person = socket, match, person
        self._tutor_silence: str | None = None

    async def listen(self, answer: Callable[[ClientMessage], Awaitable[None]]) -> None:
        """Answer each message, or refuse it, until the page leaves."""
        while (frame := await self.socket.receive())["type"] == "websocket.receive":
            try:
                await answer(read_message(frame.get("text")))
            except GammonryError as error:
                await self.send(RefusedMessage(reason=str(error)))

    async def send(self, message: messages.ServerMessage) -> None:
        # A page that has gone is noticed by the loop that listens to it.
        if self.socket.application_state is WebSocketState.CONNECTED:
            with suppress(WebSocketDisconnect):
                await self.socket.send_text(to_json(message).decode())

    async def act(self, request: messages.ActionRequest) -> None:
        match, seq, action = self.match, request.seq, request.action
        player = player_for(match.record, match.state, self.person.number)
        await self.require_fair_play()
        attempt, objection = None if isinstance(action, RollAction) else action.by(player), None
        if await self._tutor_may_judge(player):
            objection = await match.consult(seq, player, attempt, insists=request.insist)
        if objection:
            await self.send(messages.TutorMessage(seq=seq, stop=tutor_stop(objection)))
        elif not isinstance(action, RollAction):
            await match.act(seq, action.by(player))
        elif action.dice:
            await match.enter_dice(seq, *action.dice)
        else:
            await match.roll(seq, player)

    async def require_fair_play(self) -> None:
        """Where one can choose the position, the computer's moves and the review are help too."""
        if self.match.can_be_steered:
            now = [self.match.state.position]
            chosen, played = (now, []) if self.match.is_set_up else ([], now)
            await require_fair_play(self.socket, self.person, chosen, played)

    async def _tutor_may_judge(self, player: Player) -> bool:
        """Also tell the page when the tutor falls silent, and when that ends."""
        reason = None
        if await self.match.has_tutor(player):
            try:
                await require_fair_play(self.socket, self.person)
            except RatedMatchError as error:
                reason = gettext(
                    "The tutor is silent until your rated match against %(name)s ends.",
                    name=error.opponent,
                )
        if reason != self._tutor_silence:
            self._tutor_silence = reason
            await self.send(messages.TutorSilentMessage(reason=reason))
        return reason is None


class _LocalConnection:
    """The connection to a match at one device, which has the engine and its hints."""

    def __init__(self, page: _PageSocket, scheduler: EngineScheduler) -> None:
        self._page, self._match, self._scheduler = page, page.match, scheduler
        self._tasks = asyncio.TaskGroup()
        self._hint: tuple[HintRequest, asyncio.Task[None]] | None = None

    async def run(self, after: int) -> None:
        async with self._tasks as tasks:
            updates = tasks.create_task(self._send_updates(after))
            statuses = tasks.create_task(self._send_engine_status())
            await self._page.listen(self._answer)
            self._stop_hint()
            updates.cancel()
            statuses.cancel()

    async def _send_updates(self, after: int) -> None:
        async for update in self._match.follow(after):
            if self._hint and self._hint[0].seq < update.seq:
                self._stop_hint()
            view = MatchView.of(self._match.record, update.state, self._page.person.number)
            await self._page.send(view.update(update, self._match.record.seats))

    async def _send_engine_status(self) -> None:
        async for status, reason in self._scheduler.statuses():
            await self._page.send(messages.EngineMessage(status=status, reason=reason))

    async def _answer(self, request: ClientMessage) -> None:
        match request:
            case messages.ActionRequest():
                await self._page.act(request)
            case HintRequest():
                self._stop_hint()
                self._hint = request, self._tasks.create_task(self._give_hint(request))
            case messages.CancelRequest(id=hint_id):
                if self._hint and self._hint[0].id == hint_id:
                    self._stop_hint()
            case _:
                raise GammonryError(Message("that is for a match between people"))

    async def _give_hint(self, request: HintRequest) -> None:
        try:
            state = self._state_for(request)
            view = MatchView(person_at(self._match.record.seats, state))
            await self._page.require_fair_play()
            async with engine_work(self._page.socket, self._page.person):
                await self._match.mark_practice(state.game, PracticeReason.HINT)
                for ply in (depths := depths_for(request.ply)):
                    query = partial(hint, state=state, view=view, ply=ply)
                    found = await self._scheduler.hint(query, is_deep=ply is DEEP)
                    answer = HintMessage(id=request.id, final=ply == depths[-1], hint=found)
                    await self._page.send(answer)
        except GammonryError as error:
            await self._page.send(RefusedMessage(reason=str(error), id=request.id))

    def _state_for(self, request: HintRequest) -> MatchState:
        if request.ply != "deep" and not 0 <= request.ply <= MAX_PLY:
            raise GammonryError(Message("a hint looks 0 to %(most)s plies ahead", most=MAX_PLY))
        if request.seq != self._match.seq:
            raise StaleError
        if self._match.state.to_act is None:
            raise GammonryError(Message("no game is being played"))
        return self._match.state

    def _stop_hint(self) -> None:
        if self._hint:
            self._hint[1].cancel()
            self._hint = None


class _OnlineConnection:
    """The connection of a player or a spectator to an online match."""

    def __init__(self, page: _PageSocket, match: OnlineMatch) -> None:
        self._page, self._match = page, match
        self._seat = seat_if_any(page.match.record.seats, page.person.number)

    async def run(self, after: int) -> None:
        if self._seat is not None:
            await self._match.arrive(self._seat)
        with self._match.connected(self._seat):
            async with asyncio.TaskGroup() as tasks:
                updates = tasks.create_task(self._send_updates(after))
                await self._page.listen(self._answer)
                updates.cancel()

    async def _send_updates(self, after: int) -> None:
        match, seq, sent_lines = self._match, None, 0
        view = MatchView.of(match.record, match.state, self._page.person.number)
        async for update in match.follow(after):
            if update.seq == seq:
                await self._page.send({"type": "duel", "duel": view.online(match)})
            else:
                await self._page.send(view.update(update, match.record.seats, view.online(match)))
            seq = update.seq
            if self._seat is not None and (chat := match.room.chat[sent_lines:]):
                sent_lines += len(chat)
                lines = [
                    messages.ChatLine(number=number, by=view.side(by), text=text)
                    for number, by, text in chat
                ]
                await self._page.send(messages.ChatMessage(lines=lines))

    async def _answer(self, request: ClientMessage) -> None:
        if self._seat is None:
            raise GammonryError(Message("a spectator can only watch"))
        match request:
            case messages.ChatRequest(text=text):
                await spend(self._page.socket, self._page.person, limits.CHAT)
                await self._match.room.say(self._seat, text)
            case messages.ClaimRequest():
                await self._match.claim(self._seat)
            case messages.RematchRequest():
                await self._match.ask_for_rematch(self._seat)
            case HintRequest(id=hint_id):
                reason = gettext("a match between people has no hints")
                await self._page.send(RefusedMessage(reason=reason, id=hint_id))
            case messages.ActionRequest():
                await self._page.act(request)
