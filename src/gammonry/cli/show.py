"""`gammonry show`"""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.batch import AsJsonByMatch, print_json, print_refusal
from gammonry.text import gettext


def show(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar=gettext("FILE..."),
            help=gettext("Match files, folders or zip archives."),
            readable=False,
            show_default=False,
        ),
    ],
    as_json: AsJsonByMatch = False,
) -> None:
    from gammonry.formats.walking import read_matches
    from gammonry.terminal.match import describe

    gc.set_threshold(100_000)  # reading makes no cycles, and looking for them slows it
    refused = shown = False
    for name, transcript, error in read_matches(*files):
        shown = True
        refused |= transcript is None
        if transcript is None:
            print_refusal(error, as_json=as_json)
        elif as_json:
            print_json(transcript.summary())
        else:
            print(describe(name, transcript), end="\n\n")
        if as_json:
            sys.stdout.flush()
    if not shown:
        print("gammonry:", gettext("there are no files there"), file=sys.stderr)
    if refused or not shown:
        raise typer.Exit(1)
