"""The Jellyfish text format, .mat or .txt, in all its dialects."""

from gammonry.formats.matches.mat.layout import is_mat, match_starts
from gammonry.formats.matches.mat.reader import read_mat
from gammonry.formats.matches.mat.writer import write_mat

__all__ = ["is_mat", "match_starts", "read_mat", "write_mat"]
