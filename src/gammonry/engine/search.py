"""Drives the kernels: which plays are searched how deep, and on which threads."""

import itertools
import threading
import weakref
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gammonry.engine.boards import board_of, moves_of
from gammonry.engine.cancel import Cancel, SearchCancelled
from gammonry.engine.deep import PLAYED_PLIES, SEARCHED_PLY, ShortRollouts, Start
from gammonry.engine.depths import DEEP
from gammonry.engine.kernels.tree import judge_plays, search_rolls, value_of_play
from gammonry.engine.kernels.trials import run_trials
from gammonry.engine.layout import (
    BAR,
    CHANCES,
    CHECKERS,
    FINISH,
    MAX_PLAYS,
    OFF,
    ROLL_COUNT,
    TAKEN,
    VALUE,
    WAITING,
    WAYS,
    WORK,
    Array,
    allocate,
)
from gammonry.engine.quantise import quantise
from gammonry.engine.stakes import stakes_for
from gammonry.engine.tables import bearoff_table
from gammonry.engine.threads import ThreadPool
from gammonry.engine.weights import read_weights
from gammonry.rules import Money, Position, Roll
from gammonry.rules.position import turn_passed
from gammonry.text import Message


class _Filter(NamedTuple):
    """Which plays go on to a search of this depth."""

    ply: int
    most: int
    within: float  # of the best, at the depth before


_FILTERS = (_Filter(1, 10, 0.14), _Filter(2, 5, 0.05), _Filter(3, 4, 0.035))
_DEEPEST = _Filter(0, 3, 0.025)
# Near a double, the bare network can misplace a play by more than 0.14. Searching more plays costs
# little beside the rollouts, which cannot find one that never reaches them.
_DEEP_FILTERS = (
    _Filter(1, 24, 0.3),
    _Filter(2, 10, 0.1),
    _Filter(SEARCHED_PLY, 5, 0.05),
    _Filter(DEEP, 4, 0.03),
)

_RANKED_BY = np.zeros((VALUE, 2))  # from a value to its cubeful equity, then its cubeless one
_RANKED_BY[CHANCES, 0], _RANKED_BY[:CHANCES, 1] = 1, (2, 1, 1, -1, -1)


class JudgedPlay(NamedTuple):
    moves: list[tuple[int, int]]
    value: list[float]  # as in `layout`, to the mover
    ply: int


class _Scratch(threading.local):
    """A thread that ends leaves its space to the next, or a review's many would pile up memory."""

    def __init__(self, spare: list[tuple[Array, Array]]) -> None:
        try:
            self.work, self.values = spare.pop()
        except IndexError:
            self.work, self.values = allocate(WORK), np.empty((MAX_PLAYS, VALUE))
        self._lease = _Lease()
        weakref.finalize(self._lease, spare.append, (self.work, self.values))


class _Lease:
    """Only its thread's `_Scratch` refers to it, so it ends with that thread."""


class Search:
    def __init__(self, weights: Path, threads: int) -> None:
        self.network = quantise(read_weights(weights))
        self._brain = self.network, bearoff_table()
        self._scratch = _Scratch([])
        self._threads = threads
        self._askers: set[int] = set()  # the threads that are in a search
        self._pool = ThreadPool(threads, "gammonry-search")
        # One small search loads the search's kernels, or compiles them.
        self.plays(Position.opening(), Roll(3, 1), stakes_for(None, Money()), 1, 1, Cancel())

    def load_rollouts(self) -> None:
        no_trials = (board_of(Position.opening()), 0, 0), np.zeros((0, 1), np.int64)
        self._play_block(stakes_for(None, Money()), Cancel(), no_trials)

    def plays(
        self,
        position: Position,
        roll: Roll,
        stakes: Array,
        ply: int,
        breadth: int,
        cancel: Cancel,
        including: Collection[Position] = (),
    ) -> list[JudgedPlay]:
        """Best first. At least the first `breadth` have been searched to the full depth."""
        work, values = self._scratch.work, self._scratch.values
        board = board_of(position)
        count = judge_plays(*self._brain, stakes, work, board, roll.high, roll.low, values)
        values, boards = values[:count].copy(), work["boards"][0, :count].copy()
        changes = work["changes"][0, :count].tolist()
        lengths = work["change_counts"][0, :count].tolist()
        off = boards[:, WAITING + OFF].tolist()
        plies = [0] * count
        wanted = [
            int(play)
            for after in including
            for play in np.flatnonzero((boards == board_of(after)).all(axis=1))
        ]

        def ranked(plays: Iterable[int]) -> list[int]:
            # Plays tie when the opponent should double them all out, which a person may not do;
            # and when the result is certain, where a person would take checkers off.
            keys = (values @ _RANKED_BY).round(9).tolist()
            return sorted(plays, key=lambda play: (keys[play], off[play]), reverse=True)

        def deepen(plays: list[int], depth: int) -> None:
            unfinished = [play for play in plays if off[play] < CHECKERS]
            if depth != DEEP:
                replies = self._rolls(boards[unfinished], 1, stakes, depth, cancel)
                for play, reply in zip(unfinished, replies, strict=True):
                    value_of_play(stakes, reply, values[play])
            elif unfinished:
                rollouts.compare_plays(unfinished)
                for play, means in rollouts.means.items():
                    values[play, : CHANCES + 1] = means
            for play in plays:
                plies[play] = depth

        if ply == DEEP:
            starts = [(after, 1, 0) for after in boards]
            rollouts = ShortRollouts(starts, partial(self._play_blocks, stakes, cancel))
        filters = _filters(ply)
        running = ranked(range(count))
        for depth, most, within in filters:
            least = values[running[0], CHANCES] - within
            close = sum(values[play, CHANCES] >= least for play in running[:most])
            running = running[: max(close, breadth)]
            deepen(running, depth)
            running = ranked(running)
        if left_behind := [play for play in sorted(set(wanted)) if plies[play] < ply]:
            deepen(left_behind, ply)
        # A play that dropped out may now stand above one that went on. It goes on a step at a
        # time, since the cheaper searches most often put it back in its place.
        while True:
            order = ranked(range(count))
            if not (overtaking := [p for p in order[: max(breadth, 1)] if plies[p] < ply]):
                break
            shallowest = min(plies[play] for play in overtaking)
            deepen([p for p in overtaking if plies[p] == shallowest], filters[shallowest].ply)
        listed = values.tolist()
        return [
            JudgedPlay(moves_of(changes[p][: 2 * lengths[p]]), listed[p], plies[p]) for p in order
        ]

    def before_roll(
        self, position: Position, stakes: Array, ply: int, cancel: Cancel
    ) -> list[float]:
        """The position's value to the mover, if the cube is not turned now."""
        if ply == 0:
            board = board_of(position)
            judge_plays(*self._brain, stakes, self._scratch.work, board, 0, 0, self._scratch.values)
            return list(self._scratch.values[0].tolist())
        if ply == DEEP:
            states = (0, TAKEN) if stakes["may_double"][0, 0, 0] else (0,)
            starts = [(board_of(position), 0, state) for state in states]
            rollouts = ShortRollouts(starts, partial(self._play_blocks, stakes, cancel))
            rollouts.compare_cube()
            # A double that can gain nothing is not rolled out, so a search gives its figure.
            value = self.before_roll(position, stakes, 2, cancel)
            value[:CHANCES] = rollouts.means[0][:CHANCES].tolist()
            for state, means in zip(states, rollouts.means.values(), strict=True):
                value[CHANCES + state] = float(means[CHANCES])
            return value
        rolls = self.each_roll(position, stakes, ply, cancel)
        return list(((WAYS[:, None] * rolls).sum(axis=0) / 36).tolist())

    def rolls_to_bear_off(self, position: Position) -> list[list[float]]:
        """Judging a race leaves each side's rolls in the scratch space."""
        self.before_roll(position, stakes_for(None, Money()), 0, Cancel())
        return list(self._scratch.work["race_rolls"][0, :, FINISH].tolist())

    def each_roll(self, position: Position, stakes: Array, ply: int, cancel: Cancel) -> Array:
        """What each of the 21 rolls is worth to the mover."""
        values: Array = self._rolls(board_of(position)[None], 0, stakes, ply, cancel)[0]
        return values

    def best_plays(
        self, position: Position, stakes: Array, ply: int, cancel: Cancel
    ) -> list[tuple[Position, list[float]]]:
        """The position that each roll leads to, and its value. One thread holds all the boards."""
        work, values = self._scratch.work, np.empty((ROLL_COUNT, VALUE))
        board, flag = board_of(position), np.frombuffer(cancel._flag, np.uint8)
        search_rolls(*self._brain, stakes, work, board, 0, ply, 0, ROLL_COUNT, values, flag)
        if cancel.is_set():
            raise SearchCancelled(Message("the search was cancelled"))
        boards = map(tuple, work["frames"]["boards"][0, 0].tolist())
        afters = (turn_passed((b[WAITING : WAITING + BAR + 1], b[: BAR + 1])) for b in boards)
        return list(zip(afters, values.tolist(), strict=True))

    def _rolls(self, boards: Array, side: int, stakes: Array, ply: int, cancel: Cancel) -> Array:
        """For each board, what each roll is worth to `side`. Any split gives the same figures."""
        values = np.empty((len(boards), ROLL_COUNT, VALUE))
        flag = np.frombuffer(cancel._flag, np.uint8)

        def search(index: int, rolls: tuple[int, int]) -> None:
            work, out = self._scratch.work, values[index]
            search_rolls(*self._brain, stakes, work, boards[index], side, ply, *rolls, out, flag)

        # A 1-ply search is over before another thread could wake. Askers keep their own cores busy.
        self._askers.add(threading.get_ident())
        is_alone = ply == 1 or (ply == 2 and len(self._askers) > self._threads // 2)
        parts = 1 if self._threads == 1 or is_alone else 3 if ply == 2 else ROLL_COUNT
        spans = itertools.pairwise(range(0, ROLL_COUNT + 1, ROLL_COUNT // parts))
        tasks = list(itertools.product(range(len(boards)), spans))
        try:
            if ply < 3 and parts == 1:
                for task in tasks:
                    search(*task)
            else:
                list(self._pool.results(lambda task: search(*task), tasks))
        except KeyboardInterrupt:
            cancel.set()  # or the pool would hold the program open until it had finished
            raise
        finally:
            self._askers.discard(threading.get_ident())
        if cancel.is_set():
            raise SearchCancelled(Message("the search was cancelled"))
        return values

    def _play_blocks(
        self, stakes: Array, cancel: Cancel, blocks: Sequence[tuple[Start, Array]]
    ) -> list[Array]:
        try:
            played = list(self._pool.results(partial(self._play_block, stakes, cancel), blocks))
        except KeyboardInterrupt:
            cancel.set()
            raise
        if cancel.is_set():
            raise SearchCancelled(Message("the search was cancelled"))
        return played

    def _play_block(self, stakes: Array, cancel: Cancel, block: tuple[Start, Array]) -> Array:
        (board, side, state), dice = block
        results, flag = np.zeros((len(dice), CHANCES + 1)), np.frombuffer(cancel._flag, np.uint8)
        tables = *self._brain, stakes, self._scratch.work
        run_trials(*tables, board, side, state, PLAYED_PLIES, dice, results, flag)
        return results


def _filters(ply: int) -> list[_Filter]:
    if ply == DEEP:
        return list(_DEEP_FILTERS)
    return [*_FILTERS[:ply], *(_DEEPEST._replace(ply=n) for n in range(len(_FILTERS) + 1, ply + 1))]
