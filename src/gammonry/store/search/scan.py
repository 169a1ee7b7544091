"""Runs a filter over a person's blocks, a bounded batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from gammonry.analysis import Kind
from gammonry.formats.transcripts.default_names import DefaultName
from gammonry.rules import BAR, CHECKERS, OFF, Situation
from gammonry.store.db.case_folding import search_key
from gammonry.store.library.names import is_mine
from gammonry.store.matches.queries import has_default_name
from gammonry.store.review.blocks import (
    BOARD_SIZE,
    CUBE_ERRORS,
    FACTS,
    HABIT_BITS,
    KINDS,
    PHASES,
    THEME_BITS,
)
from gammonry.store.review.decisions import board_bytes
from gammonry.store.review.tables import blocks
from gammonry.store.search.filters import Filter, losses_marked
from gammonry.store.search.patterns import PointCondition

Facts = NDArray[np.void]
Boards = NDArray[np.int8]
"""A row for each place of `board_bytes`, and a column for each decision."""
Mask = NDArray[np.bool_]

_BATCH = 400  # blocks: about 60,000 decisions, which stay in the processor's cache
_NUMBERS = 2**31

# Unlikeness is counted in pips. These are what other differences are worth.
_SHAPE = 3  # each step between a point held, a blot, an empty point, and the opponent's
_OTHER_DICE = 4
_OTHER_KIND = 12


class Batch(NamedTuple):
    rows: Sequence[Any]
    facts: Facts

    def each(self, values: Iterable[float]) -> NDArray[Any]:
        """Spread a value for each block over that block's decisions."""
        sizes = [len(row[0]) // FACTS.itemsize for row in self.rows]
        return np.repeat(list(values), sizes)


def batches(connection: sa.Connection, query: sa.Select[Any]) -> Iterator[Batch]:
    """Run a query whose first column is `blocks.c.facts`."""
    for rows in connection.execute(query.execution_options(yield_per=_BATCH)).partitions():
        yield Batch(rows, np.frombuffer(b"".join([row[0] for row in rows]), FACTS))


def ranks(connection: sa.Connection, owner: int, asked: Filter) -> NDArray[np.int64]:
    """Return a rank for each hit, unsorted. The smallest is the first; see `unranked`."""
    columns: list[sa.Column[Any]] = [blocks.c.facts]
    if asked.order == "date":
        columns.append(blocks.c.played_on)
    if needs_boards := bool(asked.pattern or asked.like):
        columns.append(blocks.c.boards)
    found = [np.empty(0, np.int64)]
    query = sa.select(*columns).where(*_conditions(connection, owner, asked))
    if asked.player:
        query = query.where(_is_called(connection, owner, asked.player))
    for batch in batches(connection, query):
        facts, wanted = batch.facts, _wanted(batch.facts, asked)
        if needs_boards:
            packed = np.frombuffer(b"".join([row[-1] for row in batch.rows]), np.int8)
            boards = np.ascontiguousarray(packed.reshape(-1, BOARD_SIZE).T)
            for condition in asked.pattern:
                wanted &= _meets(facts, boards, condition)
        if asked.like:
            first = _unlikeness(facts, boards, asked.like)
        elif asked.order == "date":
            first = batch.each(-(row[1] or date.min).toordinal() for row in batch.rows)
        else:
            first = -facts["loss"]
        found.append((first[wanted].astype(np.int64) + 1) * _NUMBERS - facts["number"][wanted])
    return np.concatenate(found)


def unranked(rank: int) -> tuple[int, int]:
    """Return a rank's sort key and its decision's number. Among equals the newest is first."""
    first, rest = divmod(rank, _NUMBERS)
    return first, _NUMBERS - rest


def _is_called(connection: sa.Connection, owner: int, player: str) -> sa.ColumnElement[bool]:
    """Test for this name in any spelling that the owner's matches have, or for such a stand-in."""
    names = connection.scalars(sa.select(blocks.c.name).filter_by(owner=owner).distinct())
    wanted = search_key(player)
    spellings = [name for name in names if search_key(name) == wanted]
    defaults = [
        has_default_name(blocks, each) for each in DefaultName if search_key(each) == wanted
    ]
    return sa.or_(blocks.c.name.in_(spellings), *defaults)


def _conditions(
    connection: sa.Connection, owner: int, asked: Filter
) -> Iterator[sa.ColumnElement[bool]]:
    yield blocks.c.owner == owner
    if asked.who:
        is_own = is_mine(connection, blocks, owner)
        yield is_own if asked.who == "me" else ~is_own
    if asked.practice is not None:
        yield blocks.c.practice == asked.practice
    if asked.since:
        yield blocks.c.played_on >= asked.since
    if asked.until:
        yield blocks.c.played_on <= asked.until


def _wanted(facts: Facts, asked: Filter) -> Mask:
    wanted = np.ones(len(facts), np.bool_)
    for column, least, most in (
        ("loss", asked.min_loss, asked.max_loss),
        ("equity", asked.min_equity, asked.max_equity),
        ("pip_lead", asked.min_lead, asked.max_lead),
    ):
        if least is not None:
            wanted &= facts[column] >= least
        if most is not None:
            wanted &= facts[column] <= most
    if asked.mark:
        loss, spans = facts["loss"].copy(), map(losses_marked, set(asked.mark))
        wanted &= np.any([(loss >= span.start) & (loss < span.stop) for span in spans], axis=0)
    away, opponent_away = asked.score or ((), ())
    for column, codes in (
        ("kind", [KINDS.index(each) for each in asked.kind]),
        ("phase", [PHASES.index(each) for each in asked.phase]),
        ("cube_error", [CUBE_ERRORS.index(each) for each in asked.cube_error]),
        ("dice", [int(str(roll)) for roll in asked.dice]),
        ("away", list(away)),
        ("opponent_away", list(opponent_away)),
    ):
        if codes:
            allowed = np.zeros(256, np.bool_)
            allowed[codes] = True
            wanted &= allowed.take(facts[column])
    for column, bits in (
        ("habits", {HABIT_BITS[each.value] for each in asked.habit}),
        ("themes", {THEME_BITS[each.value] for each in asked.theme}),
    ):
        if bits:
            wanted &= (facts[column] & sum(bits)) > 0
    return wanted


def _meets(facts: Facts, boards: Boards, condition: PointCondition) -> Mask:
    def checkers(on_roll: bool) -> NDArray[np.int8]:
        if condition.point == OFF:
            side = np.maximum(boards if on_roll else -boards, 0)
            return np.asarray(CHECKERS - side.sum(axis=0, dtype=np.int8))
        place = boards[condition.point] if on_roll else -boards[BAR - condition.point]
        return np.asarray(np.maximum(place, 0))

    is_take = facts["kind"] == KINDS.index(Kind.TAKE)  # The decider is not the side on roll.
    count = np.where(is_take, checkers(not condition.mine), checkers(condition.mine))
    return (count >= condition.least) & (count <= condition.most)


def _unlikeness(facts: Facts, boards: Boards, like: Situation) -> NDArray[np.int16]:
    """Return the pips that would turn each board into this one, plus the other penalties."""
    model = np.frombuffer(board_bytes(like.position), np.int8)[:, None]
    total = _SHAPE * np.abs(boards.clip(-2, 2) - model.clip(-2, 2)).sum(axis=0, dtype=np.int16)
    for side, wanted in (boards[:0:-1], model[:0:-1]), (-boards[:-1], -model[:-1]):
        behind = np.zeros(len(facts), np.int8)
        for surplus in np.maximum(side, 0) - np.maximum(wanted, 0):
            behind += surplus
            total += np.abs(behind)
    kind = Kind.PLAY if like.roll else Kind.TAKE if like.doubled else Kind.DOUBLE
    other_dice = np.int16(_OTHER_DICE) * (facts["dice"] != int(str(like.roll or 0)))
    total += np.where(facts["kind"] == KINDS.index(kind), other_dice, _OTHER_KIND)
    return np.asarray(total)
