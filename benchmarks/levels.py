"""Each level's PR, its margin over the level below, and how long Expert thinks."""

import itertools
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmarks.common import Row
from gammonry import Engine, Roll
from gammonry.analysis import Judgement, judge
from gammonry.analysis.passes import choice_in
from gammonry.engine import Cancel
from gammonry.engine.levels import Level
from gammonry.live.computer import decide
from gammonry.rules import MatchState, Phase, Terms, advance
from gammonry.rules.actions import Action, OpeningThrow, Throw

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
    judged = (_judged(engine, ply, *decision) for game in games for decision in game.decisions)
    losses = [each.loss for each in judged if each.counted]
    pr, error = 500 * statistics.fmean(losses), 500 * _standard_error(losses)
    row = Row(f"{level.value.title()}: PR at {ply}-ply", f"{pr:.1f} ± {error:.1f}")
    aim = _AIMS.get(level)
    return row._replace(target=f"about {aim}", met=abs(pr / aim - 1) < 0.15) if aim else row


def _judged(engine: Engine, ply: int, state: MatchState, action: Action | None) -> Judgement:
    situation, choice = state.situation(state.turn), choice_in(state, action)
    assert situation
    assert choice is not None
    return judge(engine, situation, choice, ply=ply)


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
