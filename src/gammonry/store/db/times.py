"""Times, which are all written in UTC."""

from datetime import UTC, datetime

import sqlalchemy as sa


class UtcDateTime(sa.TypeDecorator[datetime]):
    """The type of a column whose times come back with their zone from either database."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True
    python_type = datetime

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and in_utc(value)


def in_utc(stored: datetime) -> datetime:
    """Restore the time zone that SQLite drops."""
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)
