"""Reads one match in any format, which is told from the content and never from the name."""

import os
from pathlib import Path

from gammonry.formats.encoding import decode, tidy
from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.mat import is_mat, match_starts, read_mat
from gammonry.formats.pasted import has_id, position_starts, read_position
from gammonry.formats.sgf import is_sgf, read_sgf
from gammonry.formats.transcript import Transcript
from gammonry.formats.xgfile import is_xg, read_xg
from gammonry.rules import GammonryError

MEGABYTE = 2**20
MAX_FILE_BYTES = 16 * MEGABYTE
MAX_LINES = 200_000
ZIP_MARKS = b"PK\3\4", b"PK\5\6"

_LONGEST_ID = 200  # with room for quotes and spaces
_UNKNOWN = "this is not a match (.mat, .txt, .sgf or .xg), a position (.xgp) or a position ID"


def read_match(path: str | os.PathLike[str]) -> Transcript:
    """The match or position in a file. Raises `UnreadableMatchError`."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise cannot_open(error, os.fspath(path)) from error
    return parse_match(data, os.fspath(path))


def parse_match(data: bytes | str, name: str = "") -> Transcript:
    """The match or position in a file's content, or in pasted text.

    Raises `UnreadableMatchError`, which calls it `name`.
    """
    try:
        return _parse(data)
    except UnreadableMatchError as error:
        raise UnreadableMatchError(error.cause, error.line, name) from None
    except GammonryError as error:
        raise UnreadableMatchError(str(error), None, name) from None


def pieces(data: bytes) -> list[tuple[int, bytes]]:
    """Text that holds several matches or positions, cut apart, each with the lines before it."""
    if len(data) > MAX_FILE_BYTES or is_xg(data):
        return [(0, data)]
    text = tidy(decode(data))
    lines = text.splitlines()
    if len(lines) > MAX_LINES or is_sgf(text):
        return [(0, data)]
    starts = match_starts(lines) if is_mat(text) else position_starts(lines)
    if len(starts) == 1:
        return [(0, data)]
    ends = [*starts[1:], len(lines)]
    return [(a, "\n".join(lines[a:b]).encode()) for a, b in zip(starts, ends, strict=True)]


def cannot_open(error: OSError, name: str) -> UnreadableMatchError:
    return UnreadableMatchError(
        f"cannot open it: {(error.strerror or str(error)).lower()}", None, name
    )


def too_large(limit: int, name: str = "") -> UnreadableMatchError:
    return UnreadableMatchError(
        f"it is larger than the limit of {limit // MEGABYTE} MB", None, name
    )


def _parse(data: bytes | str) -> Transcript:
    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    if isinstance(data, bytes):
        if is_xg(data):
            return read_xg(data)
        if data.startswith(ZIP_MARKS):
            raise UnreadableMatchError("this is a zip archive, and not one match")
        if data.startswith(b"{") and b'"BGF"' in data[:100]:
            raise UnreadableMatchError("BGBlitz's own format is not read: export the match as .mat")
        data = decode(data)
    text = tidy(data)
    if not text.strip():
        raise UnreadableMatchError("it is empty")
    if is_sgf(text):
        return read_sgf(text)
    if len(text.splitlines()) > MAX_LINES:
        raise UnreadableMatchError(f"it is longer than the limit of {MAX_LINES:,} lines")
    if is_mat(text):
        return read_mat(text)
    if has_id(text) and "[match id" not in text.lower():
        return read_position(text)
    if len(text) <= _LONGEST_ID:
        try:
            return read_position(text)
        except UnreadableMatchError:
            if text.count(":") > 2 and "--" in text:  # surely meant as an XGID
                raise
    raise UnreadableMatchError(_UNKNOWN)
