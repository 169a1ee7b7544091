"""Queues rollouts for a request, within a club's limits, and follows one as it runs."""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Sequence
from contextlib import aclosing

from gammonry.analysis import Judgement
from gammonry.analysis.rollouts import RolloutSettings, distinct, position_key, rivals
from gammonry.club import limits
from gammonry.engine import Cancel, Engine
from gammonry.engine.panel import BREADTH
from gammonry.rules import GammonryError, Play, Situation
from gammonry.rules.choices import Choice
from gammonry.store.rollouts import changes, planning, queueing, results
from gammonry.store.rollouts.records import KeptRollout, RolloutPlan, RolloutState
from gammonry.text import Message, format_number
from gammonry.web.analysis.models import QUICK_PLY, Analysis
from gammonry.web.analysis.panel import rollout_json
from gammonry.web.core.access import Person
from gammonry.web.core.json_lines import JsonLines
from gammonry.web.core.services import Services
from gammonry.web.rollouts.models import NewRollouts, QueuedRollouts

_POLL = 0.25  # seconds between looks at a rollout, which another process may be running


def require_allowed_length(services: Services, trials: int) -> None:
    if services.is_club and trials > limits.ROLLOUT_TRIALS:
        limit = format_number(limits.ROLLOUT_TRIALS)
        raise GammonryError(
            Message("the club's limit on a rollout's trials is %(limit)s", limit=limit)
        )


async def plan_for(
    services: Services,
    situation: Situation,
    settings: RolloutSettings,
    played: Choice | None,
    chosen: Sequence[Play] = (),
) -> RolloutPlan:
    """The best play by search is always among them, or the one that was made might seem best."""

    def likeliest(engine: Engine, cancel: Cancel) -> list[Play]:
        position, cube, score = situation.position, situation.cube_in_play, situation.score
        if situation.roll is None:
            engine.cube(position, cube=cube, score=score, ply=0)  # It refuses a finished game.
            return []
        ranked = engine.plays(
            position,
            situation.roll,
            cube=cube,
            score=score,
            ply=QUICK_PLY,
            breadth=BREADTH,
            cancel=cancel,
        )
        return rivals(ranked) or [Play()]

    plays = await services.scheduler.hint(likeliest)
    wanted = [plays[0], *chosen] if chosen else plays
    return RolloutPlan(situation, distinct(situation, [*wanted, played]), settings)


async def add(
    services: Services, person: Person, plans: Sequence[RolloutPlan]
) -> list[KeptRollout]:
    """The caller has seen to fair play."""
    store = services.store
    if services.is_club and plans:
        require_allowed_length(services, max(each.settings.trials for each in plans))
        who = "guests" if person.is_guest else person.number
        await asyncio.to_thread(limits.ROLLOUTS.spend, store, who, len(plans))
    plans = await store.run_async(planning.with_plays_made, person.number, plans)
    added = await store.run_async(queueing.add, person.number, plans)
    services.worker.wake()
    return added


async def add_many(
    services: Services,
    person: Person,
    searched: Iterable[Judgement],
    asked: NewRollouts,
    match_id: str | None = None,
) -> QueuedRollouts:
    """Queue each position once, the costliest first."""

    def chosen() -> list[RolloutPlan]:
        plans: dict[str, RolloutPlan] = {}
        for each in sorted(filter(asked.which.includes, searched), key=lambda each: -each.loss):
            plays = distinct(each.situation, [*rivals(each.candidates), each.played])
            plan = RolloutPlan(each.situation, plays, asked.settings(), match_id, is_bulk=True)
            plans.setdefault(position_key(each.situation), plan)
        return list(plans.values())

    added = await add(services, person, await asyncio.to_thread(chosen))
    queued = sum(each.state is RolloutState.WAITING for each in added)
    return QueuedRollouts(found=len(added), queued=queued)


async def follow(services: Services, owner: int, number: int) -> AsyncGenerator[KeptRollout]:
    """Yield it now and whenever it changes, until it no longer waits or runs."""
    seen = None
    while kept := await services.store.run_async(results.find, owner, number):
        running = await services.store.run_async(queueing.running_number, owner)
        if (now := (kept.done, kept.state, running == number)) != seen:
            seen = now
            yield kept
        if kept.state is not RolloutState.WAITING:
            return
        await asyncio.sleep(_POLL)


def awaited_rollout(
    services: Services,
    person: Person,
    situation: Situation,
    played: Choice | None,
    settings: RolloutSettings,
) -> JsonLines:
    """Queue a rollout and send its figures. If the request began it, hanging up cancels it."""
    store, owner = services.store, person.number

    async def answers() -> AsyncGenerator[Analysis]:
        plan = await plan_for(services, situation, settings, played)
        earlier = await store.run_async(results.of_position, owner, situation)
        adding = asyncio.create_task(add(services, person, [plan]))
        try:
            (added,) = await asyncio.shield(adding)  # A hang-up must not leave it unknown to us.
            async with aclosing(follow(services, owner, added.number)) as steps:
                async for kept in steps:
                    if kept.state is RolloutState.FAILED:
                        raise GammonryError(Message("the rollout was stopped by an error"))
                    if result := kept.result:
                        analysis = rollout_json(situation, result, played)
                        more = {"goal": settings.trials, "kept": result.is_sound}
                        yield analysis.model_copy(update=more)
        finally:
            (added,) = await adding
            if all(e.number != added.number or e.state is RolloutState.DONE for e in earlier):
                await store.run_async(changes.abandon, owner, added.number)

    return JsonLines(answers())
