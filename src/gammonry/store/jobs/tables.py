"""The jobs that wait or are being done. A job that has ended has no row."""

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata
from gammonry.store.db.times import UtcDateTime

# The columns are explained at `Job`, in queue.py.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("subject", sa.String, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("owner", sa.Integer, nullable=False),
    sa.Column("priority", sa.Integer, nullable=False),
    sa.Column("rank", sa.BigInteger, nullable=False),
    sa.Column("done", sa.Integer, nullable=False),
    sa.Column("total", sa.Integer, nullable=False),
    sa.Column("network", sa.String),
    sa.Column("holder", sa.String),  # of the lease
    sa.Column("held_until", UtcDateTime),
    sa.Index(None, "priority", "rank"),
)
