"""The routes that set the engine to work on one position. Nothing is stored."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from gammonry.analysis import Choice, grid
from gammonry.engine import MAX_PLY, Cancel, Engine, Rollout, panel
from gammonry.formats import parse_id
from gammonry.jobs.rollouts import MOST_TRIALS
from gammonry.rules import Situation
from gammonry.study.answers import read_choice
from gammonry.web.analysis.panel import analyse, rollout_json
from gammonry.web.analysis.position_view import reached_by
from gammonry.web.analysis.positions import ChoiceText, Named
from gammonry.web.core.access import Thinking
from gammonry.web.core.json_lines import JsonLines
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json

_QUICK_PLY = 2  # deeper answers take seconds, so this one is shown meanwhile


class Question(Named):
    played: ChoiceText | None = None

    def read(self) -> tuple[Situation, Choice | None]:
        situation = parse_id(self.id)
        return situation, None if self.played is None else read_choice(situation, self.played)


class Search(Question):
    ply: Annotated[int, Field(ge=0, le=MAX_PLY)] = _QUICK_PLY


RolloutPly = Annotated[int, Field(ge=0, le=2, description="Of the play within each trial.")]


class RollOut(Question):
    ply: RolloutPly = 0
    trials: Annotated[int, Field(ge=1, le=MOST_TRIALS)] = MOST_TRIALS
    cubeless: bool = False
    """The game has no cube, and the ID does not say so."""


def routes(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/analysis")

    @router.post("", response_class=JsonLines, status_code=200)
    async def search(question: Search, _person: Thinking) -> JsonLines:
        """One analysis a line: a quick one first, if the depth asked for is slow."""
        situation, played = question.read()

        async def answers() -> AsyncGenerator[Json]:
            for ply in sorted({min(question.ply, _QUICK_PLY), question.ply}):
                query = partial(analyse, situation=situation, ply=ply, played=played)
                yield await services.scheduler.hint(query)

        return JsonLines(answers())

    @router.post("/rollout", response_class=JsonLines, status_code=200)
    async def roll_out(question: RollOut, _person: Thinking) -> JsonLines:
        """One analysis a line, as the trials mount up. Hanging up stops the rollout."""
        situation, played = question.read()
        if question.cubeless:
            situation = situation.without_cube()
        return rollout_response(
            services, situation, played, trials=question.trials, ply=question.ply
        )

    @router.post("/grid", response_class=JsonLines, status_code=200)
    async def score_grid(named: Named, _person: Thinking) -> JsonLines:
        """The cube decision at each match score, a row of them to a line."""
        situation = parse_id(named.id)

        async def rows() -> AsyncGenerator[Json]:
            for row in grid.scores(situation):  # one at a time, so that hints can come between
                query = partial(grid.cells, situation=situation, row=row, ply=_QUICK_PLY)
                cells = await services.scheduler.hint(query)
                yield {"cells": [_cell_json(cell, situation) for cell in cells]}

        return JsonLines(rows())

    return router


def _cell_json(cell: grid.Cell, situation: Situation) -> Json:
    told: Json = {"away": cell.score.away, "crawford": cell.score.crawford, "action": None}
    if cell.decision:
        lines = panel.cube_lines(cell.decision, situation.cube, cell.score)
        told |= {
            "action": cell.decision.action.value,
            "verdict": panel.verdict(cell.decision),
            "equities": [f"{line.label} {line.equity}" for line in lines],
            "close": any(line.gap and not line.mark for line in lines),
        }
    return told


def rollout_response(
    services: Services,
    situation: Situation,
    played: Choice | None,
    *,
    trials: int = MOST_TRIALS,
    ply: int = 0,
    keep: Callable[[Rollout], Awaitable[bool]] | None = None,
) -> JsonLines:
    """`keep` is offered each result before it is sent, and says whether it is sound enough.

    A rollout that is to be kept goes on until it is, however clear the decision.
    """

    def job(engine: Engine, progress: Callable[[Rollout], None], cancel: Cancel) -> Rollout:
        return engine.rollout(
            situation.position,
            situation.roll,
            cube=situation.cube_in_play,
            score=situation.score,
            trials=trials,
            ply=ply,
            stop_early=keep is None,
            including=reached_by(situation, played),
            progress=progress,
            cancel=cancel,
        )

    async def answers() -> AsyncGenerator[Json]:
        async with aclosing(services.rollout_runner.results(job)) as results:
            async for result in results:
                told = rollout_json(situation, result, played, ply=ply)
                is_kept = keep is not None and await keep(result)
                yield told | {"goal": trials} | ({"kept": is_kept} if keep else {})
                if is_kept and result.is_clear:
                    return

    return JsonLines(answers())
