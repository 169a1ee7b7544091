"""Position IDs from standard input, in batches of those that have already arrived."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from typing import cast

_CHUNK = 1 << 16


def standard_input() -> Iterator[list[tuple[str, str]]]:
    """Each line that is not blank, after its place. GNU Backgammon's two IDs count as one line."""
    if sys.stdin.isatty():
        print("Paste position IDs, one a line. Ctrl-C leaves.", file=sys.stderr)
    number, waiting = 0, None
    for lines in _arrivals(cast(io.BufferedReader, sys.stdin.buffer)):
        batch = []
        for line in lines:
            number += 1
            squeezed = "".join(line.lower().split())
            if not squeezed.strip("\ufeff\x1a"):
                continue
            has_position, has_match = "positionid" in squeezed, "matchid" in squeezed
            entry = f"line {number}", line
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


def _arrivals(source: io.BufferedReader) -> Iterator[list[str]]:
    # Windows saves text as UTF-16, or as UTF-8 behind a byte-order mark.
    letters = codecs.getincrementaldecoder(json.detect_encoding(source.peek(4)[:4]))("replace")
    decoder, rest = io.IncrementalNewlineDecoder(letters, translate=True), ""
    while chunk := source.read1(_CHUNK):
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        yield lines
    yield (rest + decoder.decode(b"", final=True)).split("\n")
