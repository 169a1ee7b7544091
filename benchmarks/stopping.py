"""How often a rollout that calls a decision clear is wrong.

One test has an exact answer: endings so short that a search reaches the table or the game's end on
every line. The other has positions with contact, where the judge is a rollout with deeper play.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice, product, starmap

from benchmarks.common import Row
from benchmarks.judge import CubeAnswer
from benchmarks.kinds import positions_of
from gammonry import Engine, Position, Rollout
from gammonry.training.starts import KINDS

_ENDINGS, _SEEDS = 100, 20
_OF_A_KIND, _DEEPER_TRIALS = 4, 144
_CLOSE_ENDING, _CLOSE = 0.002, 0.15
_EXACT_PLY = 4


def measure(share: float) -> Iterator[Row]:
    engine, clear, wrong = Engine(), 0, 0
    endings = list(islice(close_endings(engine), round(share * _ENDINGS)))
    for position, exact in endings:
        for seed in range(_SEEDS):
            result = engine.rollout(position, seed=seed)
            clear += result.is_clear
            wrong += result.is_clear and answer_of(result) != exact
    yield Row(
        f"{_SEEDS} rollouts each of {len(endings)} exact cube actions within {_CLOSE_ENDING}",
        f"{clear:,} were called clear, and {wrong} of those were wrong",
        "under 1 %",
        wrong < clear / 100,
    )
    yield _with_contact(engine, max(round(share * _OF_A_KIND), 1))


def close_endings(engine: Engine) -> Iterator[tuple[Position, CubeAnswer]]:
    """Yield bear-offs with more checkers than the two-sided table has, and their right actions.

    Every roll can take a checker off, so two rolls each reach that table.
    """
    boards = (each for n in (7, 8) for each in combinations_with_replacement((1, 2, 3), n))
    sides = [" ".join(f"{p}:{n}" for p, n in Counter(each).items()) for each in boards]
    for position in starmap(Position.parse, product(sides, sides)):
        if _margin(engine, position, 1) < _CLOSE_ENDING:
            exact = engine.cube(position, ply=_EXACT_PLY)
            yield position, CubeAnswer.of(exact.no_double, exact.double_take)


def answer_of(result: Rollout) -> CubeAnswer:
    return CubeAnswer.of(*(line.equity for line in result.lines))


def _with_contact(engine: Engine, count: int) -> Row:
    asked = clear = wrong = 0
    for kind in (each for each in KINDS if each != "race"):
        close = (each for each in positions_of(engine, kind) if _margin(engine, each, 2) < _CLOSE)
        for position in islice(close, count):
            asked += 1
            if (result := engine.rollout(position)).is_clear:
                deeper = engine.rollout(position, ply=2, trials=_DEEPER_TRIALS, seed=1)
                clear, wrong = clear + 1, wrong + (answer_of(result) != answer_of(deeper))
    return Row(
        f"Default rollouts of {asked} cube actions with contact, within {_CLOSE} by search",
        f"{clear} were called clear, and a 2-ply rollout disagreed with {wrong}",
        "under 5 %",
        wrong < clear / 20,
    )


def _margin(engine: Engine, position: Position, ply: int) -> float:
    """Return how near the double, or else the take, is to going the other way."""
    cube = engine.cube(position, ply=ply)
    return min(abs(min(cube.double_take, 1) - cube.no_double), abs(cube.double_take - 1))
