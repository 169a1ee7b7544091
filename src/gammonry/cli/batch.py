"""For commands that answer a list of position IDs, where a bad one must not stop the rest."""

import errno
import itertools
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any

import typer

from gammonry.cli.standard_input import read_ids
from gammonry.formats import parse_id
from gammonry.rules import GammonryError, Roll, Situation
from gammonry.text import gettext

Ids = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="ID",
        help=gettext(
            "An XGID, an OGID, PositionID:MatchID, a Position ID or a Snowie position. "
            "With none, IDs are read from standard input, one a line."
        ),
        show_default=False,
    ),
]
Dice = Annotated[
    str | None,
    typer.Option(
        metavar=gettext("DICE"), help=gettext("Play this roll, such as 31, not the ID's.")
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help=gettext("Print one JSON object for each ID."))]
AsJsonByMatch = Annotated[
    bool, typer.Option("--json", help=gettext("Print one JSON object a match."))
]
Apply = Callable[[Callable[..., Any], Sequence[tuple[str, str]]], Iterable[Any]]


def answer_each(
    ids: list[str] | None,
    answer: Callable[[Situation], object],
    *,
    roll: str | None,
    as_json: bool,
    apply: Apply = itertools.starmap,
) -> None:
    """Call `answer` for each ID, and exit with status 1 if any was refused.

    `answer` prints, or else returns what to print as JSON: `apply` may then answer several at once.
    An ID is refused when it cannot be read, or when `answer` raises a `GammonryError`.
    """
    for text in ids or ():
        if re.fullmatch(r"--?[a-z][-a-z]{0,20}(=.*)?", text):
            raise typer.BadParameter(gettext("there is no option %(option)s", option=text))
    dice = None if roll is None else Roll.of(roll)

    def attempt(place: str, text: str) -> tuple[str, object]:
        try:
            situation = parse_id(text)
            return place, answer(
                replace(situation, roll=dice, doubled=False) if dice else situation
            )
        except GammonryError as error:
            return place, GammonryError(str(error))  # plain, to pass between processes

    given = [(gettext("ID %(number)s", number=n), text) for n, text in enumerate(ids or (), 1)]
    batches = [given] if given else read_ids()
    refused = False
    try:
        for batch in batches:
            for place, outcome in apply(attempt, batch):
                if isinstance(outcome, GammonryError):
                    refused = True
                    print_refusal(outcome if as_json else f"{place}: {outcome}", as_json=as_json)
                elif outcome is not None:
                    print_json(outcome)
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


def print_refusal(error: object, *, as_json: bool) -> None:
    """Say why one item has no answer. In JSON, that takes the item's place in the output."""
    if as_json:
        print_json({"error": str(error)})
    else:
        print(f"gammonry: {error}", file=sys.stderr)
