"""A rollout as the list and the panel show it."""

from gammonry.analysis.rollouts import RolloutSettings
from gammonry.engine.rollout import DEEPER_PLY
from gammonry.formats import xgid
from gammonry.rules import Situation
from gammonry.rules.choices import Choice
from gammonry.store.rollouts import listing, queueing
from gammonry.store.rollouts.listing import QueueTotals
from gammonry.store.rollouts.records import KeptRollout, RolloutState
from gammonry.text import format_number, gettext, ngettext
from gammonry.web.analysis.panel import rollout_json
from gammonry.web.core.services import Services
from gammonry.web.rollouts.models import RolloutList, RolloutStage, RolloutView

PAGE_SIZE = 24


def list_json(services: Services, owner: int, *, finished: bool, page: int) -> RolloutList:
    query = listing.finished if finished else listing.unfinished
    with services.store.transaction() as connection:
        totals = listing.totals(connection, owner)
        running = queueing.running_number(connection, owner)
        listed = query(connection, owner, PAGE_SIZE, (page - 1) * PAGE_SIZE)
    network = services.scheduler.network
    return RolloutList(
        rollouts=[_view(each, totals, running, network, each.plan.situation) for each in listed],
        waiting=totals.waiting,
        unfinished=totals.unfinished,
        finished=totals.finished,
        seconds_left=totals.seconds_left,
    )


def view_json(
    services: Services,
    kept: KeptRollout,
    situation: Situation | None = None,
    played: Choice | None = None,
) -> RolloutView:
    """`situation` is its position as the reader has it, which may be the taker's. This blocks."""
    with services.store.transaction() as connection:
        totals = listing.totals(connection, kept.owner)
        running = queueing.running_number(connection, kept.owner)
    network = services.scheduler.network
    return _view(kept, totals, running, network, situation or kept.plan.situation, played)


def time_left_text(seconds: float | None) -> str:
    """A rollout ends sooner if its decision becomes clear."""
    if seconds is None:
        return ""
    if seconds < 55:
        count = 5 * (int(seconds) // 5 + 1)
        return ngettext("up to %(num)s second left", "up to %(num)s seconds left", count)
    if seconds < 100 * 60:
        count = round(seconds / 60)
        return ngettext("up to %(num)s minute left", "up to %(num)s minutes left", count)
    return ngettext("up to %(num)s hour left", "up to %(num)s hours left", round(seconds / 3600))


def _view(
    kept: KeptRollout,
    totals: QueueTotals,
    running: int | None,
    network: str,
    situation: Situation,
    played: Choice | None = None,
) -> RolloutView:
    plan, settings, result = kept.plan, kept.plan.settings, kept.result
    state: RolloutStage = "running" if kept.number == running else kept.state.value
    if kept.verdict and kept.verdict.network != kept.network:  # The new one is still catching up.
        result = kept.verdict.rollout
    ply = result.ply if result else settings.ply
    left = None if state == "done" else totals.seconds_for(kept)
    return RolloutView(
        number=kept.number,
        id=xgid(plan.situation),
        match=plan.match_id,
        plays=[str(each) for each in plan.plays],
        state=state,
        trials=kept.done,
        goal=settings.trials,
        ply=ply,
        truncate=settings.truncate,
        seed=settings.seed,
        stop_early=settings.stop_early,
        network=kept.network,
        seconds_left=left,
        is_verdict=kept.verdict is not None,
        status=_status(kept, state, left),
        settings=_settings(settings, ply, is_outdated=kept.network not in (None, network)),
        note=_note(kept, ply),
        analysis=rollout_json(situation, result, played) if result else None,
    )


def _status(kept: KeptRollout, state: RolloutStage, seconds_left: float | None) -> str:
    if state == "done":
        return _outcome(kept)
    goal = kept.plan.settings.trials
    fields = {"done": format_number(kept.done), "num": format_number(goal)}
    share = ngettext("%(done)s of %(num)s trial", "%(done)s of %(num)s trials", goal, **fields)
    labels = {
        "running": (share, time_left_text(seconds_left)),
        "waiting": (gettext("Waiting"), share),
        "paused": (gettext("Paused"), share),
        "failed": (gettext("Stopped by an error"), share),
    }
    return " · ".join(filter(None, labels[state]))


def _outcome(kept: KeptRollout) -> str:
    result, done, num = kept.result, kept.done, format_number(kept.done)
    if result is None or len(result.lines) < 2:
        return ngettext("%(num)s trial", "%(num)s trials", done, num=num)
    if kept.verdict is None:
        return ngettext(
            "%(num)s trial: too few to count", "%(num)s trials: too few to count", done, num=num
        )
    if result.is_clear:
        return ngettext(
            "%(num)s trial: the decision is clear",
            "%(num)s trials: the decision is clear",
            done,
            num=num,
        )
    return ngettext(
        "%(num)s trial: too close to be sure", "%(num)s trials: too close to be sure", done, num=num
    )


def _note(kept: KeptRollout, ply: int) -> str:
    settings, is_over = kept.plan.settings, kept.state is RolloutState.DONE
    if is_over and kept.result and kept.result.needs_deeper_play:
        return gettext("More trials will not settle this, but %(ply)s-ply play may.", ply=ply + 1)
    is_due = not is_over and kept.result and settings.begins_again(kept.result)
    if ply == settings.ply and not is_due:
        return ""
    return gettext(
        "0-ply play could not settle this, so %(ply)s-ply play takes its place.", ply=DEEPER_PLY
    )


def _settings(settings: RolloutSettings, ply: int, *, is_outdated: bool) -> str:
    turns = settings.truncate or 0
    labels = {
        gettext("%(ply)s-ply play", ply=ply): True,
        ngettext("cut after %(num)s turn", "cut after %(num)s turns", turns): bool(turns),
        gettext("seed %(seed)s", seed=settings.seed): bool(settings.seed),
        gettext("by an earlier network"): is_outdated,
    }
    return " · ".join(label for label, holds in labels.items() if holds)
