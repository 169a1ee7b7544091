"""Imported matches, their notes, and which of their players are the owner."""

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata
from gammonry.store.db.times import UtcDateTime
from gammonry.store.matches.tables import matches

imports = sa.Table(
    "imports",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("owner", sa.Integer, nullable=False),
    sa.Column("fingerprint", sa.String, nullable=False),
    sa.Column("source", sa.String, nullable=False),  # the file's name
    sa.Column("format", sa.String, nullable=False),
    sa.Column("date", sa.Date),
    sa.Column("event", sa.String, nullable=False),
    sa.Column("site", sa.String, nullable=False),
    sa.Column("warnings", sa.String, nullable=False),  # JSON
    sa.Column("white_points", sa.Integer, nullable=False),
    sa.Column("black_points", sa.Integer, nullable=False),
    sa.Column("is_guess", sa.Boolean),  # the code page of its file; unknown in the first release
    sa.UniqueConstraint("owner", "fingerprint"),
)

# How each game of a match begins, as it stood at `played_at`: see store/library/openings.py.
openings = sa.Table(
    "openings",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("key", sa.String, nullable=False, index=True),
    sa.Column("is_longest", sa.Boolean, nullable=False),
    sa.Column("played_at", UtcDateTime, nullable=False),
)

# The comments and analysis that files bring for an action. Number 0 is the whole match.
annotations = sa.Table(
    "annotations",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("owner", sa.Integer, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("comment", sa.String, nullable=False),
    sa.Column("analysis", sa.String),  # JSON
)

# The players in an owner's imported matches who are the owner.
names = sa.Table(
    "names",
    metadata,
    sa.Column("owner", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, primary_key=True),
)
