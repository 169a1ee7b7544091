"""What to roll out, and how a rollout that is kept judges a choice.

A rolled-out equity is only ever compared with another from the same rollout.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from gammonry.analysis.findings import Decision
from gammonry.analysis.judge import Judgement, Kind, rollout_candidates, rollout_decision
from gammonry.engine import Candidate, Rollout
from gammonry.engine.rollout import SOUND_TRIALS
from gammonry.formats import xgid
from gammonry.formats.matches.sgf.analysis import OWN_SOURCE
from gammonry.formats.transcripts.stored_analysis import StoredAnalysis, StoredCube, StoredPlay
from gammonry.rules import Play, Situation
from gammonry.rules.choices import Choice, CubeChoice

MOST_PLAYS = 16

_RIVALS, _WITHIN = 4, 0.06  # A play that is further behind by search is seldom the best.
_CLOSE_PLAYS, _CLOSE_CUBE = 0.02, 0.04


@dataclass(frozen=True, slots=True)
class RolloutSettings:
    trials: int = SOUND_TRIALS
    """The most that are played."""
    ply: int = 0
    """That of the first trials. The result has its own, which may be deeper."""
    truncate: int | None = None
    seed: int = 0
    stop_early: bool = True

    def begins_again(self, result: Rollout) -> bool:
        return self.stop_early and result.is_worth_beginning_again

    def is_finished(self, result: Rollout) -> bool:
        if self.begins_again(result):
            return False
        is_settled = self.stop_early and result.is_clear and result.is_sound
        return is_settled or result.trials >= self.trials


@dataclass(frozen=True, slots=True)
class RolloutVerdict:
    """A rollout that is long enough to take the place of a search."""

    rollout: Rollout
    settings: RolloutSettings
    network: str

    @property
    def strength(self) -> tuple[bool, int, int, int]:
        """A key that orders them: whole games first, then by ply, trials and plays."""
        rollout = self.rollout
        return self.settings.truncate is None, rollout.ply, rollout.trials, len(rollout.lines)

    def judge(self, situation: Situation, played: Choice | None) -> Judgement | None:
        """Judge this choice, or else the best. Return None for a play that was not rolled out."""
        rollout, cube = self.rollout, None
        candidates: tuple[Candidate, ...] = ()
        if roll := situation.roll:
            candidates = rollout_candidates(situation, rollout)
            after = situation.position.after(played, roll) if isinstance(played, Play) else None
            played = next((c.play for c in candidates if after in (None, c.position)), None)
            if played is None:
                return None
        else:
            cube = rollout_decision(situation, rollout)
        errors = tuple(line.standard_error for line in rollout.lines)
        choice = CubeChoice.TAKE if played is None else played
        judgement = Judgement(situation, choice, candidates, cube, rollout.trials, errors)
        played = judgement.options[0][0] if played is None else played
        return replace(judgement, played=played, truncate=self.settings.truncate)


class RolloutSelection(StrEnum):
    """Which decisions of a match or a collection to roll out."""

    DOUBTFUL = "doubtful"
    MISTAKES = "mistakes"
    ALL = "all"

    def includes(self, searched: Judgement) -> bool:
        if not searched.can_roll_out or any(c.position.is_over for c in searched.candidates):
            return False
        if self is RolloutSelection.ALL or searched.mark:
            return True
        (_, best), (_, second), *_ = searched.options
        close = _CLOSE_PLAYS if searched.kind is Kind.PLAY else _CLOSE_CUBE
        is_doubtful = searched.counted and (searched.millipoints > 0 or best - second < close)
        return self is RolloutSelection.DOUBTFUL and is_doubtful


def position_key(situation: Situation) -> str:
    """Return what is the same for both seats, both sides of a double, and any length of match."""
    return xgid(replace(situation, doubled=False, points=(0, 0), bottom_on_roll=True))


def rivals(ranked: Sequence[Candidate]) -> list[Play]:
    """Return the two best plays of a search, and any more that a rollout might put first."""
    return [
        each.play
        for rank, each in enumerate(ranked[:_RIVALS])
        if rank < 2 or ranked[0].equity - each.equity <= _WITHIN
    ]


def distinct(situation: Situation, plays: Iterable[Choice | None]) -> tuple[Play, ...]:
    """Return the first play for each position reached. A cube decision has none."""
    if situation.roll is None:
        return ()
    found: dict[object, Play] = {}
    for play in plays:
        if isinstance(play, Play):
            found.setdefault(situation.position.after(play, situation.roll), play)
    return tuple(found.values())


def judged_by(
    verdicts: Iterable[RolloutVerdict], situation: Situation, played: Choice | None
) -> Judgement | None:
    """Judge by the first of these rollouts that has the choice."""
    return next(filter(None, (each.judge(situation, played) for each in verdicts)), None)


def rejudged(verdicts: Iterable[RolloutVerdict], stored: Judgement) -> Judgement:
    """Return the verdict of these rollouts, or `stored` if they have none or only a weaker."""
    rolled = judged_by(verdicts, stored.situation, stored.played)
    if rolled is None or (stored.truncate is None and stored.depth > rolled.depth):
        return stored
    return replace(rolled, trivial=stored.trivial)


def graded(verdicts: Sequence[RolloutVerdict], searched: Judgement) -> Judgement:
    """Grade an answer by a rollout.

    A play that none has is graded by the search, without the plays that the search wrongly prefers
    to the rollout's best.
    """
    rolled = rejudged(verdicts, searched)
    if rolled is not searched or not (verdicts and searched.candidates):
        return rolled
    strongest = verdicts[0].judge(searched.situation, None)
    assert strongest
    best, *worse = (each.position for each in strongest.candidates)
    order = [each.position for each in searched.candidates if each.ply == searched.ply]
    if best not in order:
        return searched
    refuted = set(order[: order.index(best)]).intersection(worse)
    kept = tuple(each for each in searched.candidates if each.position not in refuted)
    return replace(searched, candidates=kept)


def for_file(decisions: Iterable[Decision]) -> dict[int, StoredAnalysis]:
    """Return the rollouts among these verdicts as a file stores analysis, by action."""
    return {each.seq: _stored(each.judgement) for each in decisions if each.judgement.trials}


def _stored(rolled: Judgement) -> StoredAnalysis:
    trials, errors, cube = rolled.trials, rolled.errors, None
    if made := rolled.cube:
        equities = made.no_double, made.double_take, made.double_pass
        cube = StoredCube(*equities, made.chances, trials, errors)
    plays = tuple(
        StoredPlay(each.play, each.equity, chances=each.chances, trials=trials, error=error)
        for each, error in zip(rolled.candidates, errors, strict=False)
    )
    return StoredAnalysis(OWN_SOURCE, plays=plays, cube=cube)
