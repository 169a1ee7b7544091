"""The guide: short illustrated pages, whose words are in `templates/guide`."""

from gammonry.web.guide.pages import routes

__all__ = ["routes"]
