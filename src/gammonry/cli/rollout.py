"""`gammonry rollout`"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gammonry.cli.batch import AsJson, Dice, Ids, answer_each, print_json
from gammonry.cli.engine import Scheduler, Threads, warm_up
from gammonry.rules import GammonryError, Play, Situation
from gammonry.text import Message, gettext, ngettext

if TYPE_CHECKING:
    from collections.abc import Sequence

    from gammonry.analysis.rollouts import RolloutSettings
    from gammonry.engine import Engine, Rollout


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
    play: Annotated[
        list[str] | None,
        typer.Option(
            "--play",
            metavar=gettext("PLAY"),
            help=gettext("Roll out this play too. Give it once for each."),
        ),
    ] = None,
    queue: Annotated[
        bool,
        typer.Option(
            "--queue", help=gettext("Add it to your list, for the server to run and to keep.")
        ),
    ] = False,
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

    from gammonry.analysis.rollouts import RolloutSettings
    from gammonry.engine import Engine
    from gammonry.engine.rollout import check_limits

    check_limits(trials, truncate, seed, ply)
    engine, errors = Engine(threads=threads), Console(stderr=True)

    def answer(situation: Situation) -> None:
        warm_up(engine)
        plays = _plays(engine, situation, top, play or ())
        if queue:
            _queue(
                situation, plays, RolloutSettings(trials, ply, truncate, seed, stop_early), as_json
            )
            return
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
                    plays=plays,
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
                    _draw(situation, result, truncate)

    answer_each(ids, answer, roll=roll, as_json=as_json)


def _plays(
    engine: Engine, situation: Situation, top: int, named: Sequence[str]
) -> tuple[Play, ...]:
    from gammonry.analysis.rollouts import distinct

    position, roll = situation.position, situation.roll
    if roll is None:
        if named:
            raise GammonryError(Message("there are no plays to choose before the roll"))
        return ()
    cube, score = situation.cube_in_play, situation.score
    best = engine.plays(position, roll, cube=cube, score=score, breadth=top)[:top]
    chosen = [position.parse_play(text, roll) for text in named]
    return distinct(situation, [*(each.play for each in best), *chosen])


def _queue(
    situation: Situation, plays: tuple[Play, ...], settings: RolloutSettings, as_json: bool
) -> None:
    from gammonry.cli.database import open_store
    from gammonry.store import LOCAL
    from gammonry.store.rollouts import planning, queueing
    from gammonry.store.rollouts.records import RolloutPlan
    from gammonry.study.answers import question_in

    question_in(situation)
    with open_store() as store:
        plans = store.run(
            planning.with_plays_made, LOCAL, [RolloutPlan(situation, plays, settings, is_bulk=True)]
        )
        planning.require_choice(plans[0])
        (kept,) = store.run(queueing.add, LOCAL, plans)
    if as_json:
        print_json({"number": kept.number, "state": kept.state.value})
    else:
        typer.echo(gettext("It is number %(number)s in your rollouts.", number=kept.number))


def _as_json(situation: Situation, result: Rollout) -> dict[str, object]:
    lines = [
        {"equity": round(line.equity, 6), "standard_error": round(line.standard_error, 6)}
        for line in result.lines
    ]
    found: dict[str, object] = {
        "trials": result.trials,
        "ply": result.ply,
        "clear": result.is_clear,
    }
    if situation.roll is None:
        return found | {"cube": dict(zip(("no_double", "double_take"), lines, strict=False))}
    plays = [
        {"play": str(line.play), **figures}
        for line, figures in zip(result.lines, lines, strict=True)
    ]
    return found | {"plays": plays}


def _draw(situation: Situation, result: Rollout, truncate: int | None) -> None:
    from gammonry.formats import xgid
    from gammonry.terminal.analysis import rollout_panel
    from gammonry.terminal.board import board
    from gammonry.terminal.screen import show

    if truncate:
        title = ngettext(
            "Rollout of %(num)s trial at %(ply)s-ply, cut after turn %(turn)s",
            "Rollout of %(num)s trials at %(ply)s-ply, cut after turn %(turn)s",
            result.trials,
            ply=result.ply,
            turn=truncate,
        )
    else:
        title = ngettext(
            "Rollout of %(num)s trial at %(ply)s-ply",
            "Rollout of %(num)s trials at %(ply)s-ply",
            result.trials,
            ply=result.ply,
        )
    if result.is_clear:
        title = gettext("%(heading)s: the decision is clear", heading=title)
    show(xgid(situation), board(situation), "", title, rollout_panel(situation, result), "")
    if result.needs_deeper_play:
        ply = result.ply + 1
        show(gettext("More trials will not settle this, but %(ply)s-ply play may.", ply=ply), "")
