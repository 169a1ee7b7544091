"""Position IDs from standard input, in batches of those that have already arrived."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from typing import cast

from gammonry.text import gettext

_CHUNK = 1 << 16


def read_ids() -> Iterator[list[tuple[str, str]]]:
    """Yield batches of (place, line), without blank lines. GNU Backgammon's two IDs are one."""
    if sys.stdin.isatty():
        print(gettext("Paste position IDs, one a line. Ctrl-C leaves."), file=sys.stderr)
    number, waiting = 0, None
    for lines in _arrived_lines(cast(io.BufferedReader, sys.stdin.buffer)):
        batch = []
        for line in lines:
            number += 1
            squeezed = "".join(line.lower().split())
            if not squeezed.strip("\ufeff\x1a"):
                continue
            has_position, has_match = "positionid" in squeezed, "matchid" in squeezed
            entry = gettext("line %(number)s", number=number), line
            if waiting and has_match and not has_position:
                entry = waiting[0], f"{waiting[1]}\n{line}"
            elif waiting:
                batch.append(waiting)
            waiting = entry if has_position and not has_match else None
            if waiting is None:
                batch.append(entry)
        yield batch
    if waiting:
        yield [waiting]


def _arrived_lines(source: io.BufferedReader) -> Iterator[list[str]]:
    # Windows saves text as UTF-16, or as UTF-8 behind a byte-order mark.
    letters = codecs.getincrementaldecoder(json.detect_encoding(source.peek(4)[:4]))("replace")
    decoder, rest = io.IncrementalNewlineDecoder(letters, translate=True), ""
    while chunk := source.read1(_CHUNK):
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        yield lines
    yield (rest + decoder.decode(b"", final=True)).split("\n")
