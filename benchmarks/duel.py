"""Our engine against the real GNU Backgammon, each at 0-ply.

Every set of dice is played twice, with the seats changed. The luck of each roll, which is 0 on
average whoever judges it, is then taken out of the result.
"""

import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from benchmarks.common import Row
from benchmarks.opponent import opponent
from gammonry import Engine, Situation
from gammonry.analysis.luck import luck_of
from gammonry.live.dice import next_throw, seeded_dice
from gammonry.live.external import answer_to
from gammonry.rules import MatchState, Phase, Terms, advance
from gammonry.rules.actions import Action, Double, Drop, Move, Take

Ask = Callable[[Situation], str]

_GAMES, _MATCHES = 10_000, 1000


def measure() -> Iterator[Row]:
    judge = Engine(0, 1)
    ours = partial(answer_to, judge)
    with opponent() as theirs:
        mean, margin = _duel(Terms(single_game=True), _GAMES, ours, theirs, judge)
        yield Row(
            f"Against GNU Backgammon, {_GAMES:,} money games",
            f"{mean:+.4f} ± {margin:.4f} points a game (95 %)",
            "lower end above -0.01",
            mean - margin > -0.01,
        )
        mean, margin = _duel(Terms(7), _MATCHES, ours, theirs, judge)
        won = f"{50 + 100 * mean:.1f} ± {100 * margin:.1f} % won (95 %)"
        yield Row(f"Against GNU Backgammon, {_MATCHES:,} seven-point matches", won)


def _duel(terms: Terms, count: int, ours: Ask, theirs: Ask, judge: Engine) -> tuple[float, float]:
    pairs = [
        (_play(terms, seed, (ours, theirs), judge) - _play(terms, seed, (theirs, ours), judge)) / 2
        for seed in range(count // 2)
    ]
    return statistics.fmean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5


def _play(terms: Terms, seed: int, seats: Sequence[Ask], judge: Engine) -> float:
    """The first seat's result less its luck: in points, or in match-winning chance above half."""
    state, luck, throws = MatchState(terms), 0.0, 0
    while state.phase is not Phase.OVER:
        if action := _decision(state, seats):
            state = advance(state, action)
            continue
        is_opening = state.phase is Phase.OPENING
        throws = 1000 * (state.game + 1) if is_opening else throws + 1  # each game has its own dice
        state = advance(state, next_throw(state, seeded_dice(seed)(throws)))
        luck += luck_of(judge, state, opening=is_opening).worth * (-1 if state.turn else 1)
    if terms.length:
        return (-0.5 if state.winner else 0.5) - luck
    return state.points[0] - state.points[1] - luck


def _decision(state: MatchState, seats: Sequence[Ask]) -> Action | None:
    """None when it is time to throw."""
    me, situation = state.to_act, state.situation(0)
    if me is None or situation is None or (state.phase is Phase.ROLL and not state.may_double):
        return None
    answer = seats[me](situation)
    if state.roll:
        steps = re.findall(r"(\d+)/(\d+)", answer.replace("bar", "25").replace("off", "0"))
        return Move(me, tuple((int(start), int(end)) for start, end in steps))
    # A side that is too good says "roll", and one that has had enough may resign; it plays on.
    if state.doubled:
        return Take(me) if {"take": True, "drop": False}[answer] else Drop(me)
    return Double(me) if answer == "double" else None
