"""The feed."""

from gammonry.web.core.services import combined
from gammonry.web.feed import api, pages

routes = combined(pages.routes, api.routes)
