"""BGBlitz's .bgf files."""

from gammonry.formats.matches.bgf.container import is_bgf
from gammonry.formats.matches.bgf.reader import read_bgf

__all__ = ["is_bgf", "read_bgf"]
