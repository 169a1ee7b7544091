"""The statistics page."""

from gammonry.web.stats.pages import routes

__all__ = ["routes"]
