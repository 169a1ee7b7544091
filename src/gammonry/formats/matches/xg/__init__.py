"""eXtreme Gammon's binary files: .xg for a match and .xgp for a position."""

from gammonry.formats.matches.xg.archive import is_xg
from gammonry.formats.matches.xg.reader import read_xg

__all__ = ["is_xg", "read_xg"]
