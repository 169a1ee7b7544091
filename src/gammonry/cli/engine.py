"""What the commands that ask the engine have in common."""

from __future__ import annotations

import functools
import gc
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from gammonry.text import gettext

if TYPE_CHECKING:
    from gammonry.engine import Engine

_THREADS_HELP = gettext("How many cores to use.  [default: all]")
Threads = Annotated[int | None, typer.Option(help=_THREADS_HELP)]
TrainingThreads = Annotated[int | None, typer.Option(min=1, help=_THREADS_HELP)]
"""The engine checks its own number of threads, and training does not."""
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar=gettext("ADDRESS"),
        help=gettext("Do the work on the Dask cluster with this scheduler."),
    ),
]


@functools.cache
def warm_up(engine: Engine) -> None:
    """Call this once there is a position to judge, so that a bad ID never waits for it."""
    from gammonry.engine.cache import compiled_files

    if sys.stderr.isatty() and not compiled_files():
        print(gettext("Compiling the engine for this CPU. This happens once."), file=sys.stderr)
    # Loading the compiler makes many objects and no garbage: sweeping them only delays the answer.
    gc.disable()
    try:
        engine.warm_up()
    finally:
        gc.freeze()
        gc.enable()
