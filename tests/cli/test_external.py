import socket
import subprocess

import pytest

from gammonry import Cube, CubeOwner, GammonryError, Money, Position, Roll, Score, read_match
from gammonry.formats.ids.fibs import read_board_line
from tests.support.command import GAMMONRY
from tests.support.gnubg import PROGRAM, needs_gnubg

OPENING = "0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0"
TAIL = "1:-1:0:25:0:0:0:0:0:0:0"


@pytest.fixture(scope="module")
def player():
    command = [*GAMMONRY, "external", "--port=0", "--ply=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().split()[-1]
        process.kill()


@needs_gnubg
@pytest.mark.parametrize("seat", [0, 1])
def test_it_plays_a_match_in_the_real_gnu_backgammon(player, seat, tmp_path):
    other = f"set player {1 - seat}"
    script = f"""
        set seed 3
        set display off
        {other} gnubg
        {other} chequerplay evaluation plies 0
        {other} cubedecision evaluation plies 0
        set player {seat} external {player}
        new match 5
        export match mat played.mat
    """
    options = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}, "capture_output": True}
    subprocess.run([PROGRAM, "-t", "-q"], input=script.encode(), timeout=300, **options)
    match = read_match(tmp_path / "played.mat")
    # It takes a move that it cannot read for a dance, which the reader would call illegal.
    assert (max(match.final_score) >= 5, match.warnings) == (True, ())


@needs_gnubg
@pytest.mark.parametrize("seat", [0, 1])
def test_it_plays_on_when_it_is_beavered(player, seat, tmp_path):
    """It has two checkers left and 25 rolls of 36 that win, so it doubles."""
    script = f"""
        set player 0 human
        set player 1 human
        set beavers 3
        new game
        set turn {seat}
        set board simple 0 0 1 1 {"0 " * 20} -1 0
        set player {seat} external {player}
        play
        redouble
        show cube
    """
    options = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}, "capture_output": True}
    done = subprocess.run([PROGRAM, "-t", "-q"], input=script, text=True, timeout=300, **options)
    assert "accepts the cube at 4" in done.stdout


@pytest.mark.parametrize("cube", ["1:0:0:0:0:2:0:1:1", "-1:0:0:0:0:4:1:0:1"])
def test_a_beaver_or_raccoon_is_taken(player, cube):
    host, port = player.split(":")
    with socket.create_connection((host, int(port))) as link:
        link.sendall(f"board:a:b:0:0:0:{OPENING}:{cube}:{TAIL}:1\n\0".encode())
        assert link.makefile().readline() == "take\n"


def test_a_bad_line_ends_only_its_own_connection(player):
    host, port = player.split(":")
    good = f"board:a:b:0:0:0:{OPENING}:1:3:1:3:1:1:1:1:0:{TAIL}:1"
    for line, answer in (("GET / HTTP/1.1", ""), (good, "8/5 6/5\n")):
        with socket.create_connection((host, int(port))) as link:
            link.sendall(f"{line}\n\0".encode())
            assert link.makefile().readline() == answer


@pytest.mark.parametrize(
    ("scores", "rest", "roll", "cube", "score"),
    [
        ("1:4", "1:3:1:3:1:2:1:0:0", Roll(3, 1), Cube(2, CubeOwner.MOVER), Score((3, 6))),
        ("1:4", "-1:0:0:0:0:2:1:0:0", None, Cube(2, CubeOwner.OPPONENT), Score((6, 3))),
        ("4:1", "-1:0:0:0:0:2:0:1:1", None, Cube(2, CubeOwner.MOVER), Score((6, 3))),
    ],
)
def test_a_line_is_read_from_the_side_on_roll(scores, rest, roll, cube, score):
    found = read_board_line(f"board:a:with:colons:7:{scores}:{OPENING}:{rest}:{TAIL}:1", Money())
    assert (found.position, found.roll) == (Position.opening(), roll)
    assert (found.cube, found.score) == (cube, score)


def test_the_crawford_game_and_an_impossible_board():
    line = f"board:a:b:7:6:2:{OPENING}:1:0:0:0:0:1:1:1:0:{TAIL}:0"
    assert read_board_line(line, Money()).score == Score((5, 1), crawford=True)
    with pytest.raises(GammonryError):
        read_board_line(line.replace(":5:", ":9:"), Money())
