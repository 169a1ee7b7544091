"""Saved searches, and whose names are whose."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "searches",
        sa.Column("owner", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("query", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("owner", "name", name="pk_searches"),
    )
    op.create_table(
        "names",
        sa.Column("owner", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("owner", "name", name="pk_names"),
    )
