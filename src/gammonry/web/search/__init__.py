"""Search and progress."""

from gammonry.web.core.services import combined
from gammonry.web.search import api, pages

routes = combined(pages.routes, api.routes)
