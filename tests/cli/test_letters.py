import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gammonry import Position
from gammonry.rules import BLACK, COLOURS, replay
from gammonry.rules.turn import Turn
from gammonry.store import Store, data_folder
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.terminal.letters.board import letter_of
from tests.support.command import GAMMONRY, gammonry
from tests.support.server import Server

BLACK_STARTS_WITH_54 = "--seed=3"
PROMPT = re.compile(r"(\?|\)) $")


def letters(*options, entries):
    done = gammonry("letters", *options, stdin="".join(f"{each}\n" for each in entries).encode())
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


class Player:
    """Plays through pipes, one prompt at a time, and reads the position from the store."""

    def __init__(self, *options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen([*GAMMONRY, "letters", *options], **pipes)
        self.said = ""

    def prompt(self):
        """The next prompt, or None once the game has ended."""
        heard = b""
        while more := os.read(self.process.stdout.fileno(), 65536):
            heard += more
            if PROMPT.search(heard.decode(errors="replace")):
                break
        self.said += heard.decode()
        return heard.decode().splitlines()[-1] if more else None

    def enter(self, entry):
        self.process.stdin.write(f"{entry}\n".encode())
        self.process.stdin.flush()

    def take_turn(self, state):
        turn = Turn.begin(state.position, state.roll)
        while turn.edges:
            if turn.steps:
                assert self.prompt() == "MAN? "
            start, die = turn.edges[0].step.start, turn.edges[0].die
            self.enter(letter_of(start, state.turn).lower())
            assert self.prompt() == "SPACES? "
            self.enter(die)
            turn = turn.step(start, die)
        if turn.dice and not turn.position.is_over:
            assert not turn.steps or self.prompt() == "MAN? "
            self.enter("y")

    def play_to_the_end(self):
        while prompt := self.prompt():
            if prompt == "MAN? ":
                self.take_turn(stored_state())
            else:
                self.enter("a" if "ACCEPT" in prompt else "")
        assert self.process.communicate() == (b"", b"")
        assert self.process.returncode == 0
        return stored_state()


def stored_state():
    with closing(sqlite3.connect(data_folder() / "gammonry.sqlite3")) as database:
        (match_id,) = database.execute("select id from matches").fetchone()
    with closing(Store.open(data_folder())) as store:
        record = store.run(find_match, match_id)
        return replay(record.terms, store.run(load_actions, record))


@pytest.mark.parametrize(
    "options", [["--classic"], ["--two-players"], ["--length=2", "--level=hard", "--colour=white"]]
)
def test_a_whole_game_by_letters_is_stored_and_fits_the_screen(options):
    player = Player("--seed=11", *options)
    state = player.play_to_the_end()
    assert f"{COLOURS[state.winner]} wins {state.end.points} point" in player.said
    assert f"Score: Black {state.points[BLACK]}, White {state.points[1 - BLACK]}" in player.said
    assert max(map(len, player.said.splitlines())) <= 80
    assert "\x1b" not in player.said


def test_the_letters_are_where_they_belong():
    lines = letters(BLACK_STARTS_WITH_54, entries=[]).splitlines()
    assert lines[2].split() == list("ABCDEFGHIJKL")
    assert lines[16].split() == list("XWVUTSRQPONM")
    assert lines[4].startswith("│ #              o │   │    o           # │")
    assert lines[9].startswith("│                  │ Z │     [5] [4]      │")
    assert len(lines) == 24 + 1  # the whole first screen, and the goodbye


def test_each_wrong_entry_says_why_and_changes_nothing():
    wrong = {
        ("y",): "there is a legal step",
        ("b",): "you have no checker on that point",
        ("z",): "you have no checker on the bar",
        ("a", "5"): "that step is blocked",
        ("a", "3"): "there is no 3 to play",
        ("a", "four"): "SPACES? takes the number on one die, not 'FOUR'",
        ("2",): "a double is offered before the roll",
        ("24/19 13/9",): "24/19 is blocked",
        ("back",): "there is no step to take back",
        ("",): "'' is not a letter",
        ("\x1b[2J",): "is not a letter",
    }
    said = letters(BLACK_STARTS_WITH_54, entries=[entry for pair in wrong for entry in pair])
    refusals = [line for line in said.splitlines() if line.startswith("No: ")]
    for cause, refusal in zip(wrong.values(), refusals, strict=True):
        assert cause in refusal
    assert said.count("MAN?") == 1 + len(wrong) + 1  # the help, and a prompt before and after each
    assert "\x1b" not in said
    assert stored_state().position == Position.opening()


def test_steps_can_be_taken_back_and_a_whole_play_typed():
    entries = ["L", "5", "13/9", "back", "24/20 13/8"]
    said = letters(BLACK_STARTS_WITH_54, "--two-players", entries=entries)
    assert "that comes before any step" in said
    assert "Black 54: L-Q A-E (24/20 13/8)" in said
    assert stored_state().position == Position.opening().after("24/20 13/8", "54")


def test_a_double_is_confirmed_and_then_answered():
    entries = ["13/4", "2", "n", "2", "y", "maybe", "r"]
    said = letters(BLACK_STARTS_WITH_54, "--two-players", entries=entries)
    assert said.count("DOUBLE TO 2?") == said.count("Black, ACCEPT THE DOUBLE?") == 2
    assert "White wins 1 point: the double was passed.\nScore: Black 0, White 1" in said


def test_the_classic_game_has_one_double_after_the_roll_and_the_computer_accepts_it():
    said = letters("--classic", "--seed=1", entries=["2", "y", "2"])
    assert "2 doubles" in said
    assert "ROLL?" not in said
    assert "White takes: the game is now for 2." in said
    assert "No: the classic game has only one double." in said
    assert (stored_state().turn, stored_state().cube.value) == (BLACK, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache the Linux way")
def test_the_computer_opens_before_the_engine_is_compiled(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    letters(BLACK_STARTS_WITH_54, "--colour=white", entries=["quit"])
    assert stored_state().last_play
    assert not list(tmp_path.glob("cache/*/*/search_rolls-*"))


def test_a_resignation_is_confirmed_and_then_accepted():
    said = letters(BLACK_STARTS_WITH_54, entries=["resign", "n", "resign", "b"])
    assert "White wins 3 points: a backgammon resigned." in said


def test_a_plain_pipe_gets_plain_characters(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "+------------------+---+" in letters("--two-players", entries=["quit"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_cleanly():
    player = Player(BLACK_STARTS_WITH_54)
    assert player.prompt() == "MAN? "
    player.process.send_signal(signal.SIGINT)
    try:
        player.process.wait(10)
    except subprocess.TimeoutExpired:  # Python misses one that comes just before its read begins
        player.process.send_signal(signal.SIGINT)
    assert player.process.wait(60) == 0
    assert player.process.communicate() == (b"\nGoodbye.\n", b"")


def test_a_running_server_shares_the_store_and_counts_the_game():
    with Server(data_folder()) as server:
        letters(BLACK_STARTS_WITH_54, "--two-players", entries=["13/4"])
        (unfinished,) = server.request("GET", "/api/matches").json()
        assert sorted(unfinished["table"]["pips"].values()) == [158, 167]
        server.new_match(length=3)
        letters(BLACK_STARTS_WITH_54, "--two-players", entries=["13/4", "2", "y", "r"])
    assert json.loads(gammonry("stats", "--json").stdout)["games"]["completed"] == 1
