"""The schema as it is now. A change here needs a migration, and a test compares the two."""

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

matches = sa.Table(
    "matches",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("id", sa.String, nullable=False, unique=True),  # random, for URLs
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("single_game", sa.Boolean, nullable=False),
    sa.Column("jacoby", sa.Boolean, nullable=False),
    sa.Column("beavers", sa.Boolean, nullable=False),
    sa.Column("cube_limit", sa.Integer),
    sa.Column("finished", sa.Boolean, nullable=False),  # follows from the actions
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("player", sa.Integer, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("name", sa.String, nullable=False),
)

# The primary key is what lets only one writer, in any process, have each sequence number.
actions = sa.Table(
    "actions",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("player", sa.Integer, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("detail", sa.String, nullable=False),
)

settings = sa.Table(
    "settings",
    metadata,
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("value", sa.String, nullable=False),  # JSON
)
