"""A review says when someone last waited for it."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("watched_at", sa.DateTime(timezone=True)))
