"""Where the dice come from. A source is told how many throws came before, and nothing else."""

import random
import secrets
from collections.abc import Callable, Iterator

from gammonry.rules import Roll
from gammonry.rules.actions import OpeningThrow
from gammonry.rules.dice import FACES

DiceSource = Callable[[int], Iterator[int]]
"""From the number of a throw in its match to as many single dice as that throw needs."""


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


def opening_throw(dice: Iterator[int]) -> OpeningThrow:
    """A die for each player, thrown again while they tie."""
    while True:
        first, second = next(dice), next(dice)
        if first != second:
            return OpeningThrow(0 if first > second else 1, Roll(first, second))
