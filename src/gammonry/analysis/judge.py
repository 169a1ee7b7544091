"""One decision, and what it cost."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from gammonry.engine import (
    DEEP,
    Cancel,
    Candidate,
    Chances,
    CubeDecision,
    Engine,
    Rollout,
    SearchCancelled,
)
from gammonry.engine.panel import BREADTH, Mark, mark_for, millipoints
from gammonry.rules import GammonryError, Play, Position, Situation, may_beaver
from gammonry.rules.choices import Choice, CubeChoice
from gammonry.rules.match_equity import match_winning_chance
from gammonry.text import Message, gettext, pgettext

_ALIKE = 0.001  # plays this close together leave nothing to decide
_PLAIN = 0.2  # not doubling counts as no decision if it is right by this margin
_HOPELESS = -0.9  # nor does it below this equity: XG has the rule, but publishes no figure


def choice_text(choice: Choice | str) -> str:
    """A play in notation, or a cube choice in the reader's language, as it stands in a list."""
    return {
        "no double": pgettext("in a list", "no double"),
        "double": pgettext("in a list", "double"),
        "take": pgettext("in a list", "take"),
        "pass": pgettext("in a list", "pass"),
        "beaver": pgettext("in a list", "beaver"),
    }.get(str(choice), str(choice))


class Kind(Enum):
    PLAY = "play"
    DOUBLE = "double"
    """Whether to double."""
    TAKE = "take"
    """How to answer a double."""


class CubeError(Enum):
    MISSED_DOUBLE = "missed double"
    WRONG_DOUBLE = "wrong double"
    TOO_GOOD = "too good"
    """A double, where playing on for the gammon was worth more."""
    WRONG_TAKE = "wrong take"
    WRONG_PASS = "wrong pass"
    MISSED_BEAVER = "missed beaver"
    WRONG_BEAVER = "wrong beaver"

    @property
    def label(self) -> str:
        return {
            CubeError.MISSED_DOUBLE: gettext("Missed double"),
            CubeError.WRONG_DOUBLE: gettext("Wrong double"),
            CubeError.TOO_GOOD: gettext("Too good to double"),
            CubeError.WRONG_TAKE: gettext("Wrong take"),
            CubeError.WRONG_PASS: gettext("Wrong pass"),
            CubeError.MISSED_BEAVER: gettext("Missed beaver"),
            CubeError.WRONG_BEAVER: gettext("Wrong beaver"),
        }[self]


@dataclass(frozen=True, slots=True)
class Judgement:
    """A choice against its alternatives.

    `equity` and `loss` are the decider's, per unit of the cube and normalised at a match score.
    `situation`, `candidates` and `cube` are seen from the side on roll, even for the taker.
    """

    situation: Situation
    played: Choice
    candidates: tuple[Candidate, ...] = ()
    """Best first, with the play that was made. Empty for the cube, or if nothing could move."""
    cube: CubeDecision | None = None
    """With dice, it is set only if nothing could move, and is the opponent's next decision."""
    trials: int = 0
    """The number of trials in the rollout, or 0 for a search."""
    errors: tuple[float, ...] = ()
    """A rollout's standard errors: for each candidate, or for no double and for double, take."""
    trivial: bool = False
    """The roll has one play at most, or plays that are all worth the same."""
    truncate: int | None = None
    """The turns after which a rollout's trials were judged. None if they were played to the end."""

    @property
    def kind(self) -> Kind:
        if self.situation.roll:
            return Kind.PLAY
        return Kind.TAKE if self.situation.doubled else Kind.DOUBLE

    @property
    def including(self) -> list[Position]:
        """Where the play that was made leads, for the engine's argument of this name."""
        return [each.position for each in self.candidates if each.play == self.played]

    @property
    def ply(self) -> int:
        """The depth of the search, or of the play within a rollout."""
        return self.cube.ply if self.cube else self.candidates[0].ply

    @property
    def depth(self) -> tuple[bool, int, int]:
        """A key that orders judgements: any rollout beats a search, then by ply and trials."""
        return self.trials > 0, self.ply, self.trials

    @property
    def can_roll_out(self) -> bool:
        return len(self.options) > 1 and (self.cube is None or self.cube.available)

    @property
    def options(self) -> list[tuple[Choice, float]]:
        """Each choice with its equity to the decider, best first."""
        if self.cube is None:
            return [(each.play, each.equity) for each in self.candidates]
        cube = self.cube
        options: list[tuple[Choice, float]]
        if self.kind is Kind.PLAY:
            options = [(self.played, -cube.equity)]
        elif self.kind is Kind.DOUBLE:
            options = [(CubeChoice.NO_DOUBLE, cube.no_double), (CubeChoice.DOUBLE, cube.doubled)]
        else:
            options = [(CubeChoice.TAKE, -cube.double_take), (CubeChoice.PASS, -cube.double_pass)]
            if cube.beavers or self.played is CubeChoice.BEAVER:
                options.append((CubeChoice.BEAVER, -2 * cube.double_take))
        return sorted(options, key=lambda option: -option[1])

    @property
    def equity(self) -> float:
        """The equity of the best choice."""
        return self.options[0][1]

    @property
    def played_equity(self) -> float:
        return next(equity for choice, equity in self.options if choice == self.played)

    @property
    def millipoints(self) -> int:
        """The loss as the gap between the figures shown, so that every page marks it alike."""
        return millipoints(self.equity) - millipoints(self.played_equity)

    @property
    def loss(self) -> float:
        return self.millipoints / 1000

    @property
    def mark(self) -> Mark:
        return mark_for(self.millipoints)

    @property
    def best(self) -> Choice:
        """The best choice, which is the one made if that loses nothing."""
        return self.options[0][0] if self.millipoints else self.played

    @property
    def chances(self) -> Chances:
        """The decider's chances once the choice is made."""
        if self.cube is None:
            return next(each.chances for each in self.candidates if each.play == self.played)
        return self.cube.chances if self.kind is Kind.DOUBLE else self.cube.chances.swapped()

    @property
    def counted(self) -> bool:
        """Whether eXtreme Gammon would count this among the decisions of a PR."""
        if self.kind is Kind.PLAY:
            return not self.trivial or self.millipoints > 0
        assert self.cube
        if self.played is not CubeChoice.NO_DOUBLE:
            return True
        stay, double = self.cube.no_double, self.cube.doubled
        if not self.cube.available:
            return False
        return self.millipoints > 0 or (_ALIKE <= stay - double < _PLAIN and stay > _HOPELESS)

    @property
    def cube_error(self) -> CubeError | None:
        if self.kind is Kind.PLAY or not self.millipoints:
            return None
        assert self.cube
        match self.played:
            case CubeChoice.NO_DOUBLE:
                return CubeError.MISSED_DOUBLE
            case CubeChoice.DOUBLE:
                too_good = self.cube.no_double > self.cube.double_pass
                return CubeError.TOO_GOOD if too_good else CubeError.WRONG_DOUBLE
            case CubeChoice.PASS:
                return CubeError.WRONG_PASS
            case CubeChoice.BEAVER:
                return CubeError.WRONG_BEAVER
        return CubeError.WRONG_TAKE if self.best is CubeChoice.PASS else CubeError.MISSED_BEAVER


def judge(
    engine: Engine,
    situation: Situation,
    choice: Choice,
    *,
    ply: int | None = None,
    breadth: int = 1,
    cancel: Cancel | None = None,
) -> Judgement:
    """Judge a play of the situation's roll, a double or its absence, or the answer to a double.

    The play that was made is searched as deep as the best, and so are the first `breadth`.
    """
    _require_fitting(situation, choice)
    position, roll, score = situation.position, situation.roll, situation.score
    cube = situation.cube_in_play
    if roll is None:
        decision = engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel)
        return Judgement(situation, choice, cube=decision)
    assert isinstance(choice, Play)
    after = position.after(choice, roll)
    choices = engine.plays(
        position,
        roll,
        cube=cube,
        score=score,
        ply=ply,
        breadth=breadth,
        including=[after],
        cancel=cancel,
    )
    if not choices:
        reply = engine.cube(
            after, cube=cube and cube.swapped(), score=score.swapped(), ply=ply, cancel=cancel
        )
        return Judgement(situation, choice, cube=reply, trivial=True)
    played = next(each.play for each in choices if each.position == after)
    trivial = are_alike(choices)
    if not trivial and are_alike([each for each in choices if each.ply == choices.best.ply]):
        # The gap may be only that between two depths: compare the plays at one.
        trivial = are_alike(engine.plays(position, roll, cube=cube, score=score, ply=0))
    return Judgement(situation, played, tuple(choices), trivial=trivial)


def roll_out(
    engine: Engine,
    searched: Judgement,
    *,
    trials: int = 1296,
    ply: int = 0,
    stop_early: bool = True,
    progress: Callable[[Rollout], None] | None = None,
    cancel: Cancel | None = None,
) -> Judgement:
    """Judge the decision by a rollout. One that is cancelled gives the trials done so far."""
    situation = searched.situation
    if not searched.can_roll_out:
        raise GammonryError(Message("there is nothing to roll out: the player had no choice"))
    rollout = engine.rollout(
        situation.position,
        situation.roll,
        cube=situation.cube_in_play,
        score=situation.score,
        trials=trials,
        ply=ply,
        stop_early=stop_early,
        including=searched.including,
        progress=progress,
        cancel=cancel,
    )
    return rolled_out(searched, rollout)


def judge_again(engine: Engine, cancel: Cancel, *, earlier: Judgement) -> Judgement:
    """Judge the decision with this engine, to the same ply or with as many trials as before."""
    situation, trials = earlier.situation, earlier.trials
    ply = 0 if trials else earlier.ply
    breadth = 1 if ply is DEEP else BREADTH  # Whole libraries have verdicts at the deep level.
    searched = judge(engine, situation, earlier.played, ply=ply, breadth=breadth, cancel=cancel)
    if not trials:
        return searched
    rolled = roll_out(
        engine, searched, trials=trials, ply=earlier.ply, stop_early=False, cancel=cancel
    )
    if rolled.trials < trials:
        raise SearchCancelled("the rollout was cancelled")
    return rolled


def rolled_out(searched: Judgement, rollout: Rollout) -> Judgement:
    """Turn a rollout that was asked for with `searched.including` into a judgement."""
    situation = searched.situation
    return Judgement(
        situation,
        searched.played,
        rollout_candidates(situation, rollout) if situation.roll else (),
        None if situation.roll else rollout_decision(situation, rollout),
        rollout.trials,
        tuple(line.standard_error for line in rollout.lines),
        searched.trivial,
    )


def rollout_candidates(situation: Situation, rollout: Rollout) -> tuple[Candidate, ...]:
    """Return the lines of a rollout of plays, as a search would give them."""
    assert situation.roll
    candidates = []
    for line in rollout.lines:
        assert line.play is not None
        after = situation.position.after(line.play, situation.roll)
        mwc = match_winning_chance(line.equity, situation.cube_in_play, situation.score)
        candidates.append(Candidate(line.play, after, line.equity, line.chances, rollout.ply, mwc))
    return tuple(candidates)


def rollout_decision(situation: Situation, rollout: Rollout) -> CubeDecision:
    """Return the two lines of a rollout of the cube, as a search would give them."""
    stay, take = rollout.lines
    beavers = may_beaver(situation.cube, situation.score)
    return CubeDecision(stay.equity, take.equity, stay.chances, rollout.ply, beavers=beavers)


def are_alike(plays: Sequence[Candidate]) -> bool:
    return plays[0].equity - plays[-1].equity < _ALIKE


def _require_fitting(situation: Situation, choice: Choice) -> None:
    if situation.roll and isinstance(choice, Play):
        return
    text = repr(str(choice))
    if situation.roll:
        raise GammonryError(Message("this position waits for a play, not %(choice)s", choice=text))
    if situation.doubled:
        fits = choice in (CubeChoice.TAKE, CubeChoice.PASS, CubeChoice.BEAVER)
        cause = Message(
            "this position waits for an answer to the double, not %(choice)s", choice=text
        )
    else:
        fits = choice in (CubeChoice.NO_DOUBLE, CubeChoice.DOUBLE)
        cause = Message("this position waits for a double or a roll, not %(choice)s", choice=text)
    if not fits:
        raise GammonryError(cause)
