"""A rollout, to and from its row. The JSON and the states' values are in users' databases."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

from gammonry.analysis.rollouts import RolloutSettings, RolloutVerdict
from gammonry.engine import Rollout
from gammonry.engine.rollout import Sums, result_of
from gammonry.formats import parse_id
from gammonry.rules import Play, Situation, play_unchecked


class RolloutState(StrEnum):
    WAITING = "waiting"
    """It is in the queue, and may be running."""
    PAUSED = "paused"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class RolloutPlan:
    situation: Situation
    plays: tuple[Play, ...]
    """Empty before the roll."""
    settings: RolloutSettings
    match_id: str | None = None
    """The match from whose review it was asked for, which may since have been deleted."""
    is_bulk: bool = False
    """Nobody is watching it, so it waits for those that were asked for one by one."""

    @property
    def lines(self) -> int:
        """The number of alternatives."""
        return len(self.plays) if self.situation.roll else 1 + self.situation.may_double

    def result(self, sums: Sums) -> Rollout:
        ply = max(sums.ply, self.settings.ply)  # It is never played less deeply than was asked.
        return result_of(self.plays or [None] * self.lines, sums._replace(ply=ply))


@dataclass(frozen=True, slots=True)
class KeptRollout:
    number: int
    owner: int
    plan: RolloutPlan
    state: RolloutState
    result: Rollout | None
    """The trials so far."""
    network: str | None
    """The network that played them."""
    seconds: float
    """The time that they took."""
    verdict: RolloutVerdict | None
    """The result when it last stopped, if that was sound. It stands while more trials are made."""

    @property
    def done(self) -> int:
        return self.result.trials if self.result else 0

    @classmethod
    def from_row(cls, row: Any) -> Self:
        situation = parse_id(row.xgid)
        plays = tuple(play_unchecked(situation.position, each)[0] for each in json.loads(row.plays))
        settings = RolloutSettings(*(getattr(row, each.name) for each in fields(RolloutSettings)))
        plan = RolloutPlan(situation, plays, settings, row.match_id, row.is_bulk)
        result, verdict = plan.result(Sums(*json.loads(row.sums))) if row.sums else None, None
        if row.verdict:
            network, sums = json.loads(row.verdict)
            verdict = RolloutVerdict(plan.result(Sums(*sums)), settings, network)
        state = RolloutState(row.state)
        return cls(row.number, row.owner, plan, state, result, row.network, row.seconds, verdict)


def write_plays(plays: Sequence[Play]) -> str:
    return json.dumps([[(step.start, step.end) for step in play.steps] for play in plays])
