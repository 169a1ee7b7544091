"""The real GNU Backgammon, as a second opinion."""

import json
import os
import shutil
import subprocess

import pytest

PROGRAM = shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

needs_gnubg = pytest.mark.skipif(PROGRAM is None, reason="GNU Backgammon is not installed")

SCRIPT = """
import json, gnubg
gnubg.command("set display off")
bare = dict(cubeful=1, plies=0, deterministic=1, prune=0, noise=0.0)
answers = []
for xgid in json.load(open("asked.json")):
    gnubg.command("set xgid " + xgid)
    table = gnubg.board(), gnubg.cubeinfo(), bare
    answers.append([gnubg.evaluate(*table)[:5], gnubg.cfevaluate(*table)[1:3]])
json.dump(answers, open("answers.json", "w"))
"""


def run_script(script, folder):
    """Run Python inside GNU Backgammon, with that folder as its home. Returns what it printed."""
    (folder / "ask.py").write_text(script)
    return subprocess.run(
        [PROGRAM, "--tty", "--quiet", "--python=ask.py"],
        cwd=folder,
        env={"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    ).stdout


def evaluate(xgids, folder):
    """For each ID, its five chances and its no-double and double-take equities, at 0-ply."""
    (folder / "asked.json").write_text(json.dumps(xgids))
    run_script(SCRIPT, folder)
    return json.loads((folder / "answers.json").read_text())
