"""Answers a large batch in several processes, as threads would queue for the GIL."""

import itertools
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from gammonry.cli.batch import Apply

_LARGE, _SHARE = 64, 8  # IDs in a batch that is worth it, and in one task

_attempt: Callable[..., Any]


def across_processes(count: int, ready: Callable[[], AbstractContextManager[None]]) -> Apply:
    """Share batches among forked processes. `ready` must swap out whatever relies on threads."""

    def apply(attempt: Callable[..., Any], batch: Sequence[tuple[str, str]]) -> Iterator[Any]:
        # Only a fork starts with the engine loaded, and only Linux forks safely.
        if count == 1 or len(batch) < _LARGE or sys.platform != "linux":
            yield from itertools.starmap(attempt, batch)
            return
        import multiprocessing

        processes = min(count, len(batch) // _SHARE)
        with (
            ready(),
            multiprocessing.get_context("fork").Pool(processes, _start_worker, [attempt]) as pool,
        ):
            yield from pool.imap(_answer, batch, _SHARE)

    return apply


def _start_worker(attempt: Callable[..., Any]) -> None:
    global _attempt
    _attempt = attempt
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers


def _answer(entry: tuple[str, str]) -> Any:
    return _attempt(*entry)
