"""One page's WebSocket to a match."""

import asyncio
from contextlib import suppress
from functools import partial

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from gammonry.club import limits
from gammonry.club.fair_play import RatedMatchError
from gammonry.engine import MAX_PLY
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live import LiveMatch, NoSuchMatchError, StaleError, person_at
from gammonry.live.seats import player_for, seat_if_any
from gammonry.rules import GammonryError, MatchState
from gammonry.rules.actions import Player
from gammonry.store.matches.practice import PracticeReason
from gammonry.text import Message, gettext
from gammonry.web.analysis.panel import hint
from gammonry.web.core.access import Person, engine_work, require_fair_play, spend
from gammonry.web.core.services import Services
from gammonry.web.matches import messages
from gammonry.web.matches.messages import (
    ClientMessage,
    HintRequest,
    RefusedMessage,
    RollAction,
    read_message,
)
from gammonry.web.matches.view import MatchView, tutor_stop

NO_SUCH_MATCH, STORE_FAILED = 4404, 1011  # close codes
_QUICK_PLY = 2  # Deeper hints take seconds, so this one is shown meanwhile.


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
            kind = _OnlineConnection if match.record.is_online else _Connection
            await kind(socket, match, services.scheduler, person).run(after)
    except GammonryError as error:
        with suppress(WebSocketDisconnect):
            await socket.send_text(RefusedMessage(reason=str(error)).model_dump_json())
            await socket.close(
                NO_SUCH_MATCH if isinstance(error, NoSuchMatchError) else STORE_FAILED
            )


def require_standard_rules(match: LiveMatch) -> None:
    if match.record.terms.variant.terminal_only:
        raise NoSuchMatchError(Message("the classic game is played only in the terminal"))


class _Connection:
    def __init__(
        self, socket: WebSocket, match: LiveMatch, scheduler: EngineScheduler, person: Person
    ) -> None:
        self._person = person
        self._socket, self._match, self._scheduler = socket, match, scheduler
        self._tasks = asyncio.TaskGroup()
        self._hint: tuple[HintRequest, asyncio.Task[None]] | None = None
        self._tutor_silence: str | None = None

    async def run(self, after: int) -> None:
        async with self._tasks as tasks:
            sending = (
                tasks.create_task(self._send_updates(after)),
                tasks.create_task(self._send_engine_status()),
            )
            while (frame := await self._socket.receive())["type"] == "websocket.receive":
                await self._receive(frame.get("text"))
            self._stop_hint()
            for task in sending:
                task.cancel()

    async def _send_updates(self, after: int) -> None:
        async for update in self._match.follow(after):
            if self._hint and self._hint[0].seq < update.seq:
                self._stop_hint()
            view = MatchView.of(self._match.record, update.state, self._person.number)
            await self._send(view.update(update, self._match.record.seats))

    async def _send_engine_status(self) -> None:
        async for status, reason in self._scheduler.statuses():
            await self._send(messages.EngineMessage(status=status, reason=reason))

    async def _receive(self, text: str | None) -> None:
        try:
            await self._answer(read_message(text))
        except GammonryError as error:
            await self._send(RefusedMessage(reason=str(error)))

    async def _answer(self, request: ClientMessage) -> None:
        match request:
            case messages.ActionRequest():
                await self._act(request)
            case HintRequest():
                self._stop_hint()
                self._hint = request, self._tasks.create_task(self._give_hint(request))
            case messages.CancelRequest(id=hint_id):
                if self._hint and self._hint[0].id == hint_id:
                    self._stop_hint()
            case _:
                raise GammonryError(Message("that is for a match between people"))

    async def _act(self, request: messages.ActionRequest) -> None:
        match, seq, action = self._match, request.seq, request.action
        player = player_for(match.record, match.state, self._person.number)
        if match.can_be_steered:
            await require_fair_play(self._socket, self._person)
        attempt, objection = None if isinstance(action, RollAction) else action.by(player), None
        if await self._tutor_may_judge(player):
            objection = await match.consult(seq, player, attempt, insists=request.insist)
        if objection:
            await self._send(messages.TutorMessage(seq=seq, stop=tutor_stop(objection)))
        elif not isinstance(action, RollAction):
            await match.act(seq, action.by(player))
        elif action.dice:
            await match.enter_dice(seq, *action.dice)
        else:
            await match.roll(seq, player)

    async def _tutor_may_judge(self, player: Player) -> bool:
        """Also tell the page when the tutor falls silent, and when that ends."""
        reason = None
        if await self._match.has_tutor(player):
            try:
                await require_fair_play(self._socket, self._person)
            except RatedMatchError as error:
                reason = gettext(
                    "The tutor is silent until your rated match against %(name)s ends.",
                    name=error.opponent,
                )
        if reason != self._tutor_silence:
            self._tutor_silence = reason
            await self._send(messages.TutorSilentMessage(reason=reason))
        return reason is None

    async def _give_hint(self, request: HintRequest) -> None:
        try:
            state = self._state_for(request)
            view = MatchView(person_at(self._match.record.seats, state))
            async with engine_work(self._socket, self._person):
                await self._match.mark_practice(state.game, PracticeReason.HINT)
                for ply in sorted({min(request.ply, _QUICK_PLY), request.ply}):
                    query = partial(hint, state=state, view=view, ply=ply)
                    found, final = await self._scheduler.hint(query), ply == request.ply
                    await self._send(messages.HintMessage(id=request.id, final=final, hint=found))
        except GammonryError as error:
            await self._send(RefusedMessage(reason=str(error), id=request.id))

    def _state_for(self, request: HintRequest) -> MatchState:
        if not 0 <= request.ply <= MAX_PLY:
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

    async def _send(self, message: messages.ServerMessage) -> None:
        # A page that has gone is noticed by the loop that listens to it.
        if self._socket.application_state is WebSocketState.CONNECTED:
            with suppress(WebSocketDisconnect):
                await self._socket.send_text(to_json(message).decode())


class _OnlineConnection(_Connection):
    """The connection of a player or a spectator to an online match."""

    async def run(self, after: int) -> None:
        self._seat = seat_if_any(self._match.record.seats, self._person.number)
        with self._match.connected(self._seat):
            await super().run(after)

    async def _send_updates(self, after: int) -> None:
        match, seq, sent_lines = self._match, None, 0
        view = MatchView.of(match.record, match.state, self._person.number)
        assert match.room
        async for update in match.follow(after):
            if update.seq == seq:
                await self._send({"type": "online", "online": view.online(match)})
            else:
                await self._send(view.update(update, match.record.seats, view.online(match)))
            seq = update.seq
            if self._seat is not None and (chat := match.room.chat[sent_lines:]):
                sent_lines += len(chat)
                lines = [
                    messages.ChatLine(number=number, by=view.side(by), text=text)
                    for number, by, text in chat
                ]
                await self._send(messages.ChatMessage(lines=lines))

    async def _send_engine_status(self) -> None:
        """The engine has no part in an online match."""

    async def _answer(self, request: ClientMessage) -> None:
        if self._seat is None:
            raise GammonryError(Message("a spectator can only watch"))
        match request:
            case messages.ChatRequest(text=text):
                await spend(self._socket, self._person, limits.CHAT)
                assert self._match.room
                await self._match.room.say(self._seat, text)
            case messages.ClaimRequest():
                await self._match.claim(self._seat)
            case messages.RematchRequest():
                await self._match.ask_for_rematch(self._seat)
            case HintRequest(id=hint_id):
                reason = gettext("a match between people has no hints")
                await self._send(RefusedMessage(reason=reason, id=hint_id))
            case _:
                await super()._answer(request)
