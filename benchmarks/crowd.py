"""A club's server, and pairs of players who do no more than it takes to keep a match going."""

import asyncio
import contextlib
import json
import os
import random
import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.common import GAMMONRY
from gammonry.live.dice import next_throw
from gammonry.rules import Event, MatchState, Phase, Play, Terms, judged
from gammonry.rules.actions import Action, Move
from gammonry.store import MatchRecord, Store
from gammonry.store.accounts import accounts
from gammonry.store.matches.seeds import seal
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.online import online_matches
from gammonry.store.online.online_matches import Clock

Json = dict[str, Any]

_PATIENCE = 60  # seconds


@dataclass(frozen=True, slots=True)
class Seated:
    match: MatchRecord
    tokens: tuple[str, str]
    seq: int


class Club:
    """A real `gammonry serve --club`, which comes back on the same port."""

    def __init__(self, home: str, database: str = "") -> None:
        self._settings = {"GAMMONRY_HOME": home, "GAMMONRY_DATABASE": database}
        self.port = 0

    @contextlib.contextmanager
    def store(self) -> Iterator[Store]:
        with mock.patch.dict(os.environ, self._settings):
            store = Store.open(Path(self._settings["GAMMONRY_HOME"]))
        with contextlib.closing(store):
            yield store

    def start(self) -> None:
        self.process = subprocess.Popen(
            [*GAMMONRY, "serve", "--club", f"--port={self.port}"],
            env=os.environ | self._settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self.process.stdout is not None
        url = next(word for word in self.process.stdout.readline().split() if "://" in word)
        self.port = httpx.URL(url).port or 0
        self.engine()

    def engine(self) -> str:
        url = f"http://127.0.0.1:{self.port}/api/health"
        return str(httpx.get(url, trust_env=False, verify=False, timeout=60).json()["engine"])

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    @contextlib.contextmanager
    def serving(self) -> Iterator[None]:
        self.start()
        try:
            yield
        finally:
            self.kill()


def random_match(length: int, most: int, chance: random.Random) -> list[Event]:
    """Random plays and no doubles, to the end or for this many actions."""
    events: list[Event] = []
    state, dice = MatchState(Terms(length)), iter(lambda: chance.randint(1, 6), None)
    while len(events) < most and state.phase is not Phase.OVER:
        action: Action
        if state.roll:
            action = Move.of(
                state.turn, chance.choice(state.position.plays(state.roll) or [Play()])
            )
        else:
            action = next_throw(state, dice)
        events += judged(state, [action], len(events))
        state = events[-1].after
    return events


def seat_two(store: Store, length: int, clock: Clock, played: list[Event]) -> Seated:
    (white, one), (black, other) = (
        store.run(accounts.add_guest, name) for name in ("One", "Other")
    )
    with store.transaction() as connection:
        match = online_matches.create_online_match(
            connection, length, white.number, black.number, clock
        )
    if played:
        store.run(seal, match)  # as its first throw would have
        store.run(append_actions, MatchChange(match, played))
    return Seated(match, (one, other), len(played))


class Player:
    def __init__(self, token: str, seq: int) -> None:
        self.token, self.seq = token, seq
        self.state: Json = {}
        self.online: Json = {}
        self.updated_at = self.told_at = 0.0
        self.events: list[Json] | None = None
        """Set it to a list to keep them."""
        self.refusals: list[str] = []
        self.news = asyncio.Event()

    async def listen(self, socket: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for text in socket:
                now, message = time.perf_counter(), json.loads(text)
                if message["type"] == "refused":
                    self.refusals.append(message["reason"])
                if message["type"] == "update":
                    self.state, self.seq = message["state"], message["state"]["seq"]
                    self.updated_at = now
                    if self.events is not None:
                        self.events += message["events"]
                if online := message.get("duel"):
                    self.online, self.told_at = online, now
                self.news.set()

    async def hear(self) -> None:
        self.news.clear()
        async with asyncio.timeout(_PATIENCE):
            await self.news.wait()


class Pair:
    def __init__(self, seated: Seated) -> None:
        self.match = seated.match
        self.players = [Player(token, seated.seq) for token in seated.tokens]
        self.sent: dict[int, Json] = {}
        """Each action, by the number that it was to have."""
        self._sockets: dict[Player, ClientConnection] = {}
        self._chance = random.Random(seated.match.number)

    @contextlib.asynccontextmanager
    async def connected(self, club: Club) -> AsyncIterator[None]:
        url = f"ws://127.0.0.1:{club.port}/api/matches/{self.match.id}/socket"
        async with contextlib.AsyncExitStack() as stack:
            for player in self.players:
                connecting = connect(
                    f"{url}?after={player.seq}",
                    additional_headers={"Cookie": f"gammonry={player.token}"},
                    proxy=None,
                    ping_interval=None,
                    open_timeout=_PATIENCE,
                )
                socket = self._sockets[player] = await stack.enter_async_context(connecting)
                stack.callback(asyncio.create_task(player.listen(socket)).cancel)
                await player.hear()
            yield

    async def act(self) -> float | None:
        """The seconds that one action took to reach the opponent, or None if it was refused."""
        mover, other = self.players
        seq = mover.seq + 1
        if mover.state["waiting"]["for"] == "opening" and mover.online["awaited"] is None:
            await self._send(other, seq, {"kind": "roll"})
            while mover.online["awaited"] is None:
                await mover.hear()
        if mover.state["waiting"].get("by", mover.online["awaited"]) == "far":
            mover, other = other, mover
        action = self.sent.get(seq) or self._choose(mover.state["waiting"])
        refused, began = len(mover.refusals), time.perf_counter()
        await self._send(mover, seq, action)
        while mover.seq < seq:
            if len(mover.refusals) > refused:
                return None
            await mover.hear()
        while other.seq < seq:
            await other.hear()
        return other.updated_at - began

    def reserves(self) -> float:
        """Both together, as last told."""
        return float(sum(self.players[0].online["clock"]["reserves"].values()))

    async def _send(self, player: Player, seq: int, action: Json) -> None:
        self.sent[seq] = action
        await self._sockets[player].send(json.dumps({"type": "act", "seq": seq, "action": action}))

    def _choose(self, waiting: Json) -> Json:
        if waiting["for"] != "play":
            return {"kind": "roll"}
        steps, edges = [], waiting["graph"][0]
        while edges:
            steps.append(edge := self._chance.choice(edges))
            edges = waiting["graph"][edge["node"]]
        return {"kind": "play", "steps": steps}
