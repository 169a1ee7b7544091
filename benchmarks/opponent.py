"""The real GNU Backgammon at 0-ply, asked for each decision over its socket."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from benchmarks.common import gnubg
from gammonry import CubeOwner, Score, Situation
from gammonry.rules import BAR, OFF

_SETTINGS = """
set threads 1
set jacoby off
set beavers 0
set evaluation sameasanalysis off
set evaluation chequerplay evaluation plies 0
set evaluation cubedecision evaluation plies 0
"""


@contextmanager
def opponent() -> Iterator[Callable[[Situation], str]]:
    """A function that answers as `gammonry external` does."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        process = subprocess.Popen(
            [gnubg(), "--tty", "--quiet"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"HOME": home, "LC_ALL": "C"},
            text=True,
        )
        try:
            print(f"{_SETTINGS}external 127.0.0.1:{port}", file=process.stdin, flush=True)
            with _connect(port) as link, link.makefile() as answers:

                def ask(situation: Situation) -> str:
                    link.sendall(f"{_board_line(situation)}\n".encode())
                    return answers.readline().strip("\0\r\n ")

                yield ask
        finally:
            process.kill()
            process.wait()


def _connect(port: int) -> socket.socket:
    for _ in range(300):
        try:
            return socket.create_connection(("127.0.0.1", port))
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise SystemExit("GNU Backgammon did not begin to listen.")


def _board_line(situation: Situation) -> str:
    """The side on roll is the positive one."""
    mover, other = situation.position.mover, situation.position.opponent
    board = [-other[BAR], *(mover[p] - other[BAR - p] for p in range(1, BAR)), mover[BAR]]
    dice = (situation.roll.high, situation.roll.low) if situation.roll else (0, 0)
    owner, score = situation.cube.owner, situation.score
    access = owner is not CubeOwner.OPPONENT, owner is not CubeOwner.MOVER
    is_crawford = isinstance(score, Score) and score.crawford
    is_after = isinstance(score, Score) and 1 in score.away and not is_crawford
    points = situation.points if situation.doubled else situation.points[::-1]
    fields = (
        *(situation.length, *points, *board, 1, *dice, *dice),
        *(situation.cube.value, *access, situation.doubled, 1, -1, 0, BAR),
        *(mover[OFF], other[OFF], 0, 0, 0, 0, is_after, not is_crawford),
    )
    return ":".join(["board:a:b", *(str(int(field)) for field in fields)])
