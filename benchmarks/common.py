"""What the benchmarks share: a row of the report, and the programs that they run."""

import os
import shutil
import sys
from typing import NamedTuple

GAMMONRY = [sys.executable, "-m", "gammonry"]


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
