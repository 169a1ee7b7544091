"""Quizzes, cards and collections."""

from gammonry.web.core.services import combined
from gammonry.web.study import api, collections, pages

routes = combined(pages.routes, api.routes, collections.routes)
