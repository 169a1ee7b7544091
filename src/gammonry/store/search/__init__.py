"""Finds a person's stored decisions."""

from gammonry.store.search.filters import Filter, FilterError
from gammonry.store.search.hits import Hit, Page, every, find, one, page, unreviewed

__all__ = ["Filter", "FilterError", "Hit", "Page", "every", "find", "one", "page", "unreviewed"]
