"""Rollouts with figures of a test's choosing, so that no test leans on a close call."""

from gammonry.analysis.rollouts import RolloutSettings
from gammonry.engine.rollout import Sums
from gammonry.rules import Position, Score, Situation
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.rollouts import changes, queueing
from gammonry.store.rollouts.records import RolloutPlan
from tests.support.reviews import claim

OPENING_31 = Situation(Position.opening(), "31", score=Score((5, 5)))
"""The first decision of `short_game`, in a match to 5."""
OUTSIDE_PRIME = Position.parse("18:1 17:1 16:1 14:2 13:2 12:2 11:2 10:2 9:2", "22:1 3:3 2:5 1:6")
"""A big pass that is barely too good to double, and hard to play."""
VINDICATION = {"6/3 6/5": 0.3, "8/5 6/5": 0.2}
"""Figures by which that game's blunder is the best play."""


def plan(situation, plays=(), is_bulk=False, **settings):
    parsed = tuple(situation.position.parse_play(each, situation.roll) for each in plays)
    return RolloutPlan(situation, parsed, RolloutSettings(**settings), is_bulk=is_bulk)


def keep_rollout(store, situation, equities, owner=0, made=1296, **settings):
    """`equities` are by play or, before the roll, those of no double and of double, take."""
    asked = plan(situation, equities if situation.roll else (), **settings)
    (kept,) = store.run(queueing.add, owner, [asked])
    means = list(equities.values() if situation.roll else equities)
    figures = [[made * each for each in (0.5, 0.1, 0.0, 0.1, 0.0, mean)] for mean in means]
    # The variance of each is 0.1296, so that 1,296 trials have a standard error of 0.010.
    products = [
        [made * (a * b + 0.1296 * (i == j)) for i, a in enumerate(means)]
        for j, b in enumerate(means)
    ]
    lease = claim(store, JobKind.ROLLOUT, JobKind.BACKGROUND_ROLLOUT)
    store.run(changes.save, lease, kept.number, asked.result(Sums(made, figures, products)), 2.0)
    store.run(queue.release, lease)
    store.run(queueing.end_turn, owner)
    return kept.number
