"""Numbers that routes take, and the pages of a long list."""

import math
from collections.abc import Sequence
from typing import Annotated, TypeVar

from fastapi import Path, Query
from pydantic import Field

T = TypeVar("T")

Number = Annotated[int, Field(ge=0, lt=2**31)]
"""It fits a column of either database."""
NumberInPath = Annotated[int, Path(ge=0, lt=2**31)]
PageNumber = Annotated[int, Query(ge=1, le=10**6)]


def paginate(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], dict[str, int]]:
    """Return a page's items, and the template's `page` and `pages`. The last page is the limit."""
    pages = max(1, math.ceil(len(items) / size))
    page = min(page, pages)
    return items[(page - 1) * size : page * size], {"page": page, "pages": pages}
