"""Each person's settings, one to a row."""

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata

settings = sa.Table(
    "settings",
    metadata,
    sa.Column("owner", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("value", sa.String, nullable=False),  # JSON
)
