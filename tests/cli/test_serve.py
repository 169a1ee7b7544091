import signal
import socket
import subprocess
import sys
import time

import pytest

from gammonry.engine import MAX_PLY
from tests.support.client import Client
from tests.support.command import GAMMONRY, gammonry
from tests.support.server import Server

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="it sends a signal or runs a script"
)


def test_a_busy_port_gives_way_to_a_free_one(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with Server(tmp_path, port=busy, cold=True) as server:
            assert server.port != busy
            assert server.request("GET", "/").status_code == 200
            for path in "/sign-in", "/admin", "/api/account":  # which only a club has
                assert server.request("GET", path).status_code == 404


def test_only_loopback_is_served():
    done = gammonry("serve", "--no-browser", "--host", "0.0.0.0")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "--club" in line) == (1, True)


def test_a_damaged_database_gets_one_line(tmp_path, monkeypatch):
    (tmp_path / "gammonry.sqlite3").write_text("Dear diary, " * 100)
    monkeypatch.setenv("GAMMONRY_HOME", str(tmp_path))
    done = gammonry("serve", "--no-browser", "--port", "0")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout, "is damaged" in line) == (1, "", True)


@posix_only
def test_the_bare_command_opens_the_browser_at_the_game(tmp_path, monkeypatch):
    browser, visited = tmp_path / "browser", tmp_path / "visited"
    browser.write_text(
        f'#!/bin/sh\necho "$1" > "{visited}.new" && mv "{visited}.new" "{visited}"\n'
    )
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with subprocess.Popen(GAMMONRY, stdout=subprocess.PIPE, text=True) as process:
        try:
            announced, deadline = process.stdout.readline(), time.monotonic() + 60
            while not visited.exists() and time.monotonic() < deadline:
                time.sleep(0.02)
        finally:
            process.kill()
    assert visited.read_text().startswith("http://127.0.0.1:")
    assert visited.read_text().strip() in announced


@posix_only
def test_ctrl_c_stops_the_server_in_the_middle_of_a_deep_hint(tmp_path):
    with (
        Server(tmp_path, seed=1, cold=True) as server,
        Client(server, server.new_match()) as client,
    ):
        client.play_until("play")
        client.send(type="hint", id=1, seq=client.state["seq"], ply=MAX_PLY)
        client.receive("hint")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 130
    assert server.errors == ""
