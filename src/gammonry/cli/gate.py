"""`gammonry gate`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.engine import Scheduler
from gammonry.rules import GammonryError


def gate(
    weights: Annotated[Path, typer.Argument(help="The new weights, from `gammonry train`.")],
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The weights to beat.  [default: bundled]")
    ] = None,
    ship: Annotated[
        bool, typer.Option("--ship", help="If they pass, put them in the place of those they beat.")
    ] = False,
    threads: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.  [default: all]")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Test whether new weights are better than the bundled ones. Exits with 1 if they are not."""
    from gammonry.engine.cluster import workers
    from gammonry.engine.weights import BUNDLED, read_notes, read_weights, write_weights
    from gammonry.training.gate import duels

    against = against or BUNDLED
    new, notes, shipped = read_weights(weights), read_notes(weights), read_weights(against)
    print(f"{'Start':<21}{'Pairs':>6}  {'Equity a game':<19}Judgement (95 % intervals)")
    with workers(scheduler, threads or os.cpu_count() or 1) as pool:
        for duel in duels(new, shipped, pool):
            print(f"{duel.kind:<21}{duel.pairs:>6}  {duel.play!s:<19}{duel.judgement}", flush=True)
            if not duel.passes:
                raise GammonryError(f"{weights} does not pass the gate, in games from: {duel.kind}")
    print(f"{weights} passes the gate.")
    if ship:
        write_weights(new, against, notes)
        print(f"It has replaced {against}.")
