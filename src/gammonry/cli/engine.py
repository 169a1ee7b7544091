"""What the commands that ask the engine have in common."""

from __future__ import annotations

import functools
import gc
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gammonry.rules import GammonryError
from gammonry.text import Message, gettext

if TYPE_CHECKING:
    from gammonry.engine import Engine

USUAL_PLY = 2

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
Level = Annotated[
    Literal["deep"] | None,
    typer.Option(help=gettext("In place of --ply: settle close decisions by short rollouts.")),
]


def depth_of(ply: int, level: str | None) -> int:
    from gammonry.engine import DEEP

    if level and ply != USUAL_PLY:
        raise GammonryError(Message("give --ply or --level, and not both"))
    return DEEP if level else ply


@functools.cache
def warm_up(engine: Engine) -> None:
    """Call this once there is a position to judge, so that a bad ID never waits for it."""
    from gammonry.engine.cache import is_compiled

    if sys.stderr.isatty() and not is_compiled():
        print(gettext("Compiling the engine for this CPU. This happens once."), file=sys.stderr)
    # Loading the compiler makes many objects and no garbage: sweeping them only delays the answer.
    gc.disable()
    try:
        engine.warm_up()
    finally:
        gc.freeze()
        gc.enable()
