"""The gate: whether new weights may replace the shipped ones.

Each set of dice is played twice, with the seats changed. The rules for stopping are fixed here, and
no result changes them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from gammonry.engine.cluster import Workers
from gammonry.engine.layout import NETWORK, ROLL_OF_THROW, WORK, Array, allocate, restored
from gammonry.engine.quantise import quantise
from gammonry.engine.rollout import MAX_TURNS
from gammonry.engine.tables import bearoff_table
from gammonry.engine.weights import Weights, fingerprint
from gammonry.training.blind_spots import USUAL
from gammonry.training.kernels.duels import judge_start, play_duel
from gammonry.training.scores import random_stakes
from gammonry.training.starts import KINDS, starting_board

_LOOKS = (4000, 8000, 16_000, 32_000, 64_000)  # pairs of games, after which the duel may stop
_PAIRS_OF_A_KIND = 1000
_BLOCK = 50  # pairs in one task
# In standard errors. Over five looks, a network that is no better wins at most one time in 40.
_DECIDED = 2.58
_CLEARLY_WORSE = 3  # more than usual, as twenty such questions are asked


class Mean(NamedTuple):
    value: float
    standard_error: float

    @classmethod
    def of(cls, samples: Array) -> "Mean":
        return cls(float(samples.mean()), float(samples.std(ddof=1) / len(samples) ** 0.5))

    def __str__(self) -> str:
        return f"{self.value:+.4f} ± {1.96 * self.standard_error:.4f}"


@dataclass(frozen=True)
class Duel:
    """The games from one kind of start. Above 0, each figure favours the new weights."""

    kind: str
    pairs: int
    play: Mean  # the equity won in a game
    judgement: Mean  # how much nearer to the games' result they judged the start, in squared equity

    @property
    def passes(self) -> bool:
        if self.kind == USUAL:
            return self.play.value > _DECIDED * self.play.standard_error
        figures = self.play, self.judgement
        return all(each.value >= -_CLEARLY_WORSE * each.standard_error for each in figures)


def duels(
    new: Weights,
    shipped: Weights,
    pool: Workers,
    looks: Sequence[int] = _LOOKS,
    pairs_of_a_kind: int = _PAIRS_OF_A_KIND,
) -> Iterator[Duel]:
    """The duel from the opening, which must be won, then one from each other kind of start."""
    networks = pool.share(quantise(new).tobytes() + quantise(shipped).tobytes())
    # The weights name the dice, so that asking again cannot bring a luckier answer.
    seed = fingerprint(new) + fingerprint(shipped)
    for kind in KINDS:
        blocks: list[Array] = []
        for pairs in looks if kind == USUAL else [pairs_of_a_kind]:
            numbers = range(len(blocks), pairs // _BLOCK)
            blocks += pool.map(_play_block, ((networks, kind, f"{seed} {n}") for n in numbers))
            play, judgement = map(Mean.of, np.concatenate(blocks).T)
            if abs(play.value) > _DECIDED * play.standard_error:
                break
        yield Duel(kind, len(blocks) * _BLOCK, play, judgement)


def _play_block(networks: bytes, kind: str, seed: str) -> Array:
    random, both, works = Random(f"{seed} {kind}"), restored(NETWORK, networks), allocate(WORK, 2)
    dice = np.random.default_rng(random.getrandbits(64)).integers(36, size=(_BLOCK, MAX_TURNS))
    results = []
    for rolls in ROLL_OF_THROW[dice]:
        game = both, bearoff_table(), random_stakes(random), works, starting_board(kind, random)
        new, shipped = (play_duel(*game, rolls, first) for first in range(2))
        errors = [(judge_start(*game, player) - (new + shipped) / 2) ** 2 for player in range(2)]
        results.append(((new - shipped) / 2, errors[1] - errors[0]))
    return np.array(results)
