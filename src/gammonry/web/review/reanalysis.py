"""A deeper search or a rollout of one decision in a review. Both are kept."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass

from fastapi import HTTPException

from gammonry.analysis import Decision, Judgement, judge
from gammonry.analysis.rollouts import RolloutSettings
from gammonry.engine import DEEP, Cancel, Engine, panel
from gammonry.rules import GammonryError, MatchState, Play, replay
from gammonry.rules.choices import Choice, CubeChoice
from gammonry.store import MatchRecord, Store
from gammonry.store.matches.queries import load_actions
from gammonry.store.review import findings
from gammonry.text import Message, gettext
from gammonry.web.analysis.models import Analysis
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.core.access import Person
from gammonry.web.core.json_lines import JsonLines
from gammonry.web.core.services import Services
from gammonry.web.review.models import ReanalysisRequest
from gammonry.web.rollouts.models import WAITED_TRIALS
from gammonry.web.rollouts.queueing import awaited_rollout


@dataclass(frozen=True, slots=True)
class _Target:
    """The decision to look at, and how to store a new judgement of it."""

    judgement: Judgement
    is_made: bool
    can_roll_out: bool
    keep: Callable[[Judgement], object]


def reanalyse(
    services: Services, person: Person, record: MatchRecord, seq: int, asked: ReanalysisRequest
) -> JsonLines:
    target = _target(services.store, record, seq, services.scheduler.network)
    first, depth = target.judgement, asked.depth

    if depth == "rollout":
        if not target.can_roll_out:
            raise GammonryError(Message("there is nothing to roll out: the player had no choice"))
        played = first.played if target.is_made else None
        settings = RolloutSettings(WAITED_TRIALS, asked.ply)
        return awaited_rollout(services, person, first.situation, played, settings)

    ply = DEEP if depth == "deep" else depth

    def search(engine: Engine, cancel: Cancel) -> Judgement:
        return judge(
            engine, first.situation, first.played, ply=ply, breadth=panel.BREADTH, cancel=cancel
        )

    async def answers() -> AsyncGenerator[Analysis]:
        judgement = await services.scheduler.hint(search, is_deep=ply is DEEP)
        await asyncio.to_thread(target.keep, judgement)
        yield judgement_json(judgement, is_made=target.is_made)

    return JsonLines(answers())


def _target(store: Store, record: MatchRecord, seq: int, network: str) -> _Target:
    actions = store.run(load_actions, record)
    if record.imported and seq == len(actions) + 1:
        return _unmade(store, record, seq, network, replay(record.terms, actions))
    decision = store.run(findings.decision, record, seq)
    if decision is None:
        raise _no_decision()
    return _Target(
        decision.judgement,
        True,
        decision.judgement.can_roll_out,
        lambda judgement: store.run(findings.keep, record, network, decision.rejudged(judgement)),
    )


def _unmade(
    store: Store, record: MatchRecord, seq: int, network: str, state: MatchState
) -> _Target:
    """Find the decision at which a file stops. Any legal choice serves to ask about it."""
    player = state.to_act
    if player is None or (situation := state.situation(bottom=player)) is None:
        raise _no_decision()

    def keep(judgement: Judgement) -> None:
        store.run(findings.keep_unmade, record, network, Decision.unmade(seq, state, judgement))

    choice: Choice = CubeChoice.TAKE if state.doubled else CubeChoice.NO_DOUBLE
    has_choice = situation.may_double
    if state.roll:
        plays = state.position.plays(state.roll)
        choice, has_choice = plays[0] if plays else Play(), len(plays) > 1
    return _Target(Judgement(situation, choice), False, has_choice, keep)


def _no_decision() -> HTTPException:
    return HTTPException(404, gettext("the review has no such decision"))
