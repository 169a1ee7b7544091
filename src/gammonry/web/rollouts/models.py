"""What the routes for rollouts take and give."""

from typing import Annotated, Literal

from pydantic import Field

from gammonry.analysis.rollouts import MOST_PLAYS, RolloutSelection, RolloutSettings
from gammonry.engine.rollout import MAX_TRIALS, MAX_TURNS, SOUND_TRIALS
from gammonry.web.analysis.models import Analysis, ChoiceRequest, ChoiceText, Cubeless, RolloutPly
from gammonry.web.core.models import Body, Model

WAITED_TRIALS = 5184
"""The most in a rollout whose request stays open until it ends."""

Trials = Annotated[int, Field(ge=1, le=MAX_TRIALS, description="Rounded up to a multiple of 36.")]
RolloutStage = Literal["waiting", "running", "paused", "done", "failed"]


class _RolloutOptions(Body, use_attribute_docstrings=True):
    trials: Trials = SOUND_TRIALS
    ply: RolloutPly = 0
    truncate: Annotated[int, Field(ge=1, le=MAX_TURNS)] | None = None
    """Judge each trial after so many turns."""
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    stop_early: bool = True
    """End once the decision is clear."""

    def settings(self) -> RolloutSettings:
        return RolloutSettings(self.trials, self.ply, self.truncate, self.seed, self.stop_early)


class NewRollout(ChoiceRequest, _RolloutOptions):
    plays: Annotated[tuple[ChoiceText, ...], Field(max_length=MOST_PLAYS)] = ()
    """By default, the likeliest. The best by search and those that you played are always added."""
    match: Annotated[str, Field(max_length=40)] | None = None
    """A match of yours, whose review is to tell of this rollout's progress."""


class NewRollouts(_RolloutOptions):
    which: RolloutSelection = RolloutSelection.DOUBTFUL


class NewMatchRollouts(NewRollouts):
    player: Literal[0, 1] | None = None
    """Only this player's decisions."""


class RolloutRequest(ChoiceRequest):
    ply: RolloutPly = 0
    trials: Annotated[int, Field(ge=1, le=WAITED_TRIALS)] = WAITED_TRIALS
    cubeless: Cubeless = False


class RolloutCommand(Body):
    """A cancelled rollout is kept if it is long enough, and is otherwise removed."""

    action: Literal["pause", "resume", "cancel"]


class RolloutExtension(Body):
    """The trials in all, with those already made."""

    trials: Trials


class RolloutView(Model, use_attribute_docstrings=True):
    number: int
    id: str
    match: str | None
    plays: list[str]
    state: RolloutStage
    trials: int
    goal: int
    ply: int
    truncate: int | None
    seed: int
    stop_early: bool
    network: str | None
    """The fingerprint of the network that played its trials."""
    seconds_left: float | None
    """The engine's time for the rest of its trials, if it does not end early."""
    is_verdict: bool
    """It is long enough to take the place of a search."""
    status: str
    """Its progress or its outcome, in words."""
    settings: str
    """How it is played, in words."""
    note: str
    """Why it is played more deeply than was asked, or should be. Otherwise it is empty."""
    analysis: Analysis | None
    """Null until the first trials are made."""


class RolloutList(Model):
    """A page of those that are unfinished, in the order in which they run, or of the finished."""

    rollouts: list[RolloutView]
    waiting: int
    unfinished: int
    finished: int
    seconds_left: float | None


class RolloutAtPosition(Model):
    rollout: RolloutView | None


class QueuedRollouts(Model):
    """`found` positions were chosen, and `queued` of them lacked such a rollout."""

    found: int
    queued: int
