"""The bare network's error in each kind of position, against its own rollouts, worst first."""

import statistics
from collections.abc import Iterator
from random import Random

from benchmarks.common import Row
from gammonry import Engine, Position, Score, Situation, xgid
from gammonry.engine.boards import position_of
from gammonry.training.blind_spots import USUAL
from gammonry.training.starts import KINDS, starting_board

_POSITIONS, _TRIALS, _PLY = 100, 144, 1
_RACES, _RACE_TRIALS = 400, 144
_ONLY_THE_WIN = Score((1, 1))


def measure(share: float) -> Iterator[Row]:
    engine, rows = Engine(0), {}
    for kind in KINDS:
        errors, noise = {}, []
        for position in positions_of(engine, kind)[: max(round(share * _POSITIONS), 2)]:
            (line,) = engine.rollout(position, cube=None, trials=_TRIALS, ply=_PLY).lines
            errors[position] = abs(engine.cube(position, cube=None).no_double - line.equity)
            noise.append(line.standard_error)
        mean, worst = statistics.fmean(errors.values()), max(errors, key=errors.__getitem__)
        margin = 1.96 * statistics.stdev(errors.values()) / len(errors) ** 0.5
        rows[mean] = Row(
            f"Mean equity error in {len(errors)} positions: {kind}",
            f"{mean:.3f} ± {margin:.3f} (95 %), "
            f"with a rollout's standard error at {statistics.fmean(noise):.3f}; "
            f"at worst {errors[worst]:.2f}, in `{xgid(Situation(worst))}`",
            "under 0.04",
            mean < 0.04,
        )
    yield from (rows[mean] for mean in sorted(rows, reverse=True))


def measure_races() -> Iterator[Row]:
    """Races of any shape that are still in doubt. The rollouts end in the exact tables."""
    engine, random, errors = Engine(0), Random("races"), list[float]()
    while len(errors) < _RACES:
        position = position_of(starting_board("race", random))
        win = engine.cube(position).chances.win
        if 0.05 < win < 0.95 and any(position.mover[7:] + position.opponent[7:]):
            rollout = engine.rollout(position, cube=None, score=_ONLY_THE_WIN, trials=_RACE_TRIALS)
            errors.append(100 * abs(win - rollout.lines[0].chances.win))
    yield Row(
        f"Error in the winning chance, {_RACES} races",
        f"{statistics.fmean(errors):.2f} percentage points, and {max(errors):.2f} at worst",
        "at most 1.5",
        max(errors) <= 1.5,
    )


def positions_of(engine: Engine, kind: str) -> list[Position]:
    """Starts of this kind, played on for a few turns."""
    random, found = Random(kind), list[Position]()
    while len(found) < _POSITIONS:
        position = position_of(starting_board(kind, random))
        for _ in range(random.randrange(40 if kind == USUAL else 6)):
            if not position.is_over:
                roll = random.randint(1, 6), random.randint(1, 6)
                choices = engine.plays(position, roll, cube=None)
                position = choices.best.position if choices else position.swapped()
        if not position.is_over and position.is_race == (kind == "race") and position not in found:
            found.append(position)
    return found
