"""Rollouts: a decision's alternatives played out many times, all with the same dice."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gammonry.engine.boards import board_of
from gammonry.engine.cancel import Cancel
from gammonry.engine.cluster import Workers
from gammonry.engine.layout import (
    CHANCES,
    NETWORK,
    ROLL_OF_THROW,
    STAKES,
    WORK,
    Array,
    allocate,
    restored,
)
from gammonry.engine.results import Chances, nested
from gammonry.rules import GammonryError, Play, Position, Roll
from gammonry.text import Message

MAX_TRIALS = 1_679_616  # 36 to the fourth
MAX_ROLLOUT_PLY = 3
DEEPER_PLY = 1  # 2-ply play would take minutes, and must be asked for
FEWEST_TO_BE_CLEAR = 144  # trials: with fewer, the standard error is itself a guess
SOUND_TRIALS = 1296
BLOCK = 36  # trials, which have every throw once at each turn
MAX_TURNS = 400  # a trial that has not ended by then is judged where it stands

_MAX_SEED = 2**63 - 1
_BLOCKS_A_REPORT = 4  # fixed, so that the number of threads cannot move an early stop
_SOUND_ERROR = 0.005
_ROUNDING = 1e-6  # of equity, which is all the spread that an exact result has
_CLEAR = 3.5  # standard errors; more than usual, as the question is asked again at every report
# The trials' own misplays favour one side, and no number of trials takes that away. It grows with
# the spread of single trials, as both come from the network's errors. For each ply of play, this
# is the share of that spread which is allowed for. Between two plays, most of it cancels.
_MISPLAY = 0.45, 0.22, 0.11, 0.06
_BETWEEN_PLAYS = 0.2


@dataclass(frozen=True, slots=True)
class RolledOut:
    """One alternative, and what it is worth to the mover."""

    play: Play | None
    """None in a cube decision."""
    equity: float
    standard_error: float
    chances: Chances


class Sums(NamedTuple):
    """The trials so far, added up. A rollout goes on from these as if it had never stopped."""

    trials: int
    figures: list[list[float]]
    """For each alternative, the five chances and the equity."""
    products: list[list[float]]
    """Of the equities, for each pair of alternatives."""
    ply: int = 0


@dataclass(frozen=True, slots=True)
class Rollout:
    lines: tuple[RolledOut, ...]
    """Plays, best first. Before the roll: no double, then double and take if a double is open."""
    trials: int
    is_clear: bool
    """Whether the best play, or both the cube action and its answer, are beyond doubt."""
    needs_deeper_play: bool
    """Whether the trials' play is what leaves the doubt, so that more of them cannot end it."""
    sums: Sums = field(repr=False, compare=False)

    @property
    def ply(self) -> int:
        """How deep the trials were played."""
        return self.sums.ply

    @property
    def is_worth_beginning_again(self) -> bool:
        return self.needs_deeper_play and self.ply < DEEPER_PLY

    @property
    def is_sound(self) -> bool:
        """False while it is so short that a search is the better guide."""
        is_precise = all(line.standard_error <= _SOUND_ERROR for line in self.lines)
        return self.trials >= (FEWEST_TO_BE_CLEAR if is_precise else SOUND_TRIALS)


class Start(NamedTuple):
    play: Play | None
    position: Position
    side: int  # on roll there; the mover is side 0
    state: int  # of the cube, as in `layout`


class Plan(NamedTuple):
    trials: int
    turns: int
    ply: int
    seed: int
    resume: Sums | None = None


def check_limits(trials: int, truncate: int | None, seed: int, ply: int = 0) -> None:
    if not _is_within(trials, 1, MAX_TRIALS):
        raise GammonryError(
            Message(
                "a rollout's trials run from 1 to %(limit)s, not %(trials)s",
                limit=MAX_TRIALS,
                trials=repr(trials),
            )
        )
    if truncate is not None and not _is_within(truncate, 1, MAX_TURNS):
        raise GammonryError(
            Message(
                "the turns before a trial is cut short run from 1 to %(limit)s, not %(truncate)s",
                limit=MAX_TURNS,
                truncate=repr(truncate),
            )
        )
    if not _is_within(ply, 0, MAX_ROLLOUT_PLY):
        raise GammonryError(
            Message(
                "the plies of a rollout's play run from 0 to %(limit)s, not %(ply)s",
                limit=MAX_ROLLOUT_PLY,
                ply=repr(ply),
            )
        )
    if not _is_within(seed, 0, _MAX_SEED):
        raise GammonryError(
            Message("seeds run from 0 to %(limit)s, not %(seed)s", limit=_MAX_SEED, seed=repr(seed))
        )


def _is_within(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and least <= value <= most


def starts_after(position: Position, roll: Roll, plays: Sequence[Play]) -> list[Start]:
    starts = [Start(play, position.after(play, roll), 1, 0) for play in plays]
    for start in starts:
        if start.position.is_over:
            raise GammonryError(
                Message("there is nothing to roll out: %(play)s ends the game", play=start.play)
            )
    return starts


def whole_blocks(trials: int) -> int:
    """Round up to the number of trials that are played."""
    return trials + -trials % BLOCK


def dice_for(block: int, turns: int, seed: int) -> Array:
    """Thirty-six trials' rolls. Each turn has every throw once; 36 blocks, every first two."""
    throws = np.tile(np.arange(BLOCK), (turns, 1))
    np.random.default_rng([seed, block, 1]).permuted(throws[2:], axis=1, out=throws[2:])
    shifts = np.random.default_rng([seed, block // BLOCK, 2]).permutation(BLOCK)
    throws[1:2] = (throws[0] + shifts[block % BLOCK]) % BLOCK
    rolls: Array = ROLL_OF_THROW[throws.T]
    return np.ascontiguousarray(rolls)


def reports(
    pool: Workers, network: Array, stakes: Array, starts: Sequence[Start], plan: Plan, stop: Cancel
) -> Generator[Rollout, None, None]:
    """Yield the result so far at intervals, until the trials (rounded up to 36s) are done."""
    plays, done = [start.play for start in starts], 0
    sums = np.zeros((len(starts), CHANCES + 1))
    products = np.zeros((len(starts), len(starts)))
    if earlier := plan.resume:
        done, sums, products = earlier.trials, sums + earlier.figures, products + earlier.products
    first, blocks = done // BLOCK, whole_blocks(plan.trials) // BLOCK
    shared = pool.share(network.tobytes()), stakes.tobytes(), plan._replace(resume=None), stop
    tasks = ((*shared, start, block) for block in range(first, blocks) for start in starts)
    with closing(pool.map(_play_block, tasks)) as played:
        for block in range(first + 1, blocks + 1):
            results = np.array(list(itertools.islice(played, len(starts))))
            if stop.is_set():  # some of these trials were broken off
                return
            equities = results[:, :, CHANCES]
            done += BLOCK
            sums += results.sum(axis=1)
            products += (equities[:, None] * equities).sum(axis=2)
            if plan.ply or block == blocks or block % _BLOCKS_A_REPORT == 0:
                yield result_of(plays, Sums(done, sums.tolist(), products.tolist(), plan.ply))


def until_clear(
    play: Callable[[Plan], Generator[Rollout, None, None]], plan: Plan, earlier: Rollout | None
) -> Generator[Rollout, None, None]:
    """Yield the results of `play` until one is clear, beginning again if deeper play is needed."""
    result = earlier
    if not (result and result.is_worth_beginning_again):
        with closing(play(plan)) as results:
            for result in results:
                yield result
                if result.is_worth_beginning_again:
                    break
                if result.is_clear and result.trials >= FEWEST_TO_BE_CLEAR:
                    return
    if result and result.is_worth_beginning_again:
        yield from until_clear(play, plan._replace(ply=DEEPER_PLY, resume=None), None)


def resumed(starts: Sequence[Start], sums: Sums) -> Rollout:
    if len(sums.figures) != len(starts):
        raise GammonryError(Message("a rollout can go on only with the plays that it had"))
    return result_of([start.play for start in starts], sums)


def _play_block(
    network: bytes, stakes: bytes, plan: Plan, stop: Cancel, start: Start, block: int
) -> Array:
    """For each of a block's trials, the five chances and the equity."""
    from gammonry.engine.kernels.trials import run_trials  # these two load the compiler
    from gammonry.engine.tables import bearoff_table

    tables = restored(NETWORK, network), bearoff_table(), restored(STAKES, stakes), allocate(WORK)
    game = board_of(start.position), start.side, start.state, np.array([plan.ply])
    results = np.zeros((BLOCK, CHANCES + 1))
    dice = dice_for(block, plan.turns, plan.seed)
    run_trials(*tables, *game, dice, results, np.frombuffer(stop._flag, np.uint8))
    return results


def result_of(plays: Sequence[Play | None], sums: Sums) -> Rollout:
    """`plays` are in the order of the sums, and each is None in a cube decision."""
    trials = sums.trials
    means = np.array(sums.figures) / trials
    equities = means[:, CHANCES]
    covariance = (np.array(sums.products) / trials - np.outer(equities, equities)) / (trials - 1)
    variances = covariance.diagonal()
    errors = np.sqrt(variances.clip(0))
    # The dice are shared, so a difference is surer than either of its terms.
    apart = np.sqrt((variances[:, None] + variances - 2 * covariance).clip(0))
    lines = [
        RolledOut(play, float(equity), float(error), nested(mean[:CHANCES].tolist()))
        for play, equity, error, mean in zip(plays, equities, errors, means, strict=True)
    ]
    misplay = _MISPLAY[sums.ply] * trials**0.5  # in standard errors
    if plays[0] is not None:
        misplay *= _BETWEEN_PLAYS
        best = equities.argmax()
        gaps, doubts = equities[best] - equities, apart[best]
        lines.sort(key=lambda line: -line.equity)
    elif len(plays) == 2:
        stay, take = equities
        doubling = (take - stay, apart[0, 1]) if take < 1 else (1 - stay, errors[0])
        gaps, doubts = np.abs([doubling, (take - 1, errors[1])]).T
    else:
        return Rollout(tuple(lines), trials, False, False, sums)  # nothing is being decided
    is_clear = bool((gaps >= np.hypot(_CLEAR, misplay) * doubts).all())
    is_limited = misplay > _CLEAR and bool((gaps + _ROUNDING < misplay * doubts).any())
    needs_deeper_play = is_limited and sums.ply < MAX_ROLLOUT_PLY and trials >= FEWEST_TO_BE_CLEAR
    return Rollout(tuple(lines), trials, is_clear, needs_deeper_play, sums)
