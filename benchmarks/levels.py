"""The PR of each level and of other strengths, each level's margin, and how long Expert thinks."""

import itertools
import statistics
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.common import Row
from gammonry import Engine
from gammonry.analysis import Kind
from gammonry.analysis.passes import FIRST_PLY, QUICK_SECOND_PLY, first_pass, second_pass
from gammonry.analysis.phases import phase_of
from gammonry.analysis.sparring.calibration import cube_blur, play_blur
from gammonry.analysis.sparring.errors import Floats
from gammonry.analysis.sparring.expectation import expected_of_cube, expected_of_play
from gammonry.analysis.sparring.games import play_match
from gammonry.analysis.sparring.player import plays_seen
from gammonry.analysis.sparring.style import Style, style_of
from gammonry.engine.levels import Level
from gammonry.rules import Event, MatchState, Phase, Terms

_STRENGTHS = 2, 6, 12, 25, 30
_JUDGED_MATCHES = 4
_TIMED_MATCHES = 12
_DUEL_PAIRS = 1000
_MATCH = Terms(length=7)
_ONE_GAME = Terms(single_game=True)


def measure() -> Iterator[Row]:
    engine = Engine(threads=1)
    for pr in _STRENGTHS:
        yield strength(engine, pr)
    # The duels are at 0-ply, where Deep is Expert.
    for lower, higher in itertools.pairwise(each for each in Level if each is not Level.DEEP):
        yield _duel(engine, higher, lower)


def measure_expert() -> Iterator[Row]:
    engine, expert = Engine(), style_of(Level.EXPERT)
    engine.warm_up()
    times = []
    for seed in range(_TIMED_MATCHES):
        started = time.perf_counter()
        for event in play_match(engine, _MATCH, (expert, expert), seed, ply=FIRST_PLY):
            if _is_decision(event.before):
                times.append(1000 * (time.perf_counter() - started))
            started = time.perf_counter()
    median, worst = statistics.median(times), max(times)
    yield Row(
        f"Expert's time to decide, {len(times):,} decisions",
        f"median {median:.0f} ms, worst {worst:.0f} ms",
        "under 100 and 500 ms",
        median < 100 and worst < 500,
    )


def strength(engine: Engine, pr: float, matches: int = _JUDGED_MATCHES) -> Row:
    """A style against itself, as the review measures it.

    Which errors happen to be drawn is most of the noise in a PR. So the luck of that draw, which is
    0 on average, is taken out: it is the loss as the player saw it, less the loss to expect.
    """
    style, games = Style(pr), []
    for seed in range(matches):
        events = play_match(engine, _MATCH, (style, style), round(100 * pr) + seed, ply=FIRST_PLY)
        for _, game in itertools.groupby(events, lambda event: event.after.game):
            games.append(_game_sums(engine, style, [e for e in game if _is_decision(e.before)]))
    lost, luck, counts = np.array(games).T
    raw, fair = 500 * lost.sum() / counts.sum(), 500 * (lost - luck).sum() / counts.sum()
    error = np.linalg.norm(500 * (lost - luck) - fair * counts) / counts.sum()
    return Row(
        f"PR {pr}, {counts.sum():,.0f} decisions",
        f"{fair:.2f} ± {error:.2f}; {raw:.2f} with the luck of the draw",
        "within 10 %",
        bool(abs(fair / pr - 1) <= 0.1),
    )


def _game_sums(engine: Engine, style: Style, events: list[Event]) -> Floats:
    found = first_pass(events).run(engine, threads=1)
    deeper = {
        each.event.seq: each for each in second_pass(found, QUICK_SECOND_PLY).run(engine, threads=1)
    }
    sums = np.zeros(3)
    for first in found:
        seen, final = first.decision, deeper.get(first.event.seq, first).decision
        assert seen
        assert final
        state, loss = first.event.before, seen.loss
        if seen.judgement.kind is Kind.PLAY:
            choices = plays_seen(engine, state, style, ply=FIRST_PLY)
            blur = play_blur(style, phase_of(state.position), state.terms)
            expected = expected_of_play(state, choices, blur)[0]
            made = (each.equity for each in choices if each.play == seen.played)
            loss = choices.best.equity - next(made) if choices else 0
        else:
            assert seen.judgement.cube
            expected = expected_of_cube(state, seen.judgement.cube, cube_blur(style))[0]
        sums += final.loss * final.counted, loss - expected, final.counted
    return sums


def _is_decision(state: MatchState) -> bool:
    return state.phase in (Phase.PLAY, Phase.TAKE) or state.may_double


def _duel(engine: Engine, higher: Level, lower: Level) -> Row:
    """Money games at 0-ply, each played twice with the same dice and the seats swapped."""
    margins, styles = [], (style_of(higher), style_of(lower))
    for seed in range(_DUEL_PAIRS):
        first, second = (
            list(play_match(engine, _ONE_GAME, seated, seed))[-1].after.points
            for seated in (styles, styles[::-1])
        )
        margins.append((first[0] - first[1] + second[1] - second[0]) / 2)
    margin, error = statistics.fmean(margins), statistics.stdev(margins) / len(margins) ** 0.5
    return Row(
        f"{higher.value.title()} against {lower.value.title()}, {2 * _DUEL_PAIRS:,} games",
        f"{margin:+.2f} ± {error:.2f} points a game",
        "ahead by two standard errors",
        margin > 2 * error,
    )
