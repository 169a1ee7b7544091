"""Rollouts: a decision's alternatives played out many times, all with the same dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gammonry.engine.layout import CHANCES, ROLL_OF_THROW, Array
from gammonry.engine.results import Chances, nested
from gammonry.rules import GammonryError, Play, Position

if TYPE_CHECKING:
    from gammonry.engine.search import Search

MAX_TRIALS = 1_679_616  # 36 to the fourth
MAX_TURNS = 400  # a trial that has not ended by then is judged where it stands

_BLOCK = 36
_BLOCKS_A_REPORT = 4  # fixed, so that the number of threads cannot move an early stop
_CLEAR = 3.5  # standard errors; more than usual, as the question is asked again at every report


@dataclass(frozen=True, slots=True)
class RolledOut:
    """One alternative, and what it is worth to the mover."""

    play: Play | None
    """None in a cube decision."""
    equity: float
    standard_error: float
    chances: Chances


@dataclass(frozen=True, slots=True)
class Rollout:
    lines: tuple[RolledOut, ...]
    """Plays, best first. Before the roll: no double, then double and take if a double is open."""
    trials: int
    is_clear: bool
    """Whether the best play, or both the cube action and its answer, are beyond doubt."""


class Start(NamedTuple):
    play: Play | None
    position: Position
    side: int  # on roll there; the mover is side 0
    state: int  # of the cube, as in `layout`


def check_limits(trials: int, truncate: int | None, seed: int) -> None:
    for name, value, least, most in (
        ("a rollout's trials", trials, 1, MAX_TRIALS),
        (
            "the turns before a trial is cut short",
            MAX_TURNS if truncate is None else truncate,
            1,
            MAX_TURNS,
        ),
        ("seeds", seed, 0, 2**63 - 1),
    ):
        if not (isinstance(value, int) and least <= value <= most):
            raise GammonryError(f"{name} run from {least} to {most}, not {value!r}")


def dice_for(block: int, turns: int, seed: int) -> Array:
    """Thirty-six trials' rolls. Each turn has every throw once; 36 blocks, every first two."""
    throws = np.tile(np.arange(_BLOCK), (turns, 1))
    np.random.default_rng([seed, block, 1]).permuted(throws[2:], axis=1, out=throws[2:])
    shifts = np.random.default_rng([seed, block // _BLOCK, 2]).permutation(_BLOCK)
    throws[1:2] = (throws[0] + shifts[block % _BLOCK]) % _BLOCK
    rolls: Array = ROLL_OF_THROW[throws.T]
    return np.ascontiguousarray(rolls)


def reports(
    search: Search, starts: Sequence[Start], stakes: Array, trials: int, turns: int, seed: int
) -> Iterator[Rollout]:
    """The result so far, again and again, until the trials (rounded up to 36s) are done."""
    blocks, done = -(-trials // _BLOCK), 0
    sums = np.zeros((len(starts), CHANCES + 1))
    products = np.zeros((len(starts), len(starts)))
    for first in range(0, blocks, _BLOCKS_A_REPORT):
        these = range(first, min(first + _BLOCKS_A_REPORT, blocks))
        results = search.trials(starts, stakes, [dice_for(block, turns, seed) for block in these])
        equities = results[:, :, CHANCES]
        done += equities.shape[1]
        sums += results.sum(axis=1)
        products += (equities[:, None] * equities).sum(axis=2)
        means = sums / done
        covariance = (products / done - np.outer(means[:, CHANCES], means[:, CHANCES])) / (done - 1)
        yield _report(starts, means, covariance, done)


def _report(starts: Sequence[Start], means: Array, covariance: Array, trials: int) -> Rollout:
    equities, variances = means[:, CHANCES], covariance.diagonal()
    errors = np.sqrt(variances.clip(0))
    # The dice are shared, so a difference is surer than either of its terms.
    apart = np.sqrt((variances[:, None] + variances - 2 * covariance).clip(0))
    lines = [
        RolledOut(start.play, float(equity), float(error), nested(mean[:CHANCES].tolist()))
        for start, equity, error, mean in zip(starts, equities, errors, means, strict=True)
    ]
    if starts[0].play is not None:
        best = equities.argmax()
        gaps, doubts = equities[best] - equities, apart[best]
        lines.sort(key=lambda line: -line.equity)
    elif len(starts) == 2:
        stay, take = equities
        doubling = (take - stay, apart[0, 1]) if take < 1 else (1 - stay, errors[0])
        gaps, doubts = np.abs([doubling, (take - 1, errors[1])]).T
    else:
        return Rollout(tuple(lines), trials, is_clear=False)  # nothing is being decided
    return Rollout(tuple(lines), trials, bool((gaps >= _CLEAR * doubts).all()))
