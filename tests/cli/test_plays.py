import json
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from gammonry import Position, position_id
from tests.support.command import GAMMONRY, gammonry

OPENING_55 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:55:0:0:0:0:10"
OPENING_IDS = "4HPwATDgc/ABMA", "cIkWAAAAAAAE"
DANCE = "XGID=------N------------bbbbbbA:0:0:1:31:0:0:0:0:10"


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def waiting_for_input():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = subprocess.Popen([*GAMMONRY, "plays", "--json"], text=True, **pipes)
    print(DANCE, file=process.stdin, flush=True)
    assert json.loads(process.stdout.readline())["plays"] == []
    return process


def test_each_input_gets_its_line_and_a_bad_one_sets_the_status():
    done = gammonry("plays", "--json", OPENING_55.removeprefix("XGID="), "nonsense", DANCE)
    first, bad, dance = objects(done)
    assert (first["xgid"], first["gnubg_id"]) == (OPENING_55, ":".join(OPENING_IDS))
    assert first["plays"] == [
        {"play": play, "position_id": position_id(Position.opening().after(play, "55"))}
        for play in ["13/8(4)", "13/8(2) 13/3", "13/3(2)", "13/3 8/3(2)"]
    ]
    assert bad == {"error": "a Position ID has 14 characters, and 'nonsense' has 8"}
    assert dance["plays"] == []
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_standard_input_as_other_systems_save_it(encoding, newline):
    position, match = OPENING_IDS
    lines = [
        f"\u201c{OPENING_55}\u201d",
        "",
        f"Position ID: {position}",
        f"Match ID   : {match}",
        DANCE,
    ]
    done = gammonry("plays", "--json", stdin=newline.join(lines).encode(encoding))
    assert [found.get("xgid") for found in objects(done)] == [OPENING_55, OPENING_55, DANCE]
    assert done.returncode == 0


def test_for_people_errors_name_their_line_on_standard_error():
    done = gammonry("plays", stdin=f"{OPENING_55}\n\n{OPENING_IDS[0]}\n{DANCE}\n".encode())
    assert "55 has 4 legal plays" in done.stdout
    assert "31 has no legal play" in done.stdout
    assert (
        done.stderr.strip()
        == "gammonry: line 3: the ID has no dice: give a roll, such as --roll 31"
    )


def test_a_roll_can_be_given():
    (found,) = objects(gammonry("plays", "--json", "--roll", "13", OPENING_IDS[0]))
    assert len(found["plays"]) == 16
    assert gammonry("plays", "--roll", "17").stderr.strip() == "gammonry: a die shows 1 to 6, not 7"


def test_a_misspelt_option_is_not_taken_for_an_id():
    done = gammonry("plays", "--jsno", OPENING_55)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no option --jsno" in done.stderr


def test_a_closed_pipe_leaves_quietly():
    with waiting_for_input() as process:
        process.stdout.close()
        print(DANCE, file=process.stdin, flush=True)
        assert (process.stderr.read(), process.wait()) == ("", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C")
def test_ctrl_c_leaves_quietly():
    with waiting_for_input() as process:
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], "serve"),
        (["--version"], f"gammonry {version('gammonry')}"),
        (["plays", OPENING_55], "13/3(2)"),
    ],
)
def test_quick_commands_load_nothing_slow(monkeypatch, arguments, expected):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = gammonry(*arguments)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert expected in done.stdout
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "fastapi", "sqlalchemy", "torch"}
