"""`gammonry train`"""

import importlib.util
import os
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.engine import Scheduler
from gammonry.rules import GammonryError


def train(
    folder: Annotated[Path, typer.Argument(help="Where the run is kept. A stopped run resumes.")],
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of self-play and learning.")] = 1250,
    start: Annotated[
        str | None,
        typer.Option(metavar="FILE|bundled", help="Go on from these weights, not from nothing."),
    ] = None,
    rate: Annotated[float, typer.Option(min=0, help="The learning rate, which falls to 0.")] = 2e-3,
    seed: Annotated[int, typer.Option(min=0, help="One seed gives one run.")] = 0,
    threads: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.  [default: all]")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a network by self-play. Ctrl-C stops at the end of the round, with a checkpoint."""
    if importlib.util.find_spec("torch") is None:
        raise GammonryError("training needs PyTorch: install gammonry with its [train] extra")
    from gammonry.engine.cluster import workers
    from gammonry.engine.weights import BUNDLED, read_weights
    from gammonry.training.run import run
    from gammonry.training.trainer import Recipe, Trainer

    weights = read_weights(BUNDLED if start == "bundled" else Path(start)) if start else None
    recipe = Recipe(rounds=rounds, seed=seed, rate=rate)
    threads = threads or os.cpu_count() or 1
    with workers(scheduler, threads) as pool:
        run(Trainer(recipe, weights, threads, pool), folder)
