"""Stopping a search from another thread."""

from collections.abc import Iterator
from contextlib import contextmanager

from gammonry.rules import GammonryError


class SearchCancelled(GammonryError):  # noqa: N818 - it was asked for, so it is no error
    """Raised by a query whose `Cancel` was set."""


class Cancel:
    """Pass one to a query, and call `set` from any thread to stop it within milliseconds."""

    def __init__(self) -> None:
        self._flag = bytearray(1)  # the kernels read this byte as they search
        self._followers: list[Cancel] = []

    def set(self) -> None:
        self._flag[0] = 1
        for follower in self._followers.copy():
            follower.set()

    def is_set(self) -> bool:
        return bool(self._flag[0])


@contextmanager
def stopped_with(leader: Cancel | None) -> Iterator[Cancel]:
    """A `Cancel` that follows the caller's, and is set on leaving, so that no thread works on."""
    leader, follower = leader or Cancel(), Cancel()
    leader._followers.append(follower)
    if leader.is_set():
        follower.set()
    try:
        yield follower
    finally:
        follower.set()
        leader._followers.remove(follower)
