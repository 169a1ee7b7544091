"""The two passes over a match: one that judges everything, and one that looks again, deeper."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from gammonry.analysis.findings import Decision, Finding, chance_after
from gammonry.analysis.judge import Judgement, Kind, judge
from gammonry.analysis.luck import luck_of
from gammonry.engine import DEEP, Cancel, Engine, SearchCancelled
from gammonry.engine.threads import ThreadPool
from gammonry.rules import Event, MatchState
from gammonry.rules.actions import Action, Move, OpeningThrow, Throw
from gammonry.rules.choices import Choice, CubeChoice, choice_in

FIRST_PLY = 2
SECOND_PLY = DEEP
QUICK_SECOND_PLY = 3
"""For a machine that cannot spare a minute for each match."""

Attempts = Mapping[int, Action | None]
"""What the tutor stopped, by the number of the action made instead. None is a roll."""

_FAR_FROM_DOUBLING = 0.35  # at 1-ply: too far for a deeper search to make it a decision
_STUDIED_PLAYS = 3  # at a marked move, the other good plays are read too
_CLOSE_PLAYS = 0.01
_CLOSE_CUBE = 0.04
_DEEP_REACH = 2  # a rollout can reverse twice the gap that one more ply can


class ReviewPass:
    """Work on some actions that can be cancelled, and then goes on from where it stopped."""

    def __init__(self, jobs: Iterable[Callable[[Engine, Cancel], Finding]]) -> None:
        self._jobs = list(jobs)
        self._found: dict[int, Finding] = {}

    def __len__(self) -> int:
        return len(self._jobs)

    @property
    def found(self) -> list[Finding]:
        """The findings so far, in the order of play."""
        return [self._found[index] for index in range(len(self)) if index in self._found]

    def run(
        self,
        engine: Engine,
        cancel: Cancel | None = None,
        threads: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> list[Finding]:
        """Return every finding, telling `progress` the share done. Raises `SearchCancelled`."""
        stop = cancel or Cancel()

        def work(index: int) -> None:
            if stop.is_set():
                raise SearchCancelled("the review was cancelled")
            self._found[index] = self._jobs[index](engine, stop)

        waiting = [index for index in range(len(self)) if index not in self._found]
        with ThreadPool(threads or os.cpu_count(), "gammonry-review") as pool:
            try:
                for _ in pool.results(work, waiting):
                    if progress:
                        progress(len(self._found) / len(self))
            except BaseException:
                stop.set()  # or leaving would wait for the searches that have begun
                raise
        return self.found


def first_pass(
    events: Iterable[Event], attempts: Attempts | None = None, ply: int = FIRST_PLY
) -> ReviewPass:
    """A pass that makes a finding for every event."""
    return ReviewPass(partial(_examine, event, attempts or {}, ply) for event in events)


def second_pass(findings: Iterable[Finding], ply: int = SECOND_PLY) -> ReviewPass:
    """A pass over the close calls and apparent errors that were searched less deep."""
    return ReviewPass(partial(_deepen, each, ply) for each in findings if _is_doubtful(each, ply))


def _examine(event: Event, attempts: Attempts, ply: int, engine: Engine, cancel: Cancel) -> Finding:
    action, state = event.action, event.before
    luck = decision = None
    if isinstance(action, OpeningThrow | Throw):
        luck = luck_of(engine, event.after, opening=isinstance(action, OpeningThrow))
    if (choice := choice_in(state, action)) is not None:
        judgement = _judged(engine, state, choice, ply, cancel)
        chance = chance_after(judgement, action.by)
        automatic = isinstance(action, Move) and action.automatic
        decision = Decision(event.seq, state.game, action.by, judgement, chance, automatic)
        first = choice_in(state, attempts[event.seq]) if event.seq in attempts else None
        if first is not None and first != choice:
            judgement = _judged(engine, state, first, ply, cancel)
            decision = replace(decision, judgement=judgement, automatic=False, retried=True)
    return Finding(event, decision, luck)


def _judged(
    engine: Engine, state: MatchState, choice: Choice, ply: int, cancel: Cancel
) -> Judgement:
    assert state.to_act is not None
    situation = state.situation(bottom=state.to_act)
    assert situation
    ask = partial(judge, engine, situation, choice, cancel=cancel)
    if choice is CubeChoice.NO_DOUBLE and ply > 1:
        shallow = ask(ply=1)
        assert shallow.cube
        if shallow.cube.no_double - shallow.cube.doubled > _FAR_FROM_DOUBLING:
            return shallow
    return ask(ply=ply)


def _deepen(finding: Finding, ply: int, engine: Engine, cancel: Cancel) -> Finding:
    assert finding.decision
    first = finding.decision.judgement
    again = judge(
        engine,
        first.situation,
        first.played,
        ply=ply,
        breadth=_STUDIED_PLAYS if first.mark else 1,
        cancel=cancel,
    )
    return replace(finding, decision=finding.decision.rejudged(again))


def _is_doubtful(finding: Finding, ply: int) -> bool:
    if not (finding.decision and finding.decision.is_choice):
        return False
    judgement = finding.decision.judgement
    if judgement.trials or judgement.ply >= ply or not judgement.counted:
        return False
    if ply == DEEP and not judgement.can_roll_out:  # A search would give the double's figure.
        return False
    (_, best), (_, second), *_ = judgement.options
    close = _CLOSE_PLAYS if judgement.kind is Kind.PLAY else _CLOSE_CUBE
    close *= _DEEP_REACH if ply == DEEP else 1
    return judgement.millipoints > 0 or best - second < close
