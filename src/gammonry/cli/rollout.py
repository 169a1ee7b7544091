"""`gammonry rollout`"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gammonry.cli.batch import AsJson, Dice, Ids, answer_each, print_json
from gammonry.cli.engine import Scheduler, Threads, warm_up
from gammonry.rules import Situation
from gammonry.text import gettext, ngettext

if TYPE_CHECKING:
    from gammonry.engine import Rollout


def rollout(
    ids: Ids = None,
    trials: Annotated[
        int, typer.Option(help=gettext("The most games for each alternative."))
    ] = 1296,
    truncate: Annotated[
        int | None,
        typer.Option(
            metavar=gettext("TURNS"), help=gettext("Judge each game after so many turns.")
        ),
    ] = None,
    ply: Annotated[
        int, typer.Option(help=gettext("How deep each game's decisions are searched, 0 to 3."))
    ] = 0,
    top: Annotated[
        int, typer.Option(min=1, help=gettext("How many of the best plays to roll out."))
    ] = 3,
    seed: Annotated[int, typer.Option(help=gettext("One seed gives one result."))] = 0,
    stop_early: Annotated[
        bool, typer.Option(help=gettext("Stop once the decision is clear."))
    ] = True,
    roll: Dice = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from gammonry.engine import Engine
    from gammonry.engine.rollout import check_limits

    check_limits(trials, truncate, seed, ply)
    engine, errors = Engine(threads=threads), Console(stderr=True)

    def answer(situation: Situation) -> None:
        warm_up(engine)
        so_far: list[Rollout] = []
        try:
            with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
                task = bar.add_task(gettext("Rolling out"), total=trials)

                def note(result: Rollout) -> None:
                    so_far[:] = [result]
                    bar.update(task, completed=result.trials)

                engine.rollout(
                    situation.position,
                    situation.roll,
                    cube=situation.cube_in_play,
                    score=situation.score,
                    trials=trials,
                    truncate=truncate,
                    ply=ply,
                    plays=top,
                    seed=seed,
                    stop_early=stop_early,
                    scheduler=scheduler,
                    progress=note,
                )
        finally:
            for result in so_far:
                if as_json:
                    print_json(_as_json(situation, result))
                else:
                    _draw(situation, result, truncate, ply)

    answer_each(ids, answer, roll=roll, as_json=as_json)


def _as_json(situation: Situation, result: Rollout) -> dict[str, object]:
    lines = [
        {"equity": round(line.equity, 6), "standard_error": round(line.standard_error, 6)}
        for line in result.lines
    ]
    found: dict[str, object] = {"trials": result.trials, "clear": result.is_clear}
    if situation.roll is None:
        return found | {"cube": dict(zip(("no_double", "double_take"), lines, strict=False))}
    plays = [
        {"play": str(line.play), **figures}
        for line, figures in zip(result.lines, lines, strict=True)
    ]
    return found | {"plays": plays}


def _draw(situation: Situation, result: Rollout, truncate: int | None, ply: int) -> None:
    from gammonry.formats import xgid
    from gammonry.terminal.analysis import rollout_panel
    from gammonry.terminal.board import board
    from gammonry.terminal.screen import show

    if truncate:
        title = ngettext(
            "Rollout of %(num)s trial at %(ply)s-ply, cut after turn %(turn)s",
            "Rollout of %(num)s trials at %(ply)s-ply, cut after turn %(turn)s",
            result.trials,
            ply=ply,
            turn=truncate,
        )
    else:
        title = ngettext(
            "Rollout of %(num)s trial at %(ply)s-ply",
            "Rollout of %(num)s trials at %(ply)s-ply",
            result.trials,
            ply=ply,
        )
    if result.is_clear:
        title = gettext("%(heading)s: the decision is clear", heading=title)
    show(xgid(situation), board(situation), "", title, rollout_panel(situation, result), "")
