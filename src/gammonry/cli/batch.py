"""For commands that answer a list of position IDs, where a bad one must not stop the rest."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Annotated, cast

import typer

from gammonry.formats import parse_id
from gammonry.rules import GammonryError, Roll, Situation

# An XGID without its prefix usually begins with a hyphen, and must not be taken for an option.
TAKES_IDS = {"ignore_unknown_options": True}

Ids = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="ID",
        help="An XGID, PositionID:MatchID or a Position ID. "
        "With none, IDs are read from standard input, one a line.",
        show_default=False,
    ),
]
Dice = Annotated[
    str | None, typer.Option(metavar="DICE", help="Play this roll, such as 31, not the ID's.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object for each ID.")]


def answer_each(
    ids: list[str] | None, answer: Callable[[Situation], None], *, roll: str | None, as_json: bool
) -> None:
    """Call `answer`, which prints, for each ID in turn; exit with status 1 if any was refused.

    An ID is refused when it cannot be read, or when `answer` raises a `GammonryError`.
    """
    for text in ids or ():
        if re.fullmatch(r"--?[a-z][-a-z]{0,20}(=.*)?", text):
            raise typer.BadParameter(f"there is no option {text}")
    dice = None if roll is None else Roll.of(roll)
    inputs = ((f"ID {n}", text) for n, text in enumerate(ids, 1)) if ids else _standard_input()
    refused = False
    try:
        for place, text in inputs:
            try:
                situation = parse_id(text)
                answer(replace(situation, roll=dice, doubled=False) if dice else situation)
            except GammonryError as error:
                refused = True
                if as_json:
                    print_json({"error": str(error)})
                else:
                    print(f"gammonry: {place}: {error}", file=sys.stderr)
            sys.stdout.flush()  # a script may wait for this answer before it sends the next ID
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # a closed pipe; EINVAL on Windows
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        raise typer.Exit(1) from None
    if refused:
        raise typer.Exit(1)


def print_json(value: object) -> None:
    print(json.dumps(value))


def _standard_input() -> Iterator[tuple[str, str]]:
    if sys.stdin.isatty():
        print("Paste position IDs, one a line. Ctrl-C leaves.", file=sys.stderr)
    source = cast(io.BufferedReader, sys.stdin.buffer)
    # Windows saves text as UTF-16, or as UTF-8 behind a byte-order mark.
    encoding = json.detect_encoding(source.peek(4)[:4])
    return _ids_in(io.TextIOWrapper(source, encoding, errors="replace"))


def _ids_in(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line that is not blank. GNU Backgammon prints its two IDs on two lines: they are one."""
    waiting = None
    for number, line in enumerate(lines, 1):
        squeezed = "".join(line.lower().split())
        if not squeezed.strip("\ufeff\x1a"):
            continue
        has_position, has_match = "positionid" in squeezed, "matchid" in squeezed
        if waiting and has_match and not has_position:
            yield waiting[0], waiting[1] + line
            waiting = None
            continue
        if waiting:
            yield waiting
            waiting = None
        if has_position and not has_match:
            waiting = f"line {number}", line
        else:
            yield f"line {number}", line
    if waiting:
        yield waiting
