"""Matches between people: seats, dice seeds, clocks and chat."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
