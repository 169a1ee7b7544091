"""Whose each match is, and whether it was imported."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matches", sa.Column("owner", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "matches", sa.Column("imported", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_index("ix_matches_owner", "matches", ["owner"])
