"""Why one choice beats another."""

from gammonry.web.why.api import routes

__all__ = ["routes"]
