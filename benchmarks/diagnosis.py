"""How often a diagnosis finds a planted fault, and how often it names a habit that is not there.

Playing afresh for each player would take hours. So each kind of player plays a pool of matches,
and a player is 20 different ones of them. A match drawn twice would make chance look like a habit.
"""

import random
from collections.abc import Iterator
from statistics import mean

from benchmarks.common import Row
from benchmarks.faults import FAULTS, Player, matches_of
from gammonry import Engine
from gammonry.analysis.diagnosis.costs import habit_costs, named_habits
from gammonry.analysis.diagnosis.sample import Sample
from gammonry.analysis.habits import Habit
from gammonry.analysis.sparring.style import Style

_MATCHES, _PLAYERS = 20, 1000
_SOUND_POOL, _FAULTY_POOL = 120, 60
_SOUND_PRS = 4, 9, 18
_SOUND_SEED = 100  # The threshold was chosen on other pools, from seeds 0 to 2.


def measure() -> Iterator[Row]:
    engine = Engine(threads=1)
    for seed, pr in enumerate(_SOUND_PRS, _SOUND_SEED):
        confirmed, shown = _diagnoses(matches_of(engine, Player(Style(pr)), _SOUND_POOL, seed))
        share = mean(map(bool, confirmed))
        measured = f"{share:.1%}; named or suspected in {mean(map(bool, shown)):.0%}"
        yield Row(f"No fault, PR {pr}: a habit is named", measured, "under 5%", share < 0.05)
    for seed, (name, player) in enumerate(FAULTS.items(), len(_SOUND_PRS)):
        pool = matches_of(engine, player, _FAULTY_POOL, seed)
        confirmed, shown = _diagnoses(pool)
        share = mean(bool(each & player.expected) for each in confirmed)
        suspected = mean(bool(each & player.expected) for each in shown)
        others = mean(bool(each - player.expected) for each in confirmed)
        whole = Sample.joined(pool)
        errors = max(whole.showing(each).sum() for each in player.expected) * _MATCHES / len(pool)
        yield Row(
            f"A player of PR {whole.pr:.1f} who {name}, {errors:.1f} times in {_MATCHES} matches",
            f"{share:.0%}; named or suspected in {suspected:.0%}; another named in {others:.0%}",
            "80%",
            share >= 0.8,
        )


def _diagnoses(pool: list[Sample]) -> tuple[list[set[Habit]], list[set[Habit]]]:
    """Return each player's confirmed habits, and all that the page would show."""
    chance = random.Random(0)
    players = (Sample.joined(chance.sample(pool, _MATCHES)) for _ in range(_PLAYERS))
    named = [named_habits(each, habit_costs(each)) for each in players]
    confirmed = [{cost.habit for cost in costs if cost.is_confirmed} for costs in named]
    return confirmed, [{cost.habit for cost in costs} for costs in named]
