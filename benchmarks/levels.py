"""The PR of each level and of other strengths, each level's margin, and how long Expert thinks."""

import itertools
import statistics
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.common import Row
from gammonry import Engine
from gammonry.analysis import Kind
from gammonry.analysis.judge import judge
from gammonry.analysis.passes import FIRST_PLY, first_pass, second_pass
from gammonry.analysis.phases import phase_of
from gammonry.analysis.sparring.calibration import cube_blur, play_blur
from gammonry.analysis.sparring.errors import Floats
from gammonry.analysis.sparring.expectation import expected_of_cube, expected_of_play
from gammonry.analysis.sparring.games import play_match
from gammonry.analysis.sparring.player import plays_seen
from gammonry.analysis.sparring.style import Style, style_of
from gammonry.engine.levels import Level
from gammonry.rules import Event, MatchState, Phase, Terms
from gammonry.rules.choices import choice_in

_STRENGTHS = 2, 6, 12, 25, 30
_PLAYED_MATCHES, _REVIEWED_MATCHES = 20, 4
_WEAK = 5  # From this PR on, what the second pass adds is too small a share to matter.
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


def strength(engine: Engine, pr: float) -> Row:
    """A style against itself, as the review measures it.

    Which errors happen to be drawn is most of the noise in a PR. So the PR is taken as the loss to
    expect of each decision, which is the same on average, and what the review adds by looking
    deeper. That costs a minute a match, and is measured on fewer.
    """
    style, reviewed = Style(pr), _REVIEWED_MATCHES if pr < _WEAK else 1
    seeds = range(round(100 * pr), round(100 * pr) + _PLAYED_MATCHES)
    played = (play_match(engine, _MATCH, (style, style), seed, ply=FIRST_PLY) for seed in seeds)
    matches = [[event for event in match if _is_decision(event.before)] for match in played]
    sums = np.array([sum(_as_seen(engine, style, event) for event in each) for each in matches])
    made, expected, counts = sums.T
    seen = expected.sum() / counts.sum()
    added = np.array([more for each in matches[:reviewed] for more in _added(engine, each)])
    fair, raw = 500 * (seen + added.mean()), 500 * (made.sum() / counts.sum() + added.mean())
    errors = (
        np.linalg.norm(expected - seen * counts) / counts.sum(),
        added.std() / len(added) ** 0.5,
    )
    return Row(
        f"PR {pr}, {counts.sum():,.0f} decisions",
        f"{fair:.2f} ± {500 * np.hypot(*errors):.2f}, of which the review's second pass adds "
        f"{500 * added.mean():.2f}; {raw:.2f} with the luck of the draw",
        "within 10 %",
        bool(abs(fair / pr - 1) <= 0.1),
    )


def _as_seen(engine: Engine, style: Style, event: Event) -> Floats:
    """Return the loss as the player saw it, the loss to expect, and the decisions counted."""
    state, choice = event.before, choice_in(event.before, event.action)
    situation = state.situation(event.action.by)
    assert situation
    if choice is None:
        return np.zeros(3)
    judgement = judge(engine, situation, choice, ply=FIRST_PLY)
    if judgement.kind is Kind.PLAY:
        blur = play_blur(style, phase_of(state.position), state.terms)
        expected = expected_of_play(state, plays_seen(engine, state, style, ply=FIRST_PLY), blur)
    else:
        assert judgement.cube
        expected = expected_of_cube(state, judgement.cube, cube_blur(style))
    return np.array([judgement.loss * judgement.counted, *expected])


def _added(engine: Engine, events: list[Event]) -> Iterator[float]:
    """Yield how much more each counted decision loses after the second pass than before it."""
    found = first_pass(events).run(engine, threads=1)
    deeper = {each.event.seq: each for each in second_pass(found).run(engine, threads=1)}
    for first in found:
        before, after = first.decision, deeper.get(first.event.seq, first).decision
        if before and after and after.counted:
            yield after.loss - before.loss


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
