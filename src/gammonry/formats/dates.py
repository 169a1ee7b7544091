"""Dates as match files write them."""

import datetime
import re

_DATE = re.compile(r"([0-9]{4})(?:[-./]([0-9]{1,2})[-./]([0-9]{1,2})|([0-9]{2})([0-9]{2}))")


def read_date(text: str) -> datetime.date | None:
    """Read a date that has its year first. One like 01/02/2024 could be either of two days."""
    found = _DATE.match(text)
    try:
        return datetime.date(*map(int, filter(None, found.groups()))) if found else None
    except ValueError:
        return None
