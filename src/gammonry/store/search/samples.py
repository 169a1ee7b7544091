"""A person's latest decisions in real play, and their opponents', for a diagnosis."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa

from gammonry.analysis.diagnosis.sample import Sample
from gammonry.analysis.findings import pr_weight
from gammonry.store.library.names import by_player, is_mine
from gammonry.store.matches.tables import matches
from gammonry.store.review.blocks import FACTS
from gammonry.store.review.tables import blocks
from gammonry.store.search.progress import is_real_play
from gammonry.store.search.scan import Batch

MOST_MATCHES = 200
"""Older matches tell of habits that the player may have lost."""

# These keep one regular opponent's habits from passing for everybody's.
_FEWEST_OPPONENTS, _MATCHES_OF_EACH = 5, 3

_PLAY = sa.select(
    *blocks.c["facts", "played_on", "name"], *matches.c["number", "length"]
).join_from(blocks, matches)


class LatestPlay(NamedTuple):
    sample: Sample
    matches: int
    since: date | None
    """The first day that counts, or None if all days do."""


def latest_play(connection: sa.Connection, owner: int, since: date | None = None) -> LatestPlay:
    """The matches of one day are taken together, so that a search can find the same ones."""
    days = sa.select(blocks.c.played_on).where(is_real_play(connection, owner, since))
    newest = days.where(blocks.c.played_on.is_not(None)).order_by(blocks.c.played_on.desc())
    since = connection.scalar(newest.offset(MOST_MATCHES - 1).limit(1)) or since
    rows = connection.execute(_PLAY.where(is_real_play(connection, owner, since))).all()
    return LatestPlay(_sample(rows), len({row.number for row in rows}), since)


def others_play(connection: sa.Connection, owner: int) -> Sample | None:
    """Return the play of the other named players in the latest matches, if there are enough."""
    theirs = _PLAY.where(blocks.c.owner == owner, ~blocks.c.practice, blocks.c.name != "")
    theirs = theirs.where(~is_mine(connection, blocks, owner))
    newest = theirs.order_by(blocks.c.match_number.desc()).limit(MOST_MATCHES)
    found = connection.execute(newest).all()
    players = by_player(connection, owner, (row.name for row in found))
    if len(players) < _FEWEST_OPPONENTS:
        return None
    of_each = ([row for row in found if row.name in each] for each in players)
    return _sample(row for rows in of_each for row in rows[:_MATCHES_OF_EACH])


def _sample(found: Iterable[Any]) -> Sample:
    rows = sorted(found, key=lambda row: (row.played_on or date.min, row.number))
    batch = Batch(rows, np.frombuffer(b"".join(row.facts for row in rows), FACTS))
    losses = batch.facts["loss"] * batch.each(pr_weight(row.length) / 1000 for row in rows)
    # A block has its corrected decisions last, and their numbers put them back in order.
    order = np.lexsort((batch.facts["number"], batch.each(range(len(rows)))))
    counted = order[batch.facts["counted"][order]]
    facts = batch.facts[counted]
    equities = facts["equity"] / 1000
    return Sample(facts["kind"], facts["phase"], facts["habits"], losses[counted], equities)
