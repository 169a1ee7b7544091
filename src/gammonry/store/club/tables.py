"""Challenges, ratings and tournaments."""

from typing import Any

import sqlalchemy as sa

from gammonry.store.accounts.tables import accounts
from gammonry.store.db.metadata import metadata
from gammonry.store.db.times import UtcDateTime
from gammonry.store.matches.tables import matches


def _conditions() -> list[sa.Column[Any]]:
    return [
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("delay", sa.Integer),  # with no clock, this and the next are null
        sa.Column("reserve", sa.Integer),
        sa.Column("rated", sa.Boolean, nullable=False),
    ]


challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("challenger", sa.ForeignKey(accounts.c.number), nullable=False),
    sa.Column("opponent", sa.ForeignKey(accounts.c.number)),  # null if anyone may accept
    *_conditions(),
    sa.Column("declined", sa.Boolean, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False),
    sa.Column("expires_at", UtcDateTime, nullable=False),
)

# Each player's side of a match that a challenge or a tournament made.
results = sa.Table(
    "results",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("account", sa.ForeignKey(accounts.c.number), primary_key=True, index=True),
    sa.Column("rated", sa.Boolean, nullable=False),
    # The next three are set when the match is counted, and the last two if it is rated.
    sa.Column("counted_at", UtcDateTime),
    sa.Column("won", sa.Boolean),
    sa.Column("points", sa.Integer),
    sa.Column("change", sa.Double),
    sa.Column("rating", sa.Double),  # after the change
)

# Only those who have finished a rated match have a row.
ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("account", sa.ForeignKey(accounts.c.number), primary_key=True),
    sa.Column("points", sa.Double, nullable=False),
    sa.Column("experience", sa.Integer, nullable=False),
    sa.Column("wins", sa.Integer, nullable=False),
    sa.Column("losses", sa.Integer, nullable=False),
)

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("director", sa.ForeignKey(accounts.c.number), nullable=False),
    *_conditions(),
    sa.Column("stage", sa.String, nullable=False, index=True),
    sa.Column("winner", sa.ForeignKey(accounts.c.number)),
    sa.Column("created_at", UtcDateTime, nullable=False),
)

entrants = sa.Table(
    "entrants",
    metadata,
    sa.Column("tournament", sa.ForeignKey(tournaments.c.number), primary_key=True),
    sa.Column("account", sa.ForeignKey(accounts.c.number), primary_key=True),
    sa.Column("seed", sa.Integer),  # from 1, once the draw is made
    sa.Column("withdrawn", sa.Boolean, nullable=False),
    sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),  # by someone else
)

# A row is added when its players are free. Its key lets that happen only once.
pairings = sa.Table(
    "pairings",
    metadata,
    sa.Column("tournament", sa.ForeignKey(tournaments.c.number), primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("first", sa.ForeignKey(accounts.c.number)),
    sa.Column("second", sa.ForeignKey(accounts.c.number)),
    sa.Column("match_number", sa.ForeignKey(matches.c.number)),  # null for a bye or a walkover
    sa.Column("unopposed", sa.ForeignKey(accounts.c.number)),  # who won that, if anyone did
)
