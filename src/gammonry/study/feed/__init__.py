"""The feed: positions that are posted, answered, and only then discussed."""

from gammonry.study.feed.access import NotPermittedError, Outcome, Reader

__all__ = ["NotPermittedError", "Outcome", "Reader"]
