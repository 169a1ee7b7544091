"""GNU Backgammon's .sgf files, both ways."""

from gammonry.formats.matches.sgf.reader import read_sgf
from gammonry.formats.matches.sgf.syntax import declared_charset, is_sgf
from gammonry.formats.matches.sgf.writer import write_sgf

__all__ = ["declared_charset", "is_sgf", "read_sgf", "write_sgf"]
