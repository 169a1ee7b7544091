"""The engine's class, which checks each query and hands it to the search."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from gammonry.engine.cancel import Cancel, SearchCancelled, stopped_with
from gammonry.engine.cluster import workers
from gammonry.engine.deep import SEARCHED_PLY
from gammonry.engine.depths import DEEP, checked_depth
from gammonry.engine.layout import CHANCES, ROLLS, TAKEN, Array
from gammonry.engine.results import Candidate, Chances, Choices, CubeDecision, RollResult, nested
from gammonry.engine.rollout import (
    MAX_TURNS,
    Plan,
    Rollout,
    Start,
    Sums,
    check_limits,
    reports,
    resumed,
    starts_after,
    until_clear,
)
from gammonry.engine.stakes import stakes_for, worth
from gammonry.engine.weights import BUNDLED, fingerprint, read_weights
from gammonry.rules import (
    Cube,
    CubeOwner,
    GammonryError,
    Money,
    Play,
    Position,
    Roll,
    RollLike,
    Score,
    Situation,
    may_beaver,
    may_double,
    play_unchecked,
)
from gammonry.rules.match_equity import match_winning_chance
from gammonry.text import Message

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from gammonry.engine.batch import Batch
    from gammonry.engine.search import Search

MAX_THREADS = 256

_CENTRED = Cube()
_MONEY = Money()
_ROLLS = [Roll(*dice) for dice in ROLLS.tolist()]
_NEGLIGIBLE = 1e-4  # of equity: not worth making a resigning opponent play on for
_STARTING = threading.Lock()  # or two threads would each build the bear-off tables


class Engine:
    """Judges plays and cube decisions, for money and at any match score.

    `ply` counts the bare network as 0, and may be `DEEP` for the deep level's short rollouts.
    `threads` defaults to every core, and changes no answer.
    `weights` names a file made by `gammonry train`. One engine can serve many threads at once.
    In every query, `cube=None` means that the game is played without a cube. A `Situation` in
    place of the position brings its own roll, cube and score, unless others are given.
    """

    def __init__(
        self, ply: int = 2, threads: int | None = None, *, weights: str | Path | None = None
    ) -> None:
        if threads is not None and not (isinstance(threads, int) and 0 < threads <= MAX_THREADS):
            raise GammonryError(
                Message(
                    "the engine runs on 1 to %(limit)s threads, not %(threads)s",
                    limit=MAX_THREADS,
                    threads=repr(threads),
                )
            )
        self._ply = checked_depth(ply)
        self._threads = threads or min(os.cpu_count() or 1, MAX_THREADS)
        self._weights = Path(weights or BUNDLED)
        self._started: Search | None = None

    def __repr__(self) -> str:
        return f"Engine(ply={self._ply}, threads={self._threads})"

    @property
    def ply(self) -> int:
        return self._ply

    @property
    def threads(self) -> int:
        return self._threads

    @cached_property
    def network(self) -> str:
        """The fingerprint of the weights, which differs for each network. It compiles nothing."""
        return fingerprint(read_weights(self._weights))

    def warm_up(self) -> None:
        """Get ready now, and not at the first query or rollout. The first time, this compiles."""
        self._search().load_rollouts()

    def plays(
        self,
        position: Position | Situation,
        roll: RollLike | None = None,
        *,
        cube: Cube | None = _CENTRED,
        score: Score | Money = _MONEY,
        ply: int | None = None,
        breadth: int = 1,
        including: Collection[Position] = (),
        cancel: Cancel | None = None,
    ) -> Choices:
        """Rank the roll's legal plays by cubeful equity.

        The plays that could be best are searched to the full depth, and so are the first
        `breadth` in the answer, and any that lead to a position in `including`.
        The rest keep a shallower figure. One that would stand above those is searched further.
        """
        roll = _roll_in(position, roll)
        position, cube, score = _query(position, cube, score)
        if roll is None:
            raise GammonryError(Message("there are no plays to rank without a roll"))
        depth = self._depth(ply)
        judged = self._search().plays(
            position, roll, stakes_for(cube, score), depth, breadth, cancel or Cancel(), including
        )
        candidates = []
        for moves, value, reached in judged:
            if moves:
                equity = round(value[CHANCES], 9)  # as ranked, so that no gap is ever positive
                mwc = match_winning_chance(equity, cube, score)
                play, after = play_unchecked(position, moves)
                candidates.append(Candidate(play, after, equity, nested(value), reached, mwc))
        return Choices(candidates)

    def cube(
        self,
        position: Position | Situation,
        *,
        cube: Cube | None = _CENTRED,
        score: Score | Money = _MONEY,
        ply: int | None = None,
        cancel: Cancel | None = None,
    ) -> CubeDecision:
        """Judge the position before the roll: the mover's double, and the answer to it."""
        depth = self._depth(ply)
        position, cube, score = _query(position, cube, score)
        value = self._search().before_roll(
            position, stakes_for(cube, score), depth, cancel or Cancel()
        )
        if cube is None:
            return CubeDecision(value[CHANCES], value[CHANCES], nested(value), depth, False)
        available = may_double(cube, score)
        # A side that needs no more points may still double, to no gain, and others' programs do.
        is_legal = available or (
            isinstance(score, Score) and not score.crawford and cube.owner is not CubeOwner.OPPONENT
        )
        taken = value[CHANCES + TAKEN if is_legal else CHANCES]
        return CubeDecision(
            value[CHANCES], taken, nested(value), depth, available, may_beaver(cube, score)
        )

    def rolls(
        self,
        position: Position | Situation,
        *,
        cube: Cube | None = _CENTRED,
        score: Score | Money = _MONEY,
    ) -> dict[Roll, float]:
        """What each roll is worth to the mover, at its best play by the bare network."""
        position, cube, score = _query(position, cube, score)
        values = self._search().each_roll(position, stakes_for(cube, score), 1, Cancel())
        return dict(zip(_ROLLS, values[:, CHANCES].tolist(), strict=True))

    def evaluate_many(self, boards: ArrayLike) -> Array:
        """The five `Chances` of each board before its roll, by the bare network, as (N, 5).

        The boards are whole numbers of shape (N, 2, 25): the side on roll first, each with its own
        points 1 to 24 and then its bar. An error names the first board that cannot occur.
        """
        return self._batch.chances(boards)

    def best_plays(
        self, situation: Situation, *, ply: int = 1, cancel: Cancel | None = None
    ) -> dict[Roll, RollResult]:
        """The 21 branches of the search that `cube` makes at this depth, which is 1 or more."""
        position, cube, score = _query(situation, _CENTRED, _MONEY)
        depth = SEARCHED_PLY if ply is DEEP else max(checked_depth(ply), 1)
        found = self._search().best_plays(
            position, stakes_for(cube, score), depth, cancel or Cancel()
        )
        taken = CHANCES + TAKEN if situation.may_double else CHANCES
        return {
            roll: RollResult(after, Chances(*value[:CHANCES]), value[CHANCES], value[taken])
            for roll, (after, value) in zip(_ROLLS, found, strict=True)
        }

    def rolls_to_bear_off(self, position: Position) -> list[tuple[float, ...]]:
        """For each side of a race, its chance of needing exactly 0, 1, 2 and more rolls.

        They are exact for a side that is home. The last stands for that many rolls or more.
        """
        if not _query(position, None, _MONEY)[0].is_race:
            raise GammonryError(Message("the rolls needed are known only in a race"))
        return list(map(tuple, self._search().rolls_to_bear_off(position)))

    def rollout(
        self,
        position: Position | Situation,
        roll: RollLike | None = None,
        *,
        cube: Cube | None = _CENTRED,
        score: Score | Money = _MONEY,
        trials: int = 1296,
        truncate: int | None = None,
        ply: int = 0,
        plays: int | Sequence[Play] = 3,
        including: Collection[Position] = (),
        seed: int = 0,
        stop_early: bool = True,
        resume: Sums | None = None,
        scheduler: str | None = None,
        progress: Callable[[Rollout], None] | None = None,
        cancel: Cancel | None = None,
    ) -> Rollout:
        """Roll out the roll's best few plays or, with no roll, the cube decision.

        `plays` is how many, and those that lead to a position in `including` are added; or else it
        names them all. Each game is played at `ply`, to its end or for `truncate` turns. With
        `stop_early`, it ends once it is clear, and goes from 0-ply to 1 if it `needs_deeper_play`.
        `progress` is given each result on the way, and a rollout that is cancelled returns the
        latest, if there is one. The same query goes on from a result's `sums`, given as `resume`.
        One seed gives one result, on any number of threads and on the Dask cluster at `scheduler`.
        """
        check_limits(trials, truncate, seed, ply)
        roll = _roll_in(position, roll)
        position, cube, score = _query(position, cube, score)
        if roll is None:
            states = (0, TAKEN) if cube and may_double(cube, score) else (0,)
            starts = [Start(None, position, 0, state) for state in states]
        else:
            if isinstance(plays, int):
                ranked = self.plays(position, roll, cube=cube, score=score, breadth=plays)
                plays = [
                    each.play
                    for rank, each in enumerate(ranked)
                    if rank < max(plays, 1) or each.position in including
                ]
            starts = starts_after(position, Roll.of(roll), plays or [Play()])
        table = self._search().network, stakes_for(cube, score)
        plan = Plan(trials, truncate or MAX_TURNS, resume.ply if resume else ply, seed, resume)
        result = resume and resumed(starts, resume)
        with workers(scheduler, self._threads) as pool, stopped_with(cancel) as stop:
            play = partial(reports, pool, *table, starts, stop=stop)
            with closing(until_clear(play, plan, result) if stop_early else play(plan)) as results:
                for result in results:
                    if progress:
                        progress(result)
        if result is None:
            raise SearchCancelled(Message("the rollout was cancelled before its first result"))
        return result

    def accepts_resignation(
        self,
        position: Position,
        multiple: int,
        *,
        resigner_on_roll: bool,
        roll: RollLike | None = None,
        cube: Cube | None = _CENTRED,
        score: Score | Money = _MONEY,
    ) -> bool:
        """Is an offer of 1, 2 or 3 times the cube at least as good as playing on?

        The position, the cube and the score are those of the side on roll, whoever resigns.
        """
        if roll is None:
            played_on = self.cube(position, cube=cube, score=score).equity
        elif choices := self.plays(position, roll, cube=cube, score=score):
            played_on = choices.best.equity
        else:
            turned = self.cube(
                position.swapped(), cube=cube and cube.swapped(), score=score.swapped()
            )
            played_on = -turned.equity
        cube = cube or _CENTRED
        if isinstance(score, Money) and score.jacoby and cube.owner is CubeOwner.CENTRED:
            multiple = 1
        sign = -1 if resigner_on_roll else 1
        offered = worth(sign * multiple * cube.value, cube, score)
        return sign * (offered - played_on) >= -_NEGLIGIBLE

    def _depth(self, ply: int | None) -> int:
        return self._ply if ply is None else checked_depth(ply)

    @cached_property
    def _batch(self) -> Batch:
        from gammonry.engine.batch import Batch  # loads the compiler

        return Batch(self._search().network, self._threads)

    def _search(self) -> Search:
        with _STARTING:
            if self._started is None:
                from gammonry.engine.search import Search  # loads the compiler

                self._started = Search(self._weights, self._threads)
            return self._started


def _roll_in(position: Position | Situation, roll: RollLike | None) -> Roll | None:
    if roll is not None:
        return Roll.of(roll)
    return position.roll if isinstance(position, Situation) else None


def _query(
    position: Position | Situation, cube: Cube | None, score: Score | Money
) -> tuple[Position, Cube | None, Score | Money]:
    """Check what is asked about, and take from a situation whatever was left at its default."""
    if isinstance(position, Situation):
        cube = position.cube_in_play if cube is _CENTRED else cube
        score = position.score if score is _MONEY else score
        position = position.position
    for value, kind, wanted in (
        (position, Position, "a Position or a Situation"),
        (cube, Cube | None, "a Cube or None"),
        (score, Score | Money, "a Score or Money"),
    ):
        if not isinstance(value, kind):
            raise TypeError(f"the engine needs {wanted} here, not {value!r}")
    if position.is_over:
        raise GammonryError(Message("the game is over: one side has borne off every checker"))
    return position, cube, score
