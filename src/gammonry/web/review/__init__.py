"""One match's review."""

from gammonry.web.core.services import combined
from gammonry.web.review import api, pages

routes = combined(pages.routes, api.routes)
