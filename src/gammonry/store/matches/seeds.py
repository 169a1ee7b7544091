"""The seeds that a match's dice follow from: the server's secret one, and one for each seat."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from gammonry.rules.actions import Player
from gammonry.store.matches.records import MatchRecord
from gammonry.store.matches.tables import seats, seeds


@dataclass(frozen=True, slots=True)
class Seeds:
    secret: str = field(repr=False)
    seats: tuple[str, str]
    """White's, then Black's. Empty for a seat that has added none."""
    sealed: bool
    """Dice have been drawn, so the seeds can no longer change."""


def add_seed(
    connection: sa.Connection, match: MatchRecord, player: Player, seed: str
) -> Seeds | None:
    """Add a seat's seed, unless it has one or the seeds are sealed, and return them all."""
    still_open = seeds.update().filter_by(match_number=match.number, sealed=False)
    unseeded = seats.update().filter_by(match_number=match.number, player=player, seed=None)
    # This write changes nothing, but keeps `seal` waiting until the seed is in.
    if connection.execute(still_open.values(sealed=False)).rowcount:
        connection.execute(unseeded.values(seed=seed))
    return seeds_of(connection, match)


def seal(connection: sa.Connection, match: MatchRecord) -> Seeds | None:
    """Let no more seeds be added, and return them."""
    found = seeds_of(connection, match)
    if found is None or found.sealed:  # After a restart every match asks, and none need write.
        return found
    connection.execute(seeds.update().filter_by(match_number=match.number).values(sealed=True))
    return seeds_of(connection, match)


def seeds_of(connection: sa.Connection, match: MatchRecord) -> Seeds | None:
    """Return the seeds, or None for a match whose dice cannot be checked."""
    query = (
        sa.select(seeds.c.secret, seeds.c.sealed, seats.c.seed)
        .join_from(seeds, seats, seeds.c.match_number == seats.c.match_number)
        .where(seeds.c.match_number == match.number)
        .order_by(seats.c.player)
    )
    rows = connection.execute(query).all()
    if not rows:
        return None
    white, black = rows
    return Seeds(white.secret, (white.seed or "", black.seed or ""), white.sealed)
