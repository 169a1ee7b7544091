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
from gammonry.web.analysis.panel import hint
from gammonry.web.core.access import Person, engine_work, require_fair_play, spend
from gammonry.web.core.services import Services
from gammonry.web.matches.messages import (
    Act,
    Ask,
    AskHint,
    CancelHint,
    ClientMessage,
    RollAction,
    Say,
    read_message,
)
from gammonry.web.matches.online import chat_json, online_json
from gammonry.web.matches.tutor import stop_json
from gammonry.web.matches.view import Json, MatchView, update_json

NO_SUCH_MATCH, STORE_FAILED = 4404, 1011  # close codes
_QUICK_PLY = 2  # deeper hints take seconds, so this one is shown meanwhile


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
    lobby, scheduler = services.lobby, services.scheduler
    await socket.accept()
    try:
        async with lobby.visit(match_id, person.number, to_watch=to_watch) as match:
            require_standard_rules(match)
            if match.record.is_online:
                await _OnlineConnection(socket, match, scheduler, person).run(after)
            else:
                await _Connection(socket, match, scheduler, person).run(after)
    except GammonryError as error:
        with suppress(WebSocketDisconnect):
            await socket.send_json(_refusal(error))
            await socket.close(
                NO_SUCH_MATCH if isinstance(error, NoSuchMatchError) else STORE_FAILED
            )


def require_standard_rules(match: LiveMatch) -> None:
    if match.record.terms.variant.terminal_only:
        raise NoSuchMatchError("the classic game is played only in the terminal")


class _Connection:
    def __init__(
        self, socket: WebSocket, match: LiveMatch, scheduler: EngineScheduler, person: Person
    ) -> None:
        self._person = person
        self._socket, self._match, self._scheduler = socket, match, scheduler
        self._tasks = asyncio.TaskGroup()
        self._hint: tuple[AskHint, asyncio.Task[None]] | None = None
        self._tutor_silence: str | None = None

    async def run(self, after: int) -> None:
        async with self._tasks as tasks:
            telling = (
                tasks.create_task(self._tell_match(after)),
                tasks.create_task(self._tell_engine()),
            )
            while (frame := await self._socket.receive())["type"] == "websocket.receive":
                await self._hear(frame.get("text"))
            self._stop_hint()
            for task in telling:
                task.cancel()

    async def _tell_match(self, after: int) -> None:
        async for update in self._match.follow(after):
            if self._hint and self._hint[0].seq < update.seq:
                self._stop_hint()
            await self._send(update_json(update, self._match.record, self._person.number))

    async def _tell_engine(self) -> None:
        async for status, reason in self._scheduler.statuses():
            await self._send({"type": "engine", "status": status.value, "reason": reason})

    async def _hear(self, text: str | None) -> None:
        try:
            await self._answer(read_message(text))
        except GammonryError as error:
            await self._send(_refusal(error))

    async def _answer(self, request: ClientMessage) -> None:
        match request:
            case Act():
                await self._act(request)
            case AskHint():
                self._stop_hint()
                self._hint = request, self._tasks.create_task(self._give_hint(request))
            case CancelHint(id=hint_id):
                if self._hint and self._hint[0].id == hint_id:
                    self._stop_hint()
            case _:
                raise GammonryError("that is for a match between people")

    async def _act(self, request: Act) -> None:
        match, seq, action = self._match, request.seq, request.action
        player = player_for(match.record, match.state, self._person.number)
        if match.can_be_steered:
            await require_fair_play(self._socket, self._person)
        attempt, objection = None if isinstance(action, RollAction) else action.by(player), None
        if await self._tutor_may_speak(player):
            objection = await match.consult(seq, player, attempt, insists=request.insist)
        if objection:
            await self._send({"type": "tutor", "seq": seq, "stop": stop_json(objection)})
        elif not isinstance(action, RollAction):
            await match.act(seq, action.by(player))
        elif action.dice:
            await match.enter_dice(seq, *action.dice)
        else:
            await match.roll(seq, player)

    async def _tutor_may_speak(self, player: Player) -> bool:
        """The page is told when it falls silent, and when that ends."""
        reason = None
        if await self._match.has_tutor(player):
            try:
                await require_fair_play(self._socket, self._person)
            except RatedMatchError as error:
                reason = (
                    f"The tutor is silent until your rated match against {error.opponent} ends."
                )
        if reason != self._tutor_silence:
            self._tutor_silence = reason
            await self._send({"type": "tutor-silent", "reason": reason})
        return reason is None

    async def _give_hint(self, request: AskHint) -> None:
        try:
            state = self._state_for(request)
            view = MatchView(person_at(self._match.record.seats, state))
            async with engine_work(self._socket, self._person):
                await self._match.mark_practice(state.game, PracticeReason.HINT)
                for ply in sorted({min(request.ply, _QUICK_PLY), request.ply}):
                    query = partial(hint, state=state, view=view, ply=ply)
                    told = {"final": ply == request.ply, "hint": await self._scheduler.hint(query)}
                    await self._send({"type": "hint", "id": request.id, **told})
        except GammonryError as error:
            await self._send(_refusal(error, request.id))

    def _state_for(self, request: AskHint) -> MatchState:
        if not 0 <= request.ply <= MAX_PLY:
            raise GammonryError(f"a hint looks 0 to {MAX_PLY} plies ahead")
        if request.seq != self._match.seq:
            raise StaleError
        if self._match.state.to_act is None:
            raise GammonryError("no game is being played")
        return self._match.state

    def _stop_hint(self) -> None:
        if self._hint:
            self._hint[1].cancel()
            self._hint = None

    async def _send(self, message: Json) -> None:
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

    async def _tell_match(self, after: int) -> None:
        match, person = self._match, self._person.number
        view, seq, heard = MatchView.of(match.record, match.state, person), None, 0
        assert match.room
        async for update in match.follow(after):
            told = (
                {"type": "duel"} if update.seq == seq else update_json(update, match.record, person)
            )
            seq = update.seq
            await self._send({**told, "duel": online_json(match, view)})
            if self._seat is not None and (lines := match.room.chat[heard:]):
                heard += len(lines)
                await self._send(chat_json(lines, view))

    async def _tell_engine(self) -> None:
        """The engine has no part in an online match."""

    async def _answer(self, request: ClientMessage) -> None:
        if self._seat is None:
            raise GammonryError("a spectator can only watch")
        match request:
            case Say(text=text):
                await spend(self._socket, self._person, limits.CHAT)
                assert self._match.room
                await self._match.room.say(self._seat, text)
            case Ask(type="claim"):
                await self._match.claim(self._seat)
            case Ask():
                await self._match.ask_for_rematch(self._seat)
            case AskHint(id=hint_id):
                refusal = GammonryError("a match between people has no hints")
                await self._send(_refusal(refusal, hint_id))
            case _:
                await super()._answer(request)


def _refusal(error: GammonryError, hint_id: int | None = None) -> Json:
    return {"type": "refused", "reason": str(error), "id": hint_id}
