"""The wrapping of an XG file: a header, a thumbnail, then zlib streams and their index."""

import struct
import zlib
from typing import NamedTuple

from gammonry.formats.errors import UnreadableMatchError

MAX_MATCH_BYTES = 64 << 20  # about 250 games
MAX_COMMENT_BYTES = 4 << 20

_MAGIC = b"RGMH"
_HEADER = struct.Struct("<20xI8208x")  # the thumbnail's size
_TRAILER = struct.Struct("<12xI4xI12x")  # the index's size, and whether it is compressed
_ENTRY = struct.Struct("<256p256x4xII4x?3x")  # name, size in the file, start, not compressed
_MAX_INDEX_BYTES = 64 * _ENTRY.size


class Contents(NamedTuple):
    records: bytes
    comments: bytes


class _Member(NamedTuple):
    data: bytes
    is_raw: bool


def is_xg(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def unpack(data: bytes) -> Contents:
    if not is_xg(data):
        raise UnreadableMatchError("it is not a file of eXtreme Gammon")
    if len(data) < _HEADER.size:
        raise UnreadableMatchError("the file is cut short, before its match begins")
    archive = data[_HEADER.size + _HEADER.unpack_from(data)[0] :]
    members = _members(archive)
    # Other programs write no index, and the match is always the first stream.
    match = members.get(b"temp.xg", _Member(archive, is_raw=False))
    comments = members.get(b"temp.xgc", _Member(b"", is_raw=True))
    return Contents(
        _inflated(match, MAX_MATCH_BYTES, "match"),
        _inflated(comments, MAX_COMMENT_BYTES, "comments"),
    )


def _members(archive: bytes) -> dict[bytes, _Member]:
    """By the index, or none if that is missing or damaged."""
    try:
        size, is_compressed = _TRAILER.unpack(archive[-_TRAILER.size :])
        index = _Member(archive[: -_TRAILER.size][-size:], not is_compressed)
        entries = _ENTRY.iter_unpack(_inflated(index, _MAX_INDEX_BYTES, "index"))
        return {name: _Member(archive[at : at + length], raw) for name, length, at, raw in entries}
    except (struct.error, UnreadableMatchError):
        return {}


def _inflated(member: _Member, limit: int, what: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        data = member.data if member.is_raw else stream.decompress(member.data, limit + 1)
    except zlib.error:
        raise UnreadableMatchError(f"the file is damaged: its {what} cannot be unpacked") from None
    if len(data) > limit:
        raise UnreadableMatchError(f"its {what} would unpack to over {limit >> 20} MB, the limit")
    if not (member.is_raw or stream.eof):
        raise UnreadableMatchError(f"the file is cut short, in the middle of its {what}")
    return data
