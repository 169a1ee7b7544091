"""Times as they come back from either database."""

from datetime import UTC, datetime


def in_utc(stored: datetime) -> datetime:
    """Restore the time zone that SQLite drops. All times are written in UTC."""
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)
