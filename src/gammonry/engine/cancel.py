"""Stopping a search from another thread."""

from gammonry.rules import GammonryError


class SearchCancelled(GammonryError):  # noqa: N818 - it was asked for, so it is no error
    """Raised by a query whose `Cancel` was set."""


class Cancel:
    """Pass one to a query, and call `set` from any thread to stop it within milliseconds."""

    def __init__(self) -> None:
        self._flag = bytearray(1)  # the kernels read this byte as they search

    def set(self) -> None:
        self._flag[0] = 1

    def is_set(self) -> bool:
        return bool(self._flag[0])
