"""Where the dice come from. A source is told how many throws came before, and nothing else."""

import hashlib
import hmac
import random
import secrets
from collections.abc import Callable, Iterator
from itertools import count

from gammonry.rules import BLACK, WHITE, MatchState, Phase, Roll, Terms
from gammonry.rules.actions import OpeningThrow, Origin, Throw
from gammonry.rules.dice import FACES
from gammonry.store import MatchRecord, Store
from gammonry.store.matches.seeds import seal

DiceSource = Callable[[int], Iterator[int]]
"""Given the number of a fresh throw in its match, it yields as many dice as that throw needs."""

_FAIR_BYTES = 252  # the largest multiple of 6 that a byte holds: higher ones would favour 1 to 4


def secure_dice(_throw: int) -> Iterator[int]:
    """Yield dice from the operating system's secure randomness, drawn as they are thrown."""
    while True:
        yield secrets.choice(FACES)


def seeded_dice(seed: int) -> DiceSource:
    """Return a source that throws alike in every match, whatever is played or restarted."""

    def dice(throw: int) -> Iterator[int]:
        chance = random.Random(f"{seed}:{throw}")
        while True:
            yield 1 + int(6 * chance.random())  # Only random() is stable across Python versions.

    return dice


def new_secret(terms: Terms, dice: DiceSource) -> str | None:
    """Return the server's seed for a new match, unless its dice come by hand or from a test."""
    return secrets.token_hex(32) if dice is secure_dice and not terms.dice_by_hand else None


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def committed_dice(secret: str, white: str, black: str) -> DiceSource:
    """Return the dice that follow from these seeds. docs/dice.md promises this method for ever."""

    def dice(throw: int) -> Iterator[int]:
        for block in count():
            message = f"{white}:{black}:{throw}:{block}".encode()
            for byte in hmac.digest(bytes.fromhex(secret), message, "sha256"):
                if byte < _FAIR_BYTES:
                    yield 1 + byte % 6

    return dice


class MatchDice:
    """One match's dice: those that follow from its seeds if it has any, and else the source's."""

    def __init__(self, store: Store, match: MatchRecord, source: DiceSource) -> None:
        self._store, self._match, self._source = store, match, source
        self._is_sealed = False

    async def seal(self) -> None:
        """Fix the seeds, so that no player can add one after a die is drawn."""
        if not self._is_sealed:
            if seeds := await self._store.run_async(seal, self._match):
                self._source = committed_dice(seeds.secret, *seeds.seats)
            self._is_sealed = True

    async def throw(self, state: MatchState, number: int) -> OpeningThrow | Throw:
        """Return the throw that is due, after `number` fresh ones."""
        await self.seal()
        return next_throw(state, self._source(number))


def next_throw(state: MatchState, dice: Iterator[int]) -> OpeningThrow | Throw:
    """Return the throw that the match is waiting for. One that is replayed draws no dice."""
    if state.next_origin is Origin.REPLAYED:
        assert state.replay_due
        return Throw(state.turn, state.replay_due, Origin.REPLAYED)
    first, second = next(dice), next(dice)
    while (
        first == second and state.phase is Phase.OPENING and state.terms.variant.has_opening_throw
    ):
        first, second = next(dice), next(dice)
    return throw_of(state, first, second)


def throw_of(state: MatchState, first: int, second: int) -> OpeningThrow | Throw:
    """Make the throw that is due from these dice. In an opening throw the first is White's."""
    roll, origin = Roll(first, second), state.next_origin
    if state.phase is not Phase.OPENING:
        return Throw(state.turn, roll, origin)
    if (starter := state.terms.variant.starter) is None:
        starter = WHITE if first > second else BLACK
    return OpeningThrow(starter, roll, origin)
