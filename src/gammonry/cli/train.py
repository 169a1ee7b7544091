"""`gammonry train`"""

import importlib.util
import os
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.engine import Scheduler, TrainingThreads
from gammonry.rules import GammonryError
from gammonry.text import Message, gettext


def train(
    folder: Annotated[
        Path, typer.Argument(help=gettext("Where the run is kept. A stopped run resumes."))
    ],
    rounds: Annotated[
        int, typer.Option(min=1, help=gettext("Rounds of self-play and learning."))
    ] = 1250,
    endless: Annotated[
        bool, typer.Option("--endless", help=gettext("Go on until stopped."))
    ] = False,
    cool_down: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar=gettext("ROUNDS"),
            help=gettext("Make weights to ship, from a copy of the run as it stands."),
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar=gettext("FILE|bundled"),
            help=gettext("Go on from these weights, not from nothing."),
        ),
    ] = None,
    rate: Annotated[float, typer.Option(min=0, help=gettext("The learning rate."))] = 1e-3,
    seed: Annotated[int, typer.Option(min=0, help=gettext("One seed gives one run."))] = 0,
    races: Annotated[
        bool, typer.Option("--races", help=gettext("Train the race network instead, from nothing."))
    ] = False,
    threads: TrainingThreads = None,
    scheduler: Scheduler = None,
) -> None:
    if importlib.util.find_spec("torch") is None:
        raise GammonryError(
            Message("training needs PyTorch: install gammonry with its [train] extra")
        )
    if endless + races + bool(cool_down) > 1:
        raise GammonryError(Message("choose one of --endless, --cool-down and --races"))
    from gammonry.engine.cluster import workers
    from gammonry.engine.weights import BUNDLED, read_notes, read_weights
    from gammonry.training import run
    from gammonry.training.history import History
    from gammonry.training.trainer import Recipe, Trainer

    run.make_folder(folder)
    if races:
        run.run_races(folder, rounds, seed)
        return
    weights, history = None, History()
    if start:
        path = BUNDLED if start == "bundled" else Path(start)
        weights, history = read_weights(path), History.from_notes(read_notes(path))
    threads = threads or os.cpu_count() or 1
    with workers(scheduler, threads) as pool:
        trainer = Trainer(Recipe(seed=seed, rate=rate), weights, history, threads, pool)
        run.resume(trainer, folder)
        if cool_down:
            run.cool_down(trainer, folder, cool_down)
        else:
            run.run(trainer, folder, None if endless else rounds)
