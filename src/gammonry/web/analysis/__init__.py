"""The analysis board, and the routes behind every page's analysis panel and position menu."""

from gammonry.web.analysis import api, pages
from gammonry.web.core.services import combined

routes = combined(pages.routes, api.routes)
