"""A rollout whose figures are sent as it runs."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing

from gammonry.analysis import Choice
from gammonry.engine import Cancel, Engine, Rollout
from gammonry.jobs.rollouts import MOST_TRIALS
from gammonry.rules import Situation
from gammonry.web.analysis.models import Analysis
from gammonry.web.analysis.panel import rollout_json
from gammonry.web.analysis.position_view import reached_by
from gammonry.web.core.json_lines import JsonLines
from gammonry.web.core.services import Services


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

    async def answers() -> AsyncGenerator[Analysis]:
        async with aclosing(services.rollout_runner.results(job)) as results:
            async for result in results:
                analysis = rollout_json(situation, result, played, ply=ply)
                is_kept = await keep(result) if keep else None
                yield analysis.model_copy(update={"goal": trials, "kept": is_kept})
                if is_kept and result.is_clear:
                    return

    return JsonLines(answers())
