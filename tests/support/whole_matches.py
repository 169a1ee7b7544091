"""Whole matches of random actions of every kind, and damage to do to their files."""

import random

from hypothesis import strategies as st

from gammonry.rules import MatchState, Phase, Result, advance
from gammonry.rules.actions import (
    Accept,
    Beaver,
    Decline,
    Double,
    Drop,
    Resign,
    Take,
    Throw,
    Undo,
)
from tests.support.matches import random_action


def lively_actions(terms, seed, games=3, start=()):
    """With doubles, beavers, undos and resignations, until the match or so many games are over."""
    chance, state, actions = random.Random(seed), MatchState(terms), []
    while state.winner is None and not (state.end and state.game >= games):
        actions.append(start[len(actions)] if len(actions) < len(start) else _next(state, chance))
        state = advance(state, actions[-1])
    return tuple(actions)


def _next(state, chance):
    by, luck = state.to_act, chance.random()
    if state.phase is Phase.TAKE:
        if state.may_beaver and luck < 0.6:
            return Beaver(by)
        return Drop(by) if luck > 0.85 else Take(by)
    if state.phase is Phase.ACCEPT:
        return Accept(by) if luck < 0.5 else Decline(by)
    if state.may_double and state.cube.value < 8 and luck < 0.05:
        return Double(by)
    if state.may_resign and luck > 0.99:
        return Resign(chance.randrange(2), chance.choice(list(Result)))
    if by is not None and state.may_undo(by) and 0.5 < luck < 0.52:
        return Undo(by)
    if state.phase is Phase.ROLL and state.replay_due:
        return Throw(by, state.replay_due, state.next_origin)
    return random_action(state, chance)


@st.composite
def damaged(draw, data, pieces):
    """The bytes with a few stretches cut out, overwritten by one of `pieces`, or repeated."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    for _ in range(chance.randint(1, 3)):
        at, piece = chance.randrange(len(data) + 1), chance.choice(pieces)
        end = at + chance.choice([1, 2, 4, 9, 40])
        data = chance.choice(
            [
                data[:at],
                data[:at] + data[end:],
                data[:end] + data[at:],
                data[:at] + piece + data[at:],
                *[data[:at] + piece + data[at + len(piece) :]] * 3,
            ]
        )
    return data
