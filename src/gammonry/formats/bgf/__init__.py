"""BGBlitz's .bgf files."""

from gammonry.formats.bgf.container import is_bgf
from gammonry.formats.bgf.reader import read_bgf

__all__ = ["is_bgf", "read_bgf"]
