"""The `gammonry` command. Each command imports what is slow only when it runs."""

import errno
import io
import os
import sys
from typing import Annotated

import typer

import gammonry
from gammonry.cli import (
    analyze,
    backup,
    batch,
    export,
    external,
    gate,
    hint,
    imports,
    letters,
    plays,
    rollout,
    search,
    serve,
    show,
    stats,
    train,
    verify,
)
from gammonry.rules import GammonryError

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
app.command()(letters.letters)
app.command(context_settings=batch.TAKES_IDS)(plays.plays)
app.command(context_settings=batch.TAKES_IDS)(hint.hint)
app.command(context_settings=batch.TAKES_IDS)(rollout.rollout)
app.command()(show.show)
app.command()(analyze.analyze)
app.command("import")(imports.import_)
app.command(context_settings=batch.TAKES_IDS)(export.export)
app.command()(search.search)
app.command()(stats.stats)
app.command()(verify.verify)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(external.external)
app.command()(train.train)
app.command()(gate.gate)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"gammonry {gammonry.__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Play and study backgammon. With no command, opens the game in your browser."""
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(raw := sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED, a write that only partly fits the disk would pass unnoticed.
            buffer = io.BufferedWriter(raw)
            sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=True)
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every character
    try:
        try:
            app(prog_name="gammonry")
        finally:
            if sys.stdout:
                sys.stdout.flush()  # At exit it would be too late to report a failure.
    except GammonryError as error:
        sys.exit(f"gammonry: {error}")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        is_closed_pipe = error.errno == errno.EPIPE
        sys.exit(1 if is_closed_pipe else f"gammonry: cannot write the output: {error.strerror}")
