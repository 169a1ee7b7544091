"""The very first start, with nothing compiled, and the server's memory through a match."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from typing import Any

import httpx
import psutil
from websockets.sync.client import ClientConnection, connect

from benchmarks.common import GAMMONRY, OPENING, Row


@contextlib.contextmanager
def serving(home: str, **settings: str) -> Iterator[tuple[httpx.Client, int]]:
    """A real server on this data folder: a client for it, and its process's id."""
    command = [*GAMMONRY, "serve", "--no-browser", "--port=0", "--seed=1"]
    settings = os.environ | settings | {"GAMMONRY_HOME": home}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            url = next(word for word in process.stdout.readline().split() if "://" in word)
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client, process.pid
        finally:
            process.kill()


def measure() -> Iterator[Row]:
    if sys.platform != "linux":
        sys.exit("This benchmark empties the compile cache by XDG_CACHE_HOME, which needs Linux.")
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with serving(home, XDG_CACHE_HOME=home) as (client, pid), watch_memory(pid) as megabytes:
            says_so = "warming up" in client.get("/").raise_for_status().text
            page = time.perf_counter() - started
            yield Row(
                "First start: the page",
                f"{page:.1f} s",
                "at once, and says that the engine is warming up",
                page < 2 and says_so,
            )
            asked = time.perf_counter()
            _await_first_move(client)
            waited, is_early = time.perf_counter() - asked, _is_warming_up(client)
            yield Row(
                "First start: from a new match to the computer's first move",
                f"{waited:.1f} s",
                "before the engine is compiled",
                is_early,
            )
            while _is_warming_up(client):
                time.sleep(0.1)
            clock, cpu = time.perf_counter() - started, sum(psutil.Process(pid).cpu_times()[:2])
            yield Row("First start: the engine", f"{cpu:.1f} s of CPU, {clock:.1f} s by the clock")
            _play_a_match(client)
        yield _memory("that start and a match", megabytes)
        with serving(home, XDG_CACHE_HOME=home) as (client, pid), watch_memory(pid) as megabytes:
            _play_a_match(client)
            yield _memory("a later start and a match", megabytes)
            for path, depth in (("", "deep"), ("", 4), ("/rollout", 0)):
                asked_for = {"id": OPENING, "ply": depth}
                client.post(f"/api/analysis{path}", json=asked_for).raise_for_status()
        yield _memory("the deep level, 4-ply and a rollout as well", megabytes, 500)


def _is_warming_up(client: httpx.Client) -> bool:
    return bool(client.get("/api/engine").json()["status"] == "warming up")


def _memory(through: str, megabytes: list[float], limit: int = 400) -> Row:
    peak = max(megabytes)
    return Row(
        f"Peak memory, through {through}", f"{peak:.0f} MB", f"under {limit} MB", peak < limit
    )


@contextlib.contextmanager
def watch_memory(pid: int) -> Iterator[list[float]]:
    """Samples of the resident megabytes of a process and its children."""
    samples: list[float] = []
    done, server = threading.Event(), psutil.Process(pid)

    def watch() -> None:
        while not done.wait(0.02):
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [server, *server.children()]
                samples.append(sum(each.memory_info().rss for each in family) / 1e6)

    threading.Thread(target=watch).start()
    try:
        yield samples
    finally:
        done.set()


def _new_match(client: httpx.Client) -> ClientConnection:
    match = client.post("/api/matches", json={"length": 7}).json()["id"]
    url = client.base_url.copy_with(scheme="ws", path=f"/api/matches/{match}/socket")
    return connect(str(url), proxy=None, max_size=None)


def _await_first_move(client: httpx.Client) -> None:
    """With this seed we open, and the computer's roll and play are the third and fourth actions."""
    opening = {"kind": "play", "steps": [{"from": 8, "to": 3}, {"from": 6, "to": 3}]}
    with _new_match(client) as socket:
        for seq, action in enumerate(({"kind": "roll"}, opening), 1):
            socket.send(json.dumps({"type": "act", "seq": seq, "action": action}))
        for message in map(json.loads, socket):
            if message["type"] == "refused":
                raise RuntimeError(message["reason"])
            if message["type"] == "update" and message["state"]["seq"] >= 4:
                return


def _play_a_match(client: httpx.Client) -> None:
    """Seven points, taking every double and playing a 3-ply hint's choice at every turn."""
    answers = {"opening": "roll", "roll": "roll", "take": "take", "accept": "accept"}
    with _new_match(client) as socket:
        seq = -1

        def act(**action: Any) -> None:
            socket.send(json.dumps({"type": "act", "seq": seq + 1, "action": action}))

        for message in map(json.loads, socket):
            if message["type"] == "refused":
                raise RuntimeError(message["reason"])
            if message["type"] == "hint" and message["final"]:
                best = message["hint"].get("candidates", [{"steps": []}])[0]
                act(kind="play", steps=[{"from": s["from"], "to": s["to"]} for s in best["steps"]])
            if message["type"] != "update" or message["state"]["seq"] == seq:
                continue
            seq, waiting = message["state"]["seq"], message["state"]["waiting"]
            if waiting["for"] == "nothing":
                return
            if waiting.get("by") == "far":
                continue
            if waiting["for"] == "play":
                socket.send(json.dumps({"type": "hint", "id": seq, "seq": seq, "ply": 3}))
            else:
                act(kind=answers[waiting["for"]])
