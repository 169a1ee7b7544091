"""The deep level: short rollouts, with more trials only where they could change the choice."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from statistics import NormalDist

import numpy as np

from gammonry.engine.layout import CHANCES, Array
from gammonry.engine.rollout import dice_for

SEARCHED_PLY = 3
"""The search that decides which plays are rolled out."""
TURNS = 8
PLAYED_PLIES = np.array([1, 1, 0])
"""For each turn, and the last for the rest. Later misplays cost every alternative much the same."""

_FEWEST_BLOCKS, _MORE_BLOCKS, _MOST_BLOCKS = 6, 2, 24  # for one alternative
_BLOCKS_IN_ALL = 96  # Beyond these, only a leader with fewer trials than its rival gets more.
_NEGLIGIBLE = 0.0001  # of equity: the mean loss from stopping now, to set against more trials
_ROUNDING = 1e-12  # keeps the slope finite where every trial gives the same
_SEED = 0
_NORMAL = NormalDist()

Start = tuple[Array, int, int]
"""A board, the side on roll there, and the state of the cube."""
PlayBlocks = Callable[[Sequence[tuple[Start, Array]]], Iterable[Array]]
"""Plays each start with its dice, and gives the five chances and the equity of every trial."""


class ShortRollouts:
    """The trials so far of one decision's alternatives, which all meet the same dice."""

    def __init__(self, starts: Sequence[Start], play_blocks: PlayBlocks) -> None:
        self._starts, self._play_blocks = starts, play_blocks
        self._blocks: dict[int, list[Array]] = {}
        self._dice: list[Array] = []

    @property
    def means(self) -> dict[int, Array]:
        """The five chances and the equity of each alternative that has been rolled out.

        One with fewer trials is corrected for its dice, by how the most tried one fared with them.
        """
        trials = {each: np.concatenate(blocks) for each, blocks in self._blocks.items()}
        longest = max(trials.values(), key=len)
        return {
            each: own.mean(0)
            + _slope(own, longest) * (longest.mean(0) - longest[: len(own)].mean(0))
            for each, own in trials.items()
        }

    def compare_plays(self, plays: Collection[int]) -> None:
        """Add these to the plays that are compared, and go on until the best is known."""
        self._extend(plays, _FEWEST_BLOCKS)
        while True:
            equities = {play: means[CHANCES] for play, means in self.means.items()}
            best = max(equities, key=equities.__getitem__)
            doubtful = [
                play
                for play in self._rivals(best)
                if _is_in_doubt(equities[best] - equities[play], self._error(best, play))
            ]
            if not doubtful:
                return
            self._extend_shortest([best, *doubtful])

    def compare_cube(self) -> None:
        """The starts are no double and, if the cube can be turned, double and take."""
        both = range(len(self._starts))
        self._extend(both, _FEWEST_BLOCKS)
        while both[1:] and len(self._blocks[0]) < _MOST_BLOCKS:
            stay, take = map(self._equities, both)
            doubling = (take if take.mean() < 1 else 1) - stay
            choices = doubling, take - 1
            if not any(
                _is_in_doubt(gaps.mean(), gaps.std() / len(gaps) ** 0.5) for gaps in choices
            ):
                return
            self._extend_shortest(both)

    def _equities(self, alternative: int) -> Array:
        return np.concatenate(self._blocks[alternative])[:, CHANCES]

    def _rivals(self, best: int) -> list[int]:
        """The plays against which the best may still have more trials."""
        counts = {play: len(blocks) for play, blocks in self._blocks.items()}
        if sum(counts.values()) >= _BLOCKS_IN_ALL:
            return [play for play in counts if counts[play] > counts[best]]
        return [p for p in counts if p != best and min(counts[p], counts[best]) < _MOST_BLOCKS]

    def _error(self, one: int, other: int) -> float:
        """The standard error of the gap between two plays."""
        shorter, longer = sorted(map(self._equities, (one, other)), key=len)
        slope = _slope(shorter, longer)
        own = (shorter - slope * longer[: len(shorter)]).var() / len(shorter)
        return math.sqrt(own + (1 - slope) ** 2 * longer.var() / len(longer))

    def _extend_shortest(self, alternatives: Collection[int]) -> None:
        shortest = min(len(self._blocks[each]) for each in alternatives)
        self._extend(alternatives, shortest + _MORE_BLOCKS)

    def _extend(self, alternatives: Collection[int], blocks: int) -> None:
        self._dice += (dice_for(block, TURNS, _SEED) for block in range(len(self._dice), blocks))
        wanted = [
            (each, block)
            for each in alternatives
            for block in range(len(self._blocks.setdefault(each, [])), blocks)
        ]
        played = self._play_blocks([(self._starts[each], self._dice[n]) for each, n in wanted])
        for (each, _), results in zip(wanted, played, strict=True):
            self._blocks[each].append(results)


def _slope(shorter: Array, longer: Array) -> Array:
    """How much of the longer one's luck shows in the shorter one, where the dice were the same."""
    luck = longer[: len(shorter)] - longer[: len(shorter)].mean(0)
    slope: Array = (luck * shorter).mean(0) / (luck.var(0) + _ROUNDING)
    return slope.clip(0, 1)


def _is_in_doubt(gap: float, error: float) -> bool:
    """Whether it would cost anything to speak of, on average, to trust the sign of the gap."""
    if not error:
        return False
    lead = abs(gap) / error
    return error * (_NORMAL.pdf(lead) - lead * _NORMAL.cdf(-lead)) > _NEGLIGIBLE
