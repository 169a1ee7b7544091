"""How far a review has come, in words and as a share."""

from gammonry.jobs.scheduler import EngineStatus
from gammonry.store.review.progress import Progress, Stage
from gammonry.text import gettext, ngettext
from gammonry.web.review.models import ReviewProgress


def progress_json(
    progress: Progress,
    engine: EngineStatus = EngineStatus.READY,
    rollouts: tuple[int, int] = (0, 0),
    *,
    is_watched: bool = False,
) -> ReviewProgress:
    """`rollouts` counts those of its decisions that wait, and those that are done."""
    text, share = _text_and_share(progress, engine, is_watched)
    waiting, done = rollouts
    if waiting and share is None:
        text = ngettext("%(num)s rollout to go", "%(num)s rollouts to go", waiting)
        share = done / (done + waiting)
    return ReviewProgress(
        text=text, share=share, revision=progress.revision, network=progress.network
    )


def _text_and_share(
    progress: Progress, engine: EngineStatus, is_watched: bool
) -> tuple[str, float | None]:
    stage, games = progress.stage, progress.games
    if stage is Stage.FAILED:
        return gettext("The review failed: %(cause)s", cause=progress.failure), None
    if stage is Stage.NONE:
        return gettext("No game has been finished, so there is nothing to review."), None
    if stage is Stage.DONE:
        return "", None
    first, second, redone = progress.first, progress.second, progress.redone or 0
    if stage is Stage.REDOING and not redone:
        return gettext("Judged by an earlier network"), 0.0
    share = redone / games if stage is Stage.REDOING else (first + second) / (2 * games)
    if engine is EngineStatus.FAILED:
        return gettext("The review is waiting, since the engine failed."), share
    if engine is EngineStatus.WARMING_UP:
        return gettext("The engine is warming up"), share
    if stage is Stage.DEEPENING and not (second or is_watched):
        return gettext("Waiting for a deeper look"), share
    texts = {
        Stage.WAITING: gettext("Reviewing game %(n)s of %(all)s", n=first + 1, all=games),
        Stage.DEEPENING: gettext(
            "Looking deeper at game %(n)s of %(all)s", n=second + 1, all=games
        ),
        Stage.REDOING: gettext("Updating game %(n)s of %(all)s", n=redone + 1, all=games),
        Stage.REDOING_DEEP_ANALYSES: gettext("Deeper looks await the new network"),
    }
    return texts[stage], share
