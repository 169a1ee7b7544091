"""Where the dice come from. A source is told how many throws came before, and nothing else."""

import random
import secrets
from collections.abc import Callable, Iterator

from gammonry.rules import BLACK, WHITE, MatchState, Phase, Roll
from gammonry.rules.actions import OpeningThrow, Origin, Throw
from gammonry.rules.dice import FACES

DiceSource = Callable[[int], Iterator[int]]
"""From the number of a fresh throw in its match to as many single dice as that throw needs."""


def secure_dice(_throw: int) -> Iterator[int]:
    """Dice from the operating system's secure randomness, drawn at the moment of the throw."""
    while True:
        yield secrets.choice(FACES)


def seeded_dice(seed: int) -> DiceSource:
    """The same throws in every match, whatever is played and however often the server restarts."""

    def dice(throw: int) -> Iterator[int]:
        chance = random.Random(f"{seed}:{throw}")
        while True:
            yield 1 + int(6 * chance.random())  # only random() is stable across Python versions

    return dice


def next_throw(state: MatchState, dice: Iterator[int]) -> OpeningThrow | Throw:
    """The throw that the match is waiting for. One that is replayed draws no dice."""
    if state.next_origin is Origin.REPLAYED:
        assert state.replay_due
        return Throw(state.turn, state.replay_due, Origin.REPLAYED)
    first, second = next(dice), next(dice)
    while first == second and state.phase is Phase.OPENING and not state.terms.is_classic:
        first, second = next(dice), next(dice)
    return throw_of(state, first, second)


def throw_of(state: MatchState, first: int, second: int) -> OpeningThrow | Throw:
    """In an opening throw the first die is White's."""
    roll, origin = Roll(first, second), state.next_origin
    if state.phase is not Phase.OPENING:
        return Throw(state.turn, roll, origin)
    starter = WHITE if first > second and not state.terms.is_classic else BLACK
    return OpeningThrow(starter, roll, origin)
