"""Each level's PR, its margin over the level below, and how long Expert thinks."""

import itertools
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmarks.common import Row
from gammonry import Engine, Roll
from gammonry.engine import Cancel
from gammonry.engine.levels import Level
from gammonry.live.computer import decide
from gammonry.rules import MatchState, Phase, Terms, advance
from gammonry.rules.actions import Action, Double, Drop, Move, OpeningThrow, Throw

_AIMS = {Level.BEGINNER: 25, Level.MEDIUM: 13, Level.HARD: 6}
_JUDGED_GAMES = 100
_JUDGED_EXPERT_GAMES = 15
_TIMED_GAMES = 60
_DUEL_PAIRS = 1000
_MATCH = Terms(length=7)
_ONE_GAME = Terms(single_game=True)


@dataclass
class _Game:
    decisions: list[tuple[MatchState, Action | None]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)


def measure() -> Iterator[Row]:
    engine = Engine(threads=1)
    engine.warm_up()
    for level in Level:
        count = _JUDGED_EXPERT_GAMES if level is Level.EXPERT else _JUDGED_GAMES
        yield _pr(engine, level, _match_games(engine, level, count))
    for lower, higher in itertools.pairwise(Level):
        yield _duel(engine, higher, lower)


def measure_expert() -> Iterator[Row]:
    engine = Engine()
    engine.warm_up()
    games = _match_games(engine, Level.EXPERT, _TIMED_GAMES)
    times = [1000 * seconds for game in games for seconds in game.seconds]
    median, worst = statistics.median(times), max(times)
    yield Row(
        f"Expert's time to decide, {len(times):,} decisions",
        f"median {median:.0f} ms, worst {worst:.0f} ms",
        "under 100 and 500 ms",
        median < 100 and worst < 500,
    )


def _match_games(engine: Engine, level: Level, count: int) -> list[_Game]:
    """A level against itself, in one match after another."""
    games, state = [_Game() for _ in range(count)], MatchState(_MATCH)
    for seed, game in enumerate(games):
        state = _play(engine, (level, level), state, seed, game)
        state = state if state.winner is None else MatchState(_MATCH)
    return games


def _play(
    engine: Engine, levels: tuple[Level, Level], state: MatchState, seed: int, game: _Game
) -> MatchState:
    """Play the next game to its end."""
    dice = random.Random(seed)
    state = advance(state, OpeningThrow(seed % 2, Roll(*dice.sample(range(1, 7), 2))))
    while (player := state.to_act) is not None:
        action = None
        if state.phase is not Phase.ROLL or state.may_double:
            started = time.perf_counter()
            action = decide(engine, Cancel(), state, level=levels[player], may_resign=False)
            game.seconds.append(time.perf_counter() - started)
            game.decisions.append((state, action))
        state = advance(
            state, action or Throw(player, Roll(dice.randint(1, 6), dice.randint(1, 6)))
        )
    return state


def _pr(engine: Engine, level: Level, games: list[_Game]) -> Row:
    """By XG's counting, and judged by our own engine: one ply deeper than the level, at least."""
    ply = 3 if level is Level.EXPERT else 2
    losses = [
        loss
        for game in games
        for state, action in game.decisions
        if (loss := _loss(engine, ply, state, action)) is not None
    ]
    pr, error = 500 * statistics.fmean(losses), 500 * _standard_error(losses)
    row = Row(f"{level.value.title()}: PR at {ply}-ply", f"{pr:.1f} ± {error:.1f}")
    aim = _AIMS.get(level)
    return row._replace(target=f"about {aim}", met=abs(pr / aim - 1) < 0.15) if aim else row


def _loss(engine: Engine, ply: int, state: MatchState, action: Action | None) -> float | None:
    """None for a decision too plain to count."""
    position, cube, score = state.position, state.cube, state.score
    if state.roll and isinstance(action, Move):
        played, shallow = advance(state, action).position, engine.plays(position, state.roll, ply=0)
        if len(shallow) < 2:
            return None
        for breadth in (1, 4, len(shallow)):  # until the play that was made is searched in full
            choices = engine.plays(
                position, state.roll, cube=cube, score=score, ply=ply, breadth=breadth
            )
            made = next(each for each in choices if each.position == played)
            if made.ply == ply:
                break
        best = choices.best.equity
        return best - made.equity if best - choices[-1].equity >= 0.001 else None
    decision = engine.cube(position, cube=cube, score=score, ply=ply)
    if state.doubled:
        answered = decision.double_pass if isinstance(action, Drop) else decision.double_take
        return answered - decision.doubled
    if isinstance(action, Double):
        return decision.equity - decision.doubled
    gain = decision.doubled - decision.no_double
    return None if gain <= -0.2 or abs(gain) < 1e-9 else decision.equity - decision.no_double


def _duel(engine: Engine, higher: Level, lower: Level) -> Row:
    """Money games with the cube, each played twice with the same dice and the seats swapped."""
    margins = []
    for seed in range(_DUEL_PAIRS):
        first, second = (
            _play(engine, levels, MatchState(_ONE_GAME), seed, _Game()).points
            for levels in ((higher, lower), (lower, higher))
        )
        margins.append((first[0] - first[1] + second[1] - second[0]) / 2)
    margin, error = statistics.fmean(margins), _standard_error(margins)
    return Row(
        f"{higher.value.title()} against {lower.value.title()}, {2 * _DUEL_PAIRS:,} games",
        f"{margin:+.2f} ± {error:.2f} points a game",
        "ahead by two standard errors",
        margin > 2 * error,
    )


def _standard_error(values: list[float]) -> float:
    return float(statistics.stdev(values) / len(values) ** 0.5)
