"""A person's matches: their list, import and export."""

from gammonry.web.core.services import combined
from gammonry.web.library import api, pages

routes = combined(pages.routes, api.routes)
