"""What the benchmarks share: a row of the report, and the programs that they run."""

import os
import shutil
import sys
from typing import NamedTuple

GAMMONRY = [sys.executable, "-m", "gammonry"]
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:7:10"


class Row(NamedTuple):
    figure: str
    measured: str
    target: str = ""
    met: bool | None = None


def gnubg() -> str:
    found = shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if found is None:
        sys.exit("This benchmark needs GNU Backgammon (Debian: sudo apt-get install gnubg).")
    return found


def chromium() -> str | None:
    """None leaves it to Playwright, which may have a browser of its own."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return os.environ.get("GAMMONRY_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
