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
from websockets.sync.client import connect

from benchmarks.common import GAMMONRY, Row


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
            while client.get("/api/engine").json()["status"] == "warming up":
                time.sleep(0.1)
            yield Row("First start: the engine", f"{time.perf_counter() - started:.0f} s")
            yield Row("First start: peak memory while compiling", f"{max(megabytes):.0f} MB")
            megabytes.clear()
            _play_a_match(client)
            peak = max(megabytes)
            yield Row("Server memory while playing", f"{peak:.0f} MB", "under 400 MB", peak < 400)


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


def _play_a_match(client: httpx.Client) -> None:
    """Seven points, taking every double and playing a 3-ply hint's choice at every turn."""
    match = client.post("/api/matches", json={"length": 7}).json()["id"]
    url = client.base_url.copy_with(scheme="ws", path=f"/api/matches/{match}/socket")
    answers = {"opening": "roll", "roll": "roll", "take": "take", "accept": "accept"}
    with connect(str(url), proxy=None, max_size=None) as socket:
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
