"""The `gammonry` command."""

import atexit
import errno
import gc
import io
import os
import sys

from gammonry.rules import GammonryError
from gammonry.text import gettext, speaking
from gammonry.text.languages import language_of_environment


def main() -> None:
    atexit.register(gc.freeze)  # Taking the libraries' objects apart would be a third of a second.
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(raw := sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED, a write that only partly fits the disk would pass unnoticed.
            buffer = io.BufferedWriter(raw)
            sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=True)
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every character
    with speaking(language_of_environment()):
        _run()


def _run() -> None:
    # Typer takes its help as plain text, so the commands are imported once the language is known.
    from gammonry.cli.app import app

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
        cause = gettext("cannot write the output: %(cause)s", cause=error.strerror)
        sys.exit(1 if error.errno == errno.EPIPE else f"gammonry: {cause}")
