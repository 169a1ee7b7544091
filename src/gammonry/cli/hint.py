"""`gammonry hint`"""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gammonry.cli.batch import AsJson, Dice, Ids, answer_each
from gammonry.cli.engine import Threads, warm_up
from gammonry.formats import position_id, xgid
from gammonry.rules import Situation

if TYPE_CHECKING:
    from gammonry.engine import Cancel, Engine


def hint(
    ids: Ids = None,
    ply: Annotated[
        int, typer.Option(help="How deep to search, 0 to 7. The bare network is 0.")
    ] = 2,
    threads: Threads = None,
    roll: Dice = None,
    top: Annotated[int, typer.Option(min=1, help="How many plays to show. --json lists all.")] = 8,
    mwc: Annotated[bool, typer.Option("--mwc", help="Show match-winning chances too.")] = False,
    weights: Annotated[
        Path | None, typer.Option(help="Use a network made by `gammonry train`.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank the plays of a roll, or judge the cube where the ID has no dice."""
    from gammonry.engine import Cancel, Engine
    from gammonry.engine.cluster import Workers

    engine, cancel = Engine(ply, threads, weights=weights), Cancel()

    def draw(situation: Situation) -> None:
        warm_up(engine)
        _draw(engine, situation, ply, top, mwc=mwc)

    def tell(situation: Situation) -> object:
        warm_up(engine)
        return _as_json(engine, situation, cancel)

    def apply(attempt: Callable[..., Any], batch: Sequence[tuple[str, str]]) -> Iterator[Any]:
        # The first answer may have to compile, which only this thread could break off.
        yield from itertools.starmap(attempt, batch[:1])
        cores = threads or os.cpu_count() or 1
        spread = Workers(cores).map if cores > 1 and ply > 1 else itertools.starmap
        yield from spread(attempt, batch[1:])

    try:
        if as_json:
            answer_each(ids, tell, roll=roll, as_json=True, apply=apply)
        else:
            answer_each(ids, draw, roll=roll, as_json=False)
    finally:
        cancel.set()


def _as_json(engine: Engine, situation: Situation, cancel: Cancel) -> dict[str, object]:
    position, cube, score = situation.position, situation.cube, situation.score
    if situation.roll is None:
        decision = engine.cube(position, cube=cube, score=score, cancel=cancel)
        verdict = {
            "no_double": round(decision.no_double, 6),
            "double_take": round(decision.double_take, 6),
            "double_pass": decision.double_pass,
            "action": decision.action.value,
            "available": decision.available,
        }
        chances = {name: round(share, 6) for name, share in decision.chances._asdict().items()}
        return {"cube": verdict, "chances": chances}
    plays = [
        {
            "play": str(candidate.play),
            "position_id": position_id(candidate.position),
            "equity": round(candidate.equity, 6),
            "ply": candidate.ply,
        }
        for candidate in engine.plays(
            position, situation.roll, cube=cube, score=score, cancel=cancel
        )
    ]
    return {"plays": plays}


def _draw(engine: Engine, situation: Situation, ply: int, top: int, *, mwc: bool) -> None:
    from gammonry.engine import panel
    from gammonry.terminal import analysis
    from gammonry.terminal.board import MOVER, board
    from gammonry.terminal.screen import show

    position, roll = situation.position, situation.roll
    cube, score = situation.cube, situation.score
    if roll is None:
        decision = engine.cube(position, cube=cube, score=score)
        if decision.available or situation.doubled:
            title = "has doubled" if situation.doubled else "on roll: cube action"
            shown = analysis.cube_panel(decision, cube, score, mwc=mwc)
        else:
            title = "on roll, with no double to offer"
            line = panel.position_line(decision.equity, cube, score)
            shown = analysis.position_panel(line, decision.chances, mwc=mwc)
    elif choices := engine.plays(position, roll, cube=cube, score=score, breadth=top):
        title, shown = f"to play {roll}", analysis.plays_panel(choices, top, mwc=mwc)
    else:
        turned = engine.cube(position.swapped(), cube=cube.swapped(), score=score.swapped())
        title = f"cannot move with {roll}"
        line = panel.position_line(-turned.equity, cube, score)
        shown = analysis.position_panel(line, turned.chances.swapped(), mwc=mwc)
    show(xgid(situation), board(situation), "", f"{MOVER} {title} ({ply}-ply)", shown, "")
