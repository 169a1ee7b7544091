"""Saved searches."""

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata

searches = sa.Table(
    "searches",
    metadata,
    sa.Column("owner", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("query", sa.String, nullable=False),  # as in its link
)
