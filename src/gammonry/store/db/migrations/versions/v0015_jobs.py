"""Work for the engine has a queue of its own, and a review's row says only what is done.

The queue begins empty, since a worker gives every unfinished review its job as it starts.
"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("owner", sa.Integer, nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("rank", sa.BigInteger, nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("network", sa.String),
        sa.Column("holder", sa.String),
        sa.Column("held_until", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("subject", name="pk_jobs"),
    )
    op.create_index("ix_jobs_priority", "jobs", ["priority", "rank"])
    for column in "stage", "holder", "redo_by":
        op.drop_index(f"ix_reviews_{column}", "reviews")
    for column in "stage", "holder", "held_until":
        op.drop_column("reviews", column)
    # A failure was stored as a sentence. The review is tried again, and may then store the facts.
    op.execute("UPDATE reviews SET failure = NULL WHERE failure IS NOT NULL")
