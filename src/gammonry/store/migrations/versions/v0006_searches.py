"""Saved searches, and whose names are whose."""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
