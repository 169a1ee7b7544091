"""One match's review."""

from gammonry.web.review.api import routes

__all__ = ["routes"]
